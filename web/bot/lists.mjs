// Lists as people write them, taken apart into their items. envs/fields.py is the twin.

import { findCard, findSuit } from "./cards.mjs";
import { MAX_CARDS } from "./constants.mjs";
import { expected, isNone, isObject } from "./fields.mjs";

const wordsOf = (text) => text.split(/[,;\s]+/).filter(Boolean);
const unbracketed = (text) => text.trim().replace(/^[[(]+|[\])]+$/g, "");

/** The items of `3, 2` or of a list. */
export const splitNumbers = (numbers) => (typeof numbers === "string" ? wordsOf(unbracketed(numbers)) : numbers);

/** The items of `7H 8s K♦`, of `seven of hearts, ♠8` or of a list. */
export function splitCards(cards, field) {
  if (typeof cards !== "string") {
    return Array.isArray(cards) && cards.length <= MAX_CARDS ? cards : expected(field, "a list of cards", cards);
  }
  const found = [];
  for (const words of unbracketed(cards).split(/[,;]/).map(wordsOf)) {
    while (words.length && found.length <= MAX_CARDS) {
      const length = [3, 2].find((each) => findCard(words.slice(0, each).join(" ")) !== undefined) ?? 1;
      found.push(words.splice(0, length).join(" "));
    }
  }
  return splitCards(found, field);
}

/** The items of `H`, `CS`, `hearts and clubs` or a list. */
export function splitSuits(suits) {
  if (isNone(suits)) return [];
  if (typeof suits !== "string") return Array.isArray(suits) ? suits : [suits];
  const words = wordsOf(unbracketed(suits).replace(/[\ufe0e\ufe0f]/g, "")).filter((word) => !/^and$/i.test(word));
  return words.flatMap((word) => ([...word].every((each) => findSuit(each) !== undefined) ? [...word] : word));
}

/** `[seat, item]` from `1:H 2:CS`, from `{1: "H"}` or from a list with an item for each seat. */
export function splitBySeat(given, field) {
  if (Array.isArray(given) || isObject(given)) return Object.entries(given);
  const [first, ...parts] = typeof given === "string" ? given.split(/(?:seat\s*)?(\d+)\s*[:=]/i) : ["?"];
  if (first.trim()) expected(field, "an object or a list by seat", given);
  return parts.flatMap((part, place) => (place % 2 ? [] : [[part, parts[place + 1]]]));
}
