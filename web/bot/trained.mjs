// Which rules a policy has been trained on.

import { OPTIONS, SUITS } from "./constants.mjs";
import { EFFECT_FLAGS } from "./options.mjs";
import { NO_EFFECT, readRules } from "./rules.mjs";

// No observation shows the move limit, so it changes nothing that a policy does.
const OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");

/** A value for each option, equal for equal rules however they were spelt. */
function fingerprint(given, brisk) {
  const rules = { ...given, voluntary_draw: given.voluntary_draw && !brisk };
  const brief = (effect) => (effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])]);
  return OPTION_NAMES.map((name) => (name === "effects" ? rules.effect.map(brief).join(";") : `${rules[name]}`));
}

/** A function that names the options in which rules differ from the closest that a judge's policy knows. */
export function comparerWith({ policy, style: { brisk } }) {
  const ways = brisk === "auto" ? [true, false] : [brisk];
  const prints = policy.rules.flatMap((source) => ways.map((way) => fingerprint(readRules(source), way)));
  const known = new Map(prints.map((print) => [print.join(), print]));
  return (rules) => {
    // Random mixtures prepare it for anything but a part of a deck.
    const cut = [rules.ranks && "ranks", rules.suits.length < SUITS.length && "suits"].filter(Boolean);
    if (policy.mixtures && !cut.length) return [];
    const wanted = fingerprint(rules, brisk === true);
    if (known.has(wanted.join())) return [];
    if (policy.mixtures) return cut;
    return [...known.values()]
      .map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place]))
      .reduce((closest, names) => (names.length < closest.length ? names : closest), OPTION_NAMES);
  };
}
