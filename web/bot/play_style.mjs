// How a policy is played: briskly, and at a level. brisk.py and levels.py are the originals.

import { suitOf } from "./cards.mjs";
import {
  CALL,
  DRAW,
  GRACE,
  JOKER,
  LATE_FROM,
  LATER_EVERY,
  LATEST,
  LAYOUT,
  LURE_OF_A_WILD,
  NAME_SUIT,
} from "./constants.mjs";
import { clip } from "./arithmetic.mjs";

/** Whether it does not draw by choice. Only a player who drew by choice can play a surprise. */
export function holdsBack(observation, brisk) {
  if (brisk !== "auto") return brisk;
  return observation[LAYOUT.reshuffle[0]] > 0 && !observation.subarray(...LAYOUT.surprises).some(Boolean);
}

/** In place, as if the rules did not allow drawing by choice. */
export function makeBrisk(observation, mask) {
  observation[LAYOUT.voluntary_draw[0]] = 0;
  if (!observation[LAYOUT.penalty[0]] && mask.subarray(0, NAME_SUIT).includes(1)) mask[DRAW] = 0;
}

/** In place, for a policy that was trained to be brisk. `moves` are the actions of the hand so far. */
export function tellLateness(observation, moves) {
  const overdue = moves - LATE_FROM - (observation[LAYOUT.target[0]] ? GRACE : 0);
  observation[LAYOUT.to_act[0]] = clip(Math.floor(overdue / LATER_EVERY) + 1, 0, LATEST);
}

/**
 * The legal actions that play a card, name a suit of the hand, call or catch; all of them if there is no such one.
 * A careless move is any item of this list, so a wild card stands in it several times.
 */
export function casualActions({ table, hand, legal }) {
  const holds = (suit) => hand.some((card) => !table.rules.wild[card] && suitOf(card) === suit);
  const isSensible = (action) => action <= JOKER || action >= CALL || (action < DRAW && holds(action - NAME_SUIT));
  const sensible = legal.filter(isSensible);
  const lure = (action) => Array(table.rules.wild[action] ? LURE_OF_A_WILD : 1).fill(action);
  return (sensible.length ? sensible : legal).flatMap(lure);
}
