// Which rules a policy has been trained on.

import { OPTIONS } from "./constants.mjs";
import { EFFECT_FLAGS } from "./options.mjs";
import { NO_EFFECT, readRules } from "./rules.mjs";

// No observation shows the move limit, so it changes nothing that a policy does.
const OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");

/** A value for each option, equal for equal rules however they were spelt. */
function fingerprint(rules) {
  const brief = (effect) => (effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])]);
  return OPTION_NAMES.map((name) => (name === "effects" ? rules.effect.map(brief).join(";") : `${rules[name]}`));
}

/** A function that names the options in which rules differ from the closest of `sources`. */
export function comparerWith(sources) {
  const known = new Map(sources.map((source) => fingerprint(readRules(source))).map((print) => [print.join(), print]));
  return (rules) => {
    const wanted = fingerprint(rules);
    if (known.has(wanted.join())) return [];
    return [...known.values()]
      .map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place]))
      .reduce((closest, names) => (names.length < closest.length ? names : closest), OPTION_NAMES);
  };
}
