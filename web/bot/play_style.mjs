// How a policy is played: at which level, and when it draws by choice. agents/play_style.py is the original.

import { clip, sum } from "./arithmetic.mjs";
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

  /** A careless move, which is drawn by lot, or else nothing if this one is to be thought about. */
  carelessAction({ observation, mask }, random) {
    if (!this.careless || random() >= this.careless) return undefined;
    const tickets = [...mask.keys()].flatMap((each) => Array(this.#ticketsOf(observation, mask, each)).fill(each));
    return tickets[Math.floor(random() * tickets.length)];
  }

  /** A function whose values are in proportion to each action's probability. At the top level, if it were to sample. */
  weights({ scores, best, observation, mask }) {
    const { careless } = this;
    if (!careless) return (each) => mask[each] * Math.exp(scores[each] - scores[best]);
    const tickets = sum([...mask.keys()].map((each) => this.#ticketsOf(observation, mask, each)));
    return (each) => (careless * this.#ticketsOf(observation, mask, each)) / tickets + (1 - careless) * (each === best);
  }

  #ticketsOf(observation, mask, action) {
    return mask[action] && (isWild(observation, action, this.places) ? LURE_OF_A_WILD : 1);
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
