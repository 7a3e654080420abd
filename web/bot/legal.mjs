// What may be done: playable cards and legal actions.

import { rankOf, suitOf } from "./cards.mjs";
import { CALL, CATCH, DRAW, NAME_SUIT, PASS, SUITS } from "./constants.mjs";
import { isSpecial } from "./rules.mjs";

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

/** Whether `card` goes on `top` with `suit` in play. */
export function matches(rules, top, suit, card) {
  if (rules.wild[card]) return rules.wild_on_wild || !rules.wild[top];
  return suitOf(card) === suit || rankOf(card) === rankOf(top);
}

/** Whether `card` answers a penalty with `top` on the pile. */
export function answers(rules, top, card) {
  const { stacks, cancels } = rules.effect[card];
  if (!stacks && !cancels) return false;
  if (rules.stacking === "any") return !rules.wild[card] || rules.wild_on_wild || !rules.wild[top];
  return !rules.wild[card] && rankOf(card) === rankOf(top);
}

/** Whether the player could play `card` if it held it. */
export function isPlayable({ rules, decision, top, suit, penalty, sizes, player }, card) {
  if (!rules.finish_on_special && sizes[player] === 1 && isSpecial(rules, card)) return false;
  if (decision === "set") return rankOf(card) === rankOf(top);
  return penalty ? answers(rules, top, card) : matches(rules, top, suit, card);
}

/** In order, for a player who holds the sorted cards `hand` and has just drawn `drawn`. */
export function legalActions(table, hand, drawn) {
  if (table.decision === "suit") return table.rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
  if (table.decision in OTHER_DECISIONS) return [...OTHER_DECISIONS[table.decision]];
  const cards = hand.filter((card, place) => card !== hand[place - 1] && isPlayable(table, card));
  if (table.decision === "set") return [...cards, PASS];
  if (table.penalty) return [...cards, DRAW];
  if (table.rules.drawn_card === "must_play" && table.draws && cards.includes(drawn)) return [drawn];
  if (hasDrawnEnough(table)) return cards.includes(drawn) ? [drawn, PASS] : [PASS];
  if (canDraw(table)) return table.rules.voluntary_draw || !cards.length ? [...cards, DRAW] : cards;
  return cards.length ? cards : [PASS];
}
