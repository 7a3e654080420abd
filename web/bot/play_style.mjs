// How a policy is played: at which level, and when it draws by choice. agents/play_style.py is the original.

import { clip } from "./arithmetic.mjs";
import { rankOf, suitOf } from "./cards.mjs";
import { CALL, CARELESS, DRAW, GRACE, JOKER, LATE_FROM } from "./constants.mjs";
import { LATER_EVERY, LATEST, LAYOUT, LURE_OF_A_WILD, NAME_SUIT } from "./constants.mjs";

export class PlayStyle {
  constructor(policy, { level = "hard", brisk = policy.brisk ?? false }) {
    this.careless = CARELESS[level];
    this.brisk = brisk;
    this.hurries = policy.hurries ?? policy.brisk;
  }

  /** What the policy is shown, in place. `moves` are the actions of the hand so far; without them, it is young. */
  apply({ observation, mask }, moves) {
    const part = (name) => observation.subarray(...LAYOUT[name]);
    // A lower level never draws by choice, so with "auto" its policy must not plan to.
    const isAlways = this.brisk === true || this.careless;
    if (this.brisk && (isAlways || (part("reshuffle")[0] && !part("surprises").some(Boolean)))) {
      part("voluntary_draw")[0] = 0;
      if (!part("penalty")[0] && mask.subarray(0, NAME_SUIT).includes(1)) mask[DRAW] = 0;
    }
    if (this.brisk && this.hurries && moves !== undefined) {
      part("to_act")[0] = lateness(part("target")[0] ? moves - GRACE : moves);
    }
    if (this.careless) mask.set(sensible(observation, mask));
    return { observation, mask };
  }

  /** The `action`, and a `weightOf` each that is in proportion to its probability. */
  choose({ scores, best, observation, mask }, random) {
    const { careless } = this;
    if (!careless) return { action: best, weightOf: (each) => mask[each] * Math.exp(scores[each] - scores[best]) };
    // A careless move is drawn by lot.
    const ticketsOf = (each) => mask[each] * (isWild(observation, each) ? LURE_OF_A_WILD : 1);
    const tickets = [...mask.keys()].flatMap((each) => Array(ticketsOf(each)).fill(each));
    return {
      action: random() < careless ? (tickets[Math.floor(random() * tickets.length)] ?? best) : best,
      weightOf: (each) => (careless * ticketsOf(each)) / tickets.length + (1 - careless) * (each === best),
    };
  }
}

const lateness = (moves) => clip(Math.floor((moves - LATE_FROM) / LATER_EVERY) + 1, 0, LATEST);

const isWild = (observation, action) =>
  action === JOKER || (action < JOKER && observation[LAYOUT.wild_rank[0] + rankOf(action)] > 0);

/** The legal moves that play a card, name a suit of the hand, call or catch; all of them if there is no such one. */
function sensible(observation, mask) {
  const hand = observation.subarray(...LAYOUT.hand);
  const holds = (suit) => hand.some((copies, card) => copies && !isWild(observation, card) && suitOf(card) === suit);
  const isSensible = (action) => action <= JOKER || action >= CALL || (action < DRAW && holds(action - NAME_SUIT));
  const narrowed = mask.map((isLegal, action) => isLegal && isSensible(action));
  return narrowed.includes(1) ? narrowed : mask;
}
