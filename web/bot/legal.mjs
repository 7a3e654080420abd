// What may be done: playable cards and legal actions.

import { rankOf, suitOf } from "./cards.mjs";
import { CALL, CATCH, DRAW, NAME_SUIT, PASS, SUITS } from "./constants.mjs";
import { NO_EFFECT } from "./rules.mjs";

const OTHER_DECISIONS = {
  call: [PASS, CALL],
  catch: [PASS, CATCH],
  over: [],
};

export const cardsToDraw = (table) =>
  table.stockSize + (table.rules.reshuffle ? table.pileSize + table.faceDown - 1 : 0);
export const canDraw = (table) => cardsToDraw(table) > 0;
export const hasDrawnEnough = (table) => table.draws >= (table.rules.max_draws ?? Infinity);
export const suitIsOpen = (table) => table.decision !== "turn" && table.rules.wild[table.top];

/** Whether the player could play `card` if it held it. */
export function isPlayable({ rules, top, suit, penalty, sizes, player }, card) {
  const effect = rules.effect[card];
  const wild = rules.wild[card];
  if (!rules.finish_on_special && sizes[player] === 1 && (wild || effect !== NO_EFFECT)) return false;
  if (penalty) return !wild && rankOf(card) === rankOf(top) && (effect.stacks || effect.cancels);
  if (wild) return rules.wild_on_wild || !rules.wild[top];
  return suitOf(card) === suit || rankOf(card) === rankOf(top);
}

/** In order, for a player who holds the sorted cards `hand` and has just drawn `drawn`. */
export function legalActions(table, hand, drawn) {
  if (table.decision === "suit") return table.rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
  if (table.decision !== "turn") return [...OTHER_DECISIONS[table.decision]];
  const cards = hand.filter((card, place) => card !== hand[place - 1] && isPlayable(table, card));
  if (table.penalty) return [...cards, DRAW];
  if (hasDrawnEnough(table)) return cards.includes(drawn) ? [drawn, PASS] : [PASS];
  if (canDraw(table)) return table.rules.voluntary_draw || !cards.length ? [...cards, DRAW] : cards;
  return cards.length ? cards : [PASS];
}
