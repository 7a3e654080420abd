// How a policy is played: at which level, and when it draws by choice. agents/play_style.py is the original.

import { clip } from "./arithmetic.mjs";
import { suitOf } from "./cards.mjs";
import { CALL, CARELESS, DRAW, GRACE, JOKER, LATE_FROM } from "./constants.mjs";
import { LATER_EVERY, LATEST, LAYOUT, LAYOUTS, LURE_OF_A_WILD, NAME_SUIT } from "./constants.mjs";

export class PlayStyle {
  constructor(policy, { level = "hard", brisk = policy.brisk ?? false }) {
    this.careless = CARELESS[level];
    this.brisk = brisk;
    this.isToldLateness = policy.observation_version === 0 && (policy.hurries ?? policy.brisk); // v1 shows the age
    this.places = LAYOUTS[policy.observation_version].style;
  }

  /** What the policy is shown, in place. `moves` are the actions of the hand so far; without them, it is young. */
  apply({ observation, mask }, moves) {
    const { by_choice, penalty, reshuffle, surprises } = this.places;
    // A lower level never draws by choice, so with "auto" its policy must not plan to.
    const isAlways = this.brisk === true || this.careless;
    if (this.brisk && (isAlways || (observation[reshuffle] && !surprises.some((place) => observation[place])))) {
      observation[by_choice] = 0;
      if (!observation[penalty] && mask.subarray(0, NAME_SUIT).includes(1)) mask[DRAW] = 0;
    }
    if (this.brisk && this.isToldLateness && moves !== undefined) {
      observation[LAYOUT.to_act[0]] = lateness(observation[LAYOUT.target[0]] ? moves - GRACE : moves);
    }
    if (this.careless) mask.set(sensible(observation, mask, this.places));
    return { observation, mask };
  }

  /** The `action`, and a `weightOf` each that is in proportion to its probability. */
  choose({ scores, best, observation, mask }, random) {
    const { careless } = this;
    if (!careless) return { action: best, weightOf: (each) => mask[each] * Math.exp(scores[each] - scores[best]) };
    // A careless move is drawn by lot.
    const ticketsOf = (each) => mask[each] * (isWild(observation, each, this.places) ? LURE_OF_A_WILD : 1);
    const tickets = [...mask.keys()].flatMap((each) => Array(ticketsOf(each)).fill(each));
    return {
      action: random() < careless ? (tickets[Math.floor(random() * tickets.length)] ?? best) : best,
      weightOf: (each) => (careless * ticketsOf(each)) / tickets.length + (1 - careless) * (each === best),
    };
  }
}

const lateness = (moves) => clip(Math.floor((moves - LATE_FROM) / LATER_EVERY) + 1, 0, LATEST);

const isWild = (observation, action, { wild }) => action === JOKER || (action < JOKER && observation[wild[action]] > 0);

/** The legal moves that play a card, name a suit of the hand, call or catch; all of them if there is no such one. */
function sensible(observation, mask, { held, wild }) {
  const holds = (suit) => held.some((at, card) => observation[at] && !observation[wild[card]] && suitOf(card) === suit);
  const isSensible = (action) => action <= JOKER || action >= CALL || (action < DRAW && holds(action - NAME_SUIT));
  const narrowed = mask.map((isLegal, action) => isLegal && isSensible(action));
  return narrowed.includes(1) ? narrowed : mask;
}
