// An observation as users see it, and the rules that it cannot show. envs/layout/ is the original.

import { LAYOUTS } from "./constants.mjs";
import { refuse } from "./fields.mjs";

/** The options that have the rules' house rules. */
export const houseOptionsOf = (rules) => rules.house_rules.map((name) => (name === "again" ? "effects" : name));

/** Refuses rules that would be played blind. */
export function requireShown(version, rules) {
  const { name, shows_house_rules } = LAYOUTS[version];
  if (shows_house_rules || !rules.house_rules.length) return;
  const problem = `the observation ${name} cannot show ${rules.house_rules.join(", ")}`;
  refuse(`rules.${houseOptionsOf(rules)[0]}`, `${problem}; export a policy that is trained on v1`);
}

/** v0 is the row itself. v1 is a flat array for each part, row by row, where the row has it channel by channel. */
export function present(version, row) {
  const { arrays } = LAYOUTS[version];
  if (!arrays) return row;
  const numbersOf = (part) => Float32Array.from(placesOf(part), (place) => row[place]);
  return Object.fromEntries(Object.entries(arrays).map(([name, part]) => [name, numbersOf(part)]));
}

/** The reverse of `present`, as a new row. Null if it is not of this layout. */
export function rowOf(version, presented) {
  const { arrays, size } = LAYOUTS[version];
  if (!arrays) return presented?.length === size ? new Uint8Array(presented) : null;
  const row = new Float32Array(size);
  for (const [name, part] of Object.entries(arrays)) {
    const places = placesOf(part);
    if (presented?.[name]?.length !== places.length) return null;
    places.forEach((place, at) => (row[place] = presented[name][at]));
  }
  return row;
}

const placesOf = ({ start, rows, channels }) =>
  Array.from({ length: rows * channels }, (_, at) => start + (at % channels) * rows + Math.floor(at / channels));
