// A policy as it is played: in its style, and with its value as a chance of winning. Also which rules it knows.

import { bestOf, clip, sum } from "./arithmetic.mjs";
import { ACTION_NAMES, JOKER, OPTIONS, SUITS, WITHIN_REACH } from "./constants.mjs";
import { houseOptionsOf, requireShown, rowOf } from "./layouts.mjs";
import { encode } from "./observe.mjs";
import { PlayStyle } from "./play_style.mjs";
import { forward, OBSERVATION_VERSION } from "./policy.mjs";
import { pick } from "./rng.mjs";
import { EFFECT_FLAGS, NO_EFFECT, ownPoints, pointsOf, readRules } from "./rules.mjs";

// Another move limit, which hardly a hand reaches, makes no other game for a policy.
const OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");

export class Judge {
  samples = false;
  #sampling;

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

  /** What it is shown, each action's score, the `best` action, and the `chance` of winning by its value head. */
  weigh(position, { observation, mask } = this.#shown(position)) {
    const [{ scores, value }, { sides }] = [forward(this.policy, observation, mask), position.table.rules];
    // Training pays (n * share - 1) / (n - 1) for a share of the win among n players, or teams.
    const chance = (value * (sides - 1) + 1) / sides;
    return { observation, mask, scores, best: bestOf(position.legal, (each) => scores[each]), chance };
  }

  /** A move, with the probability of each legal one. The `action` may have been found by a search. */
  choose(position, random, found) {
    const weighed = this.weigh(position);
    const action = found ?? this.style.carelessAction(weighed, random) ?? weighed.best;
    const isCertain = found !== undefined || (this.policy.algo === "dqn" && !this.style.careless); // no logits
    const legal = [...position.spellings.keys()];
    const weights = legal.map(isCertain ? (each) => Number(each === action) : this.style.weights(weighed));
    const total = sum(weights);
    // Going out wins; the network never had to learn it.
    const wins = !position.table.rules.target && position.hand.length === 1 && action <= JOKER;
    return {
      action,
      move: position.spellings.get(action),
      probabilities: Object.fromEntries(legal.map((each, place) => [ACTION_NAMES[each], weights[place] / total])),
      winChance: this.knowsChances ? (wins ? 1 : clip(weighed.chance, 0, 1)) : null,
    };
  }

  /** In a playout, where its chance comes from a `stream`. */
  act(position, stream) {
    const shown = this.#shown(position);
    const careless = this.style.carelessAction(shown, () => stream.random());
    if (careless !== undefined) return careless;
    const weighed = this.weigh(position, shown);
    return this.samples ? position.legal[pick(position.legal.map(this.style.weights(weighed)), stream)] : weighed.best;
  }

  /** A function that gives each action's probability. */
  chancesAt(position) {
    const weightOf = this.style.weights(this.weigh(position));
    return (action) => weightOf(action) / sum(position.legal.map(weightOf));
  }

  /** The same policy, as it draws its moves by their probabilities. */
  get sampling() {
    return (this.#sampling ??= Object.assign(new Judge(this.policy, { brisk: this.style.brisk }), { samples: true }));
  }

  #shown(position) {
    return this.style.apply(observed(position), position.table.moves);
  }
}

/** A row and a mask. A position that was not read from a view follows from one that was. */
export function observed(position, version = OBSERVATION_VERSION) {
  if (position.statedRules) requireShown(version, position.statedRules);
  return encode(position, version);
}

/** A function that names the options in which rules differ from the closest that a judge's policy knows. */
export function untrainedOptionsOf({ policy, style: { brisk } }) {
  const ways = brisk === "auto" ? [true, false] : [brisk];
  const fingerprints = policy.rules.flatMap((source) => ways.map((way) => fingerprint(readRules(source), way)));
  const known = new Map(fingerprints.map((each) => [each.join(), each]));
  return (rules) => {
    const unmixed = [
      ...new Set([...beyondMixtures(rules), ...(policy.observation_version ? [] : houseOptionsOf(rules))]),
    ];
    if (policy.mixtures && !unmixed.length) return [];
    const wanted = fingerprint(rules, brisk === true);
    if (known.has(wanted.join())) return [];
    if (policy.mixtures) return unmixed;
    return [...known.values()]
      .map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place]))
      .reduce((closest, names) => (names.length < closest.length ? names : closest), OPTION_NAMES);
  };
}

/** The options for which training on random mixtures does not prepare a policy. */
function beyondMixtures(rules) {
  const isBeyond = {
    ranks: rules.ranks,
    suits: rules.suits.length < SUITS.length,
    hand_size: rules.hand_size > WITHIN_REACH.hand_size,
    wild_points: rules.wild_points > WITHIN_REACH.points,
    effects: rules.cards.some((card) => rules.effect[card].draw > WITHIN_REACH.draw),
    points: rules.cards.some((card) => ownPoints(rules, card) > WITHIN_REACH.points),
  };
  return Object.keys(isBeyond).filter((name) => isBeyond[name]);
}

/** A value for each option, equal for equal rules however they were spelt. */
function fingerprint(given, brisk) {
  const rules = { ...given, voluntary_draw: given.voluntary_draw && !brisk };
  const brief = (effect) => (effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])]);
  const points = rules.cards.filter((card) => ownPoints(rules, card));
  const tables = { effects: rules.effect.map(brief), points: points.map((card) => [card, pointsOf(rules, card)]) };
  return OPTION_NAMES.map((name) => tables[name]?.join(";") ?? `${rules[name]}`);
}
