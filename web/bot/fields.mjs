// Reading the fields of a view, with errors that name the field.

import { MAX_CARDS } from "./constants.mjs";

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
const bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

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
