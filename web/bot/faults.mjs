// Reads fields that a view can do without, and lists those that could not be used. envs/views/faults.py is the twin.

import { isNone, readObject, spelt, ViewError } from "./fields.mjs";

const MOST_WARNED = 5; // kinds of field in one warning

/** Reads what it can, and lists the rest as `ignored`. A `strict` reading refuses the rest. */
export class Faults {
  ignored = [];

  constructor(strict) {
    this.strict = strict;
  }

  check(holds, field, expected) {
    if (!holds) this.ignored.push({ field, expected });
    return Boolean(holds);
  }

  needed(read, value, field, ...limits) {
    try {
      return read(value, field, ...limits);
    } catch (error) {
      if (this.strict || !(error instanceof ViewError)) throw error;
      this.check(false, field, error.expected);
      return null;
    }
  }

  optional(read, value, field, ...limits) {
    return isNone(value) ? null : this.needed(read, value, field, ...limits);
  }

  each(read, items, field) {
    return items.flatMap((item, place) => this.optional(read, item, `${field}.${place}`) ?? []);
  }

  /** Those among `names`, spelt as there. */
  fields(data, names, path = "") {
    if (this.strict) return readObject(data, path, names);
    const read = {};
    for (const [key, value] of Object.entries(data)) {
      const name = spelt(key, names);
      if (name && read[name] == null) read[name] = value;
      else {
        const expected = name ? `${name} only once` : `one of the fields ${names.join(", ")}`;
        this.check(value == null, (path && `${path}.`) + key.slice(0, 60), expected);
      }
    }
    return read;
  }
}

/** Of the kinds of field that are not yet among those `warned` of, so that a harmless one hides no other. */
export function warnOf(ignored, warned) {
  const kinds = new Map(ignored.map(({ field, expected }) => [field.replace(/\.\d+/g, ".*"), expected]));
  const fresh = [...kinds].filter(([field]) => !warned.has(field)).slice(0, MOST_WARNED);
  for (const [field] of fresh) warned.add(field);
  const listed = fresh.map(([field, expected]) => `${field} (expected ${expected})`);
  if (fresh.length) console.warn(`ignored ${listed.join("; ")}. Each answer lists all that was \`ignored\``);
}
