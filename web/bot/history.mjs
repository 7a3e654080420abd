// What each seat's public moves say about its cards.
//
// A seat that cannot follow hearts holds none, so from then on a heart can only be among the cards that it gets
// later. Each `COULD_` column counts such newest cards: 0 when the seat shows that it lacks them, one more with
// each card that it takes.

import { rankOf, suitOf } from "./cards.mjs";
import { COULD_RANK, COULD_RECYCLED, COULD_SUIT, COULD_WILD, HISTORY_SIZE, LEFT } from "./constants.mjs";
import { LIKELY_SUIT, MOST_WANTED, STEERED, SURPRISES, WANTED } from "./constants.mjs";

const COUNTING_COLUMNS = WANTED;

/** Of a seat whose cards could be anything. */
export const blankHistory = (size) => new Uint8ClampedArray(HISTORY_SIZE).fill(size, 0, COUNTING_COLUMNS);

/** How many of the seat's cards could be `card`. */
export function couldBe(table, seat, card) {
  const row = table.history[seat];
  const could = table.rules.wild[card]
    ? row[COULD_WILD]
    : Math.min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]);
  return table.recycled[card] === table.rules.copies[card] ? Math.min(could, row[COULD_RECYCLED]) : could;
}

export function noteCardTaken(table, seat) {
  for (let column = 0; column < COUNTING_COLUMNS; column++) table.history[seat][column] += 1;
}

/** The player draws, or passes with nothing to draw or with a `lastDrawn` card that it would have had to play. */
export function noteStuck({ rules, history, player, sizes, top, suit }, lastDrawn = false) {
  if (!rules.finish_on_special && sizes[player] === 1 + lastDrawn) return; // it may hold a match, but not go out
  const row = history[player];
  row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = row[WANTED + suit] = 0;
  if (!rules.wild[top]) row[COULD_RANK + rankOf(top)] = 0;
  if (rules.wild_on_wild || !rules.wild[top]) row[COULD_WILD] = 0;
}

/** The player keeps the last card that it may draw, which proves nothing. */
export function noteKept(table) {
  table.history[table.player][LIKELY_SUIT + table.suit] = 0;
}

/** The player is about to play `card`. */
export function notePlay(table, card) {
  const row = table.history[table.player];
  // Of the cards that it could have been, strike out the oldest: that rules out nothing still possible.
  let oldest = couldBe(table, table.player, card);
  if (oldest === 0) {
    oldest = table.sizes[table.player];
    row[SURPRISES] += 1;
  }
  for (let column = 0; column < COUNTING_COLUMNS; column++) if (row[column] >= oldest) row[column] -= 1;

  if (table.draws || table.penalty) return; // hardly a choice, so it shows no preference
  if (table.rules.wild[card]) {
    row[LIKELY_SUIT + table.suit] = row[WANTED + table.suit] = 0;
    return;
  }
  const suit = suitOf(card);
  row[LEFT + suit] = 0;
  row[WANTED + suit] -= 1; // a row stops at 0 and at 255
  if (suit !== table.suit) {
    row[WANTED + suit] = Math.max(row[WANTED + suit], STEERED);
    row[LEFT + table.suit] += 1;
  }
}

export function noteNamed(table) {
  table.history[table.player][WANTED + table.suit] = MOST_WANTED;
}

export function noteReshuffle(table) {
  for (const row of table.history) row[COULD_RECYCLED] = 0;
}
