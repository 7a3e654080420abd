// Reads fields as people write them, with errors that name the field. envs/fields.py is the twin.

import { ACTION_NAMES, CARD_PATTERN, CARD_SPELLINGS, MAX_CARDS } from "./constants.mjs";
import { NAME_SUIT, RANK_SPELLINGS, RANKS, SUIT_SPELLINGS } from "./constants.mjs";

/** A view that is malformed or that no game could have produced. `field` is a path such as `events.3.card`. */
export class ViewError extends Error {
  constructor(field, problem) {
    super(`${field}: ${problem}`);
    this.name = "ViewError";
    this.field = field;
  }
}

export function refuse(field, problem) {
  throw new ViewError(field, problem);
}

export function expected(field, what, value) {
  const problem = value === undefined ? "is missing" : `should be ${what}, not ${quote(value)}`;
  throw Object.assign(new ViewError(field, problem), { expected: what });
}

export function quote(value) {
  if (Array.isArray(value)) return "a list";
  if (isObject(value)) return "an object";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
export const isNone = (value) => value == null || (typeof value === "string" && /^\s*(none|null)\s*$/i.test(value));

/** A name without case or punctuation, so that `handSizes` is `hand_sizes` and `Draw One` is `draw_one`. */
export const bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

export function spelt(name, choices) {
  return choices.includes(name) ? name : choices.find((choice) => bare(choice) === bare(name));
}

export function readChoice(value, field, choices) {
  return (typeof value === "string" && spelt(value, choices)) || expected(field, `one of ${choices.join(", ")}`, value);
}

/** Digits count as a number, since that is what a form's fields hold. */
export function readWhole(value, field, least, most) {
  const number = typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
  if (!Number.isInteger(number) || number < least || number > most) {
    expected(field, `a whole number from ${least} to ${most}`, value);
  }
  return number;
}

export const readSize = (value, field) => readWhole(value, field, 0, MAX_CARDS);
export const readSeat = (value, field, rules) => readWhole(value, field, 0, rules.players - 1);

export function readFlag(value, field) {
  if (value === true || value === "true") return true;
  if (value === false || value === "false") return false;
  return expected(field, "true or false", value);
}

export function readList(value, field, longest, readItem) {
  if (!Array.isArray(value)) expected(field, "a list", value);
  if (value.length > longest) refuse(field, `has ${value.length} items; the limit is ${longest}`);
  return Array.from(value, (item, place) => readItem(item, `${field}.${place}`));
}

/** The object with its keys spelt as in `names`. The view itself has the empty `field`. */
export function readObject(value, field, names) {
  if (!isObject(value)) expected(field || "view", "an object", value);
  const read = {};
  for (const key of Object.keys(value)) {
    if (value[key] === undefined) continue;
    const name = spelt(key, names);
    if (!name || name in read) {
      const problem = name ? "is given twice" : `is not supported; choose from ${names.join(", ")}`;
      refuse(field ? `${field}.${key}` : key, problem);
    }
    read[name] = value[key];
  }
  return read;
}

/** An object, from itself or from its JSON text. */
export function parsed(given, field) {
  try {
    return typeof given === "string" ? JSON.parse(given.replace(/^\ufeff/, "")) : given;
  } catch (error) {
    return refuse(field, `is not valid JSON (${error.message.replace(/\s+/g, " ")})`);
  }
}

export function readVersion(value, field, supported) {
  if (readWhole(value, field, 1, Number.MAX_SAFE_INTEGER) > supported) {
    const problem = `${value} is newer than the version ${supported} that this bundle reads; export a new bundle`;
    throw Object.assign(new ViewError(field, problem), { isNewer: true });
  }
}

// Cards and moves, in any spelling

/** Without case, spaces, underscores or the selector that makes a suit an emoji. */
function plain(text) {
  const folded = typeof text === "string" ? text.normalize("NFKC").toLowerCase() : "";
  return folded.replace(/[\s_\ufe0e\ufe0f]/g, "");
}

const lookUp = (spellings, name) => (Object.hasOwn(spellings, name) ? spellings[name] : undefined);
const findSuit = (text) => lookUp(SUIT_SPELLINGS, plain(text));
export const findRank = (rank) => lookUp(RANK_SPELLINGS, plain(typeof rank === "number" ? String(rank) : rank));

export function findCard(text) {
  const name = plain(text);
  const parts = !Object.hasOwn(CARD_SPELLINGS, name) && name.match(CARD_PATTERN);
  if (!parts) return lookUp(CARD_SPELLINGS, name);
  return 13 * SUIT_SPELLINGS[parts[2] ?? parts[3]] + (RANK_SPELLINGS[parts[1] ?? parts[4]] ?? 9);
}

/** From an action's number or name, with cards and suits in any spelling. */
export function findAction(move) {
  if (typeof move === "number") return move in ACTION_NAMES ? move : undefined;
  const [named, suit] = [ACTION_NAMES.indexOf(move?.trim?.().toLowerCase()), findSuit(move)];
  return named >= 0 ? named : suit === undefined ? findCard(move) : NAME_SUIT + suit;
}

/** The two actions of `8S hearts`, `8♠ naming hearts` or `8♠ → hearts`. */
export function findCardAndSuit(move) {
  const parts = /^(.+?)\s*(?:\snaming\s|→|->|[\s:])\s*(\S+)$/i.exec(move?.trim?.().slice(0, 100) ?? "");
  const [card, suit] = [findCard(parts?.[1]), findSuit(parts?.[2])];
  return card === undefined || suit === undefined ? undefined : [card, NAME_SUIT + suit];
}

export const readRank = (text, field) => findRank(text) ?? expected(field, `one of ${RANKS.join(", ")}`, text);
export const readCard = (text, field) => findCard(text) ?? expected(field, 'a card such as "8H" or "10S"', text);
export const readSuit = (text, field) => findSuit(text) ?? expected(field, "C, D, H or S", text);

// Lists, taken apart into their items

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
