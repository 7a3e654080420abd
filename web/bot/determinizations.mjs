// Determinizations: deals of the hidden cards that fit what each seat has shown. They are rougher than Python's.

import { ascending, sum } from "./arithmetic.mjs";
import { cardsOf, copiesOf, suitOf } from "./cards.mjs";
import { COULD_RECYCLED, LEFT, LIKELY_SUIT, WANTED } from "./constants.mjs";
import { couldBe } from "./history.mjs";
import { FastStream, shuffled } from "./rng.mjs";

// How much likelier a card is in a hand, by what speaks for or against it
const RULED_OUT = 0.002;
const UNLIKELY = 0.3;
const EACH_WANTED = 0.3;
const EACH_LEFT = 0.75;

/** The cards in the other hands, in the stock and face down. */
export function unseenCards({ table, hand }) {
  const held = copiesOf(hand);
  return cardsOf(table.rules.copies.map((copies, card) => copies - held[card] - table.pile[card]));
}

/** A list of `{hands, stock, seed}`. The seed is for whatever else chance decides in that deal. */
export function determinize(position, count) {
  const { table, seat, hand } = position;
  const stream = new FastStream(1);
  const unseen = unseenCards(position);
  const slots = slotsOf(position, unseen);
  return Array.from({ length: count }, (_, seed) => {
    const hands = table.sizes.map((_, each) => (each === seat ? hand : []));
    const free = unseen.map(() => 1);
    for (const slot of slots) {
      const place = pickFree(slot.weights, free, stream);
      free[place] = 0;
      hands[slot.seat].push(unseen[place]);
    }
    const rest = unseen.filter((_, place) => free[place]);
    const stock = shuffled(rest, stream).slice(0, table.stockSize);
    return { hands: hands.map((cards) => cards.sort(ascending)), stock, seed };
  });
}

/** A place for each hidden card of a hand, with a weight for each unseen card. Those with least choice come first. */
function slotsOf({ table, seat: observer }, unseen) {
  const reshuffled = table.recycled.some(Boolean);
  // Of each card's unseen copies, only so many can have come through the latest reshuffle.
  const isRecycled = unseen.map((card, place) => place - unseen.indexOf(card) < table.recycled[card]);
  const slots = table.sizes.flatMap((size, seat) =>
    Array.from({ length: seat === observer ? 0 : size }, (_, age) => {
      const isFresh = age < table.history[seat][COULD_RECYCLED];
      const fitsShuffle = (place) => !reshuffled || isRecycled[place] === isFresh;
      const weights = unseen.map(
        (card, place) => likelihood(table, seat, card, age) * (fitsShuffle(place) || RULED_OUT),
      );
      return { seat, weights, choice: sum(weights) };
    }),
  );
  return slots.sort((a, b) => a.choice - b.choice);
}

/** `age` counts from the seat's newest card. */
function likelihood(table, seat, card, age) {
  if (couldBe(table, seat, card) <= age) return RULED_OUT;
  if (table.rules.wild[card]) return 1;
  const [row, suit] = [table.history[seat], suitOf(card)];
  const doubt = row[LIKELY_SUIT + suit] <= age ? UNLIKELY : 1;
  return doubt * (1 + EACH_WANTED * row[WANTED + suit]) * EACH_LEFT ** Math.min(row[LEFT + suit], 2);
}

function pickFree(weights, free, stream) {
  let left = 0;
  for (let place = 0; place < free.length; place++) left += weights[place] * free[place];
  left *= stream.random();
  for (let place = 0; place < free.length; place++) if ((left -= weights[place] * free[place]) < 0) return place;
  return free.lastIndexOf(1);
}
