// Renders the phrases in configs/words/. The twin, envs/rules/phrases.py, says how they are written.

import { cardName, moveName, rankName, suitName } from "./cards.mjs";
import { ACTION_NAMES, RANKS, SUITS } from "./constants.mjs";

const STEPS = {
  card: (code, deck) => cardName(ACTION_NAMES.indexOf(code), deck),
  suit: (letter, deck) => suitName(SUITS.indexOf(letter), deck),
  rank: (code, deck) => rankName(RANKS.indexOf(code), deck),
  move: (names, deck) =>
    moveName(
      names.split(" ").map((name) => ACTION_NAMES.indexOf(name)),
      deck,
    ),
  decimal: (number) => (Math.floor(10 * number + 0.5) / 10).toFixed(1),
  capital: (text) => text.charAt(0).toUpperCase() + text.slice(1),
  percent: (share) => `${Math.floor(100 * share + 0.5)}%`,
  size: (number) => Math.abs(number),
  thousands: (number) => number.toLocaleString("en"),
  tenths: (share) => Math.floor(10 * share + 0.5),
};
const COMPARISONS = {
  "=": (item, pattern) => new RegExp(`^(${pattern})$`).test(item),
  ">=": (item, least) => item >= Number(least),
  "<=": (item, most) => item <= Number(most),
};

const itemsOf = (value) => [value ?? []].flat();
const holds = (condition, values) => condition === "else" || condition.split(" and ").every((t) => passes(t, values));

function passes(test, values) {
  if (test.startsWith("not ")) return !passes(test.slice("not ".length), values);
  const [name, sign, operand] = test.split(" ");
  return itemsOf(values[name]).some((item) => (sign ? COMPARISONS[sign](item, operand) : item));
}

/** A function that says a phrase of the book with some values, and names cards as in `deck`. */
export function speaker(book, deck) {
  const say = (phrase, values) => parts(phrase, values).join(" ");

  function parts(phrase, values) {
    if (typeof phrase === "string") return [phrase.replace(/\{(.+?)\}/g, (_, inside) => fill(inside, values))];
    if (Array.isArray(phrase)) return phrase.flatMap((each) => parts(each, values)).filter(Boolean);
    return parts(phrase[Object.keys(phrase).find((condition) => holds(condition, values))] ?? [], values);
  }

  function fill(placeholder, values) {
    const [name, ...steps] = placeholder.split(":");
    let items = name in values ? itemsOf(values[name]) : parts(book[name], values);
    for (const step of steps) {
      if (step === "and") items = items.length > 1 ? [items.slice(0, -1).join(", "), "and", items.at(-1)] : items;
      else if (step === "commas") items = [items.join(", ")];
      else if (step === "or") items = [items.join(" or ")];
      else if (step in STEPS) items = items.map((item) => STEPS[step](item, deck));
      else items = items.map((it) => say(book[step], { ...values, ...(typeof it === "object" ? it : { it }) }));
    }
    return items.join(" ");
  }

  return say;
}
