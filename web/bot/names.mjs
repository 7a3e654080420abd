// Cards, suits and moves for people to read, as Python names them.

import { rankOf, suitOf } from "./cards.mjs";
import { ACTION_NAMES, DRAW, JOKER, NAME_SUIT, RANK_NAMES, RANKS, SUIT_NAMES } from "./constants.mjs";

const isSpanish = (deck) => Number(deck.startsWith("spanish"));

export const suitName = (suit, deck) => SUIT_NAMES[isSpanish(deck)][suit];
export const rankName = (rank, deck) => RANK_NAMES[isSpanish(deck)][rank];
export const listed = (words) => [words.slice(0, -1).join(", "), words.at(-1)].filter(Boolean).join(" and ");

export function cardName(card, deck) {
  if (card === JOKER) return "joker";
  if (isSpanish(deck)) return `${rankName(rankOf(card), deck)} de ${suitName(suitOf(card), deck)}`;
  return RANKS[rankOf(card)] + "♣♦♥♠"[suitOf(card)];
}

/** Such as `8♠ naming hearts`. */
export function moveName(move, deck) {
  const name = (action) =>
    action <= JOKER
      ? cardName(action, deck)
      : action < DRAW
        ? suitName(action - NAME_SUIT, deck)
        : ACTION_NAMES[action];
  return move.map(name).join(" naming ");
}
