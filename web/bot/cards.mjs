// Cards are `suit * 13 + rank`, and 52 for a joker. Actions are cards, suits, draw, pass, call and catch.

import { ACTION_NAMES, JOKER, NAME_SUIT, NAMES_BY_DECK, PASS } from "./constants.mjs";

export const CARD_KINDS = JOKER + 1;
export const CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);

/** A joker has suit 4 and rank 13. */
export const suitOf = (card) => (card / 13) | 0;
export const rankOf = (card) => (card === JOKER ? 13 : card % 13);
export const codeOf = (card) => ACTION_NAMES[card];

/** Copies by card, as a sorted list. */
export function cardsOf(copies) {
  const cards = [];
  for (const card of CARDS) for (let copy = 0; copy < copies[card]; copy++) cards.push(card);
  return cards;
}

export function copiesOf(cards) {
  const copies = new Uint8Array(CARD_KINDS);
  for (const card of cards) copies[card] += 1;
  return copies;
}

// Names for people to read, which are Python's
export const cardName = (card, deck) => NAMES_BY_DECK[deck].actions[card];
export const suitName = (suit, deck) => NAMES_BY_DECK[deck].actions[NAME_SUIT + suit];
export const rankName = (rank, deck) => NAMES_BY_DECK[deck].ranks[rank];

/** Such as `8♠ naming hearts`, `7♥ then 7♣` or `just 7♥`. */
export function moveName(move, deck) {
  if (move.length > 1 && move.at(-1) === PASS) return `just ${moveName(move.slice(0, -1), deck)}`;
  return move.map((action) => NAMES_BY_DECK[deck].actions[action]).join(move[1] > JOKER ? " naming " : " then ");
}
