// A policy as it is played: in its style, and with its value as a chance of winning. Also which rules it knows.

import { bestOf, clip, sum } from "./arithmetic.mjs";
import { ACTION_NAMES, JOKER, OPTIONS, SUITS } from "./constants.mjs";
import { houseOptionsOf, requireShown, rowOf } from "./layouts.mjs";
import { encode } from "./observe.mjs";
import { PlayStyle } from "./play_style.mjs";
import { forward, OBSERVATION_VERSION } from "./policy.mjs";
import { EFFECT_FLAGS, NO_EFFECT, ownPoints, pointsOf, readRules } from "./rules.mjs";

// Another move limit, which hardly a hand reaches, makes no other game for a policy.
const OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");

export class Judge {
  constructor(policy, options) {
    this.policy = policy;
    this.style = new PlayStyle(policy, options);
    this.knowsChances = policy.reward === "win";
  }

  assess({ observation, mask, moves }) {
    const row = rowOf(OBSERVATION_VERSION, observation);
    if (!row || mask?.length !== ACTION_NAMES.length) throw new TypeError("assess takes what observe(view) returns");
    const shown = this.style.apply({ observation: row, mask: new Uint8Array(mask) }, moves);
    return forward(this.policy, shown.observation, shown.mask);
  }

  /** What it is shown, each action's score, the `best` action, and the chance of winning after one that it likes. */
  weigh(position) {
    const { observation, mask } = this.style.apply(observed(position), position.table.moves);
    const { scores, value } = forward(this.policy, observation, mask);
    const chanceAfter = (action) => (this.knowsChances ? chanceOf(value, position, action) : null);
    return { observation, mask, scores, best: bestOf(position.legal, (each) => scores[each]), chanceAfter };
  }

  /** A move, with the probability of each legal one. */
  choose(position, random) {
    const weighed = this.weigh(position);
    const { action, weightOf } = this.style.choose(weighed, random);
    const isCertain = this.policy.algo === "dqn" && !this.style.careless; // its scores are no logits
    const legal = [...position.spellings.keys()];
    const weights = legal.map(isCertain ? (each) => Number(each === action) : weightOf);
    const total = sum(weights);
    return {
      action,
      move: position.spellings.get(action),
      probabilities: Object.fromEntries(legal.map((each, place) => [ACTION_NAMES[each], weights[place] / total])),
      winChance: weighed.chanceAfter(action),
    };
  }

  /** Whether the rules and its style let it draw by choice. */
  mayDrawByChoice(position) {
    return this.style.apply(observed(position)).observation[this.style.places.by_choice] > 0;
  }
}

/** A row and a mask. A position that was not read from a view follows from one that was. */
export function observed(position, version = OBSERVATION_VERSION) {
  if (position.statedRules) requireShown(version, position.statedRules);
  return encode(position, version);
}

/** Training pays (n * share - 1) / (n - 1) for a share of the win among n players, or teams. */
function chanceOf(value, { table, hand }, action) {
  const { sides, target } = table.rules;
  if (!target && hand.length === 1 && action <= JOKER) return 1; // going out wins; the network never had to learn it
  return clip((value * (sides - 1) + 1) / sides, 0, 1);
}

/** A function that names the options in which rules differ from the closest that a judge's policy knows. */
export function untrainedOptionsOf({ policy, style: { brisk } }) {
  const ways = brisk === "auto" ? [true, false] : [brisk];
  const fingerprints = policy.rules.flatMap((source) => ways.map((way) => fingerprint(readRules(source), way)));
  const known = new Map(fingerprints.map((each) => [each.join(), each]));
  return (rules) => {
    // Random mixtures prepare it for anything but a part of a deck, or a house rule.
    const cut = [rules.ranks && "ranks", rules.suits.length < SUITS.length && "suits"].filter(Boolean);
    const unmixed = [...cut, ...houseOptionsOf(rules)];
    if (policy.mixtures && !unmixed.length) return [];
    const wanted = fingerprint(rules, brisk === true);
    if (known.has(wanted.join())) return [];
    if (policy.mixtures) return unmixed;
    return [...known.values()]
      .map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place]))
      .reduce((closest, names) => (names.length < closest.length ? names : closest), OPTION_NAMES);
  };
}

/** A value for each option, equal for equal rules however they were spelt. */
function fingerprint(given, brisk) {
  const rules = { ...given, voluntary_draw: given.voluntary_draw && !brisk };
  const brief = (effect) => (effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])]);
  const points = rules.cards.filter((card) => ownPoints(rules, card));
  const tables = { effects: rules.effect.map(brief), points: points.map((card) => [card, pointsOf(rules, card)]) };
  return OPTION_NAMES.map((name) => tables[name]?.join(";") ?? `${rules[name]}`);
}
