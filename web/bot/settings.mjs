// The options of the bundle's functions. One that is unknown or of the wrong kind is refused by its name.

import { CARELESS } from "./constants.mjs";
import { isObject, quote } from "./fields.mjs";

const anyOf = (words) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
const oneOf = (...choices) => [(value) => choices.includes(value), () => anyOf(choices.map(quote))];
const wholeFrom = (least) => [
  (value) => Number.isInteger(value) && value >= least,
  () => `a whole number from ${least}`,
];

// A test for each option, and what it asks for
const KINDS = {
  level: oneOf(...Object.keys(CARELESS)),
  brisk: oneOf(true, false, "auto"),
  random: [(value) => typeof value === "function", () => "a function"],
  untrained: oneOf("warn", "throw", "ignore"),
  strict: oneOf(true, false),
  legal: [() => true],
  names: [Array.isArray, () => "a list with a name for each seat"],
  hand: wholeFrom(0),
  most: wholeFrom(1),
};

/** The options that are given, out of `names`. */
export function readSettings(options, owner, names) {
  if (options != null && !isObject(options)) {
    throw new TypeError(`the options of ${owner} should be an object, not ${quote(options)}`);
  }
  const read = {};
  for (const name in options) {
    if (!names.includes(name)) throw new TypeError(`${owner} has no option ${quote(name)}; use ${anyOf(names)}`);
    const given = options[name];
    if (given == null) continue;
    const [isRight, wanted] = KINDS[name];
    read[name] = typeof given === "string" && name === "level" ? given.trim().toLowerCase() : given;
    if (!isRight(read[name])) throw new TypeError(`${name} should be ${wanted()}, not ${quote(given)}`);
  }
  return read;
}
