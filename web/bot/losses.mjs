// Fields that count only if they can be read, and the list of those that did not count.
// envs/views/loose.py is the twin.

import { isNone, spelt, ViewError } from "./fields.mjs";

const MOST_WARNED = 5; // kinds of field in one warning

/** Reads what it can, and lists the rest as `ignored`. */
export class Losses {
  ignored = [];

  check(holds, field, expected) {
    if (!holds) this.ignored.push({ field, expected });
    return Boolean(holds);
  }

  needed(read, value, field, ...limits) {
    try {
      return read(value, field, ...limits);
    } catch (error) {
      if (!(error instanceof ViewError)) throw error;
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
    const read = {};
    for (const [key, value] of Object.entries(data)) {
      const name = spelt(key, names);
      if (name && read[name] == null) read[name] = value;
      else {
        const expected = name ? `${name} only once` : `one of the fields ${names.join(", ")}`;
        this.check(value == null, path + key.slice(0, 60), expected);
      }
    }
    return read;
  }

  /** Of the kinds of field that are not yet among those `warned` of, so that a harmless one hides no other. */
  warn(warned) {
    const kinds = new Map(this.ignored.map(({ field, expected }) => [field.replace(/\.\d+/g, ".*"), expected]));
    const fresh = [...kinds].filter(([field]) => !warned.has(field)).slice(0, MOST_WARNED);
    for (const [field] of fresh) warned.add(field);
    const losses = fresh.map(([field, expected]) => `${field} (expected ${expected})`);
    if (fresh.length) console.warn(`ignored ${losses.join("; ")}. Each answer lists all that was \`ignored\``);
  }
}
