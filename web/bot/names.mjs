// Cards, suits and moves for people to read. The names are Python's.

import { NAME_SUIT, NAMES_BY_DECK } from "./constants.mjs";

export const cardName = (card, deck) => NAMES_BY_DECK[deck].actions[card];
export const suitName = (suit, deck) => NAMES_BY_DECK[deck].actions[NAME_SUIT + suit];
export const rankName = (rank, deck) => NAMES_BY_DECK[deck].ranks[rank];

/** Such as `8♠ naming hearts`. */
export const moveName = (move, deck) => move.map((action) => NAMES_BY_DECK[deck].actions[action]).join(" naming ");
