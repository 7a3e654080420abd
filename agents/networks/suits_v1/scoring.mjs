// The layers, from the features to the scores. One set of weights reads each suit, and one scores each playable
// card. The suits and the table exchange messages, so that a card is judged against the rest of the hand.

import { addTo, range, relu } from "../../../web/bot/arithmetic.mjs";
import { CARDS, suitOf } from "../../../web/bot/cards.mjs";
import { ACTION_NAMES, DRAW, ILLEGAL, NAME_SUIT } from "../../../web/bot/constants.mjs";

/** Each action's score, and what it makes of the table. `features` are the table's, and functions for the others. */
export function scoring({ layers, architecture }, mask, features) {
  const linear = (name, ...parts) => layers[name].apply(parts);
  let table = relu(linear("table_in", features.table));
  let message = linear("tell_in", table);
  const suits = range(4).map((suit) => relu(addTo(linear("suit_in", features.suit(suit)), message)));
  for (let round = 0; round < architecture.depth; round++) {
    addTo(table, relu(linear(`gather_${round}`, table, meanOf(suits))));
    message = linear(`tell_${round}`, table);
    for (const suit of suits) addTo(suit, relu(addTo(linear(`suit_${round}`, suit), message)));
  }
  table = relu(linear("table_hidden", table, meanOf(suits)));
  const ofSuits = suits.map((suit) => linear("suit_out", suit));
  const summaries = ofSuits.map((numbers) => numbers.slice(1));

  const scores = new Float32Array(ACTION_NAMES.length);
  for (const card of CARDS.filter((card) => mask[card])) {
    const { features: own, sameRank, wild } = features.card(card);
    const home = wild ? table : suits[suitOf(card)];
    const bridges = sameRank.map((copies) => blend(summaries, copies));
    scores[card] = linear("card_out", relu(linear("card_hidden", home, own, ...bridges)))[0];
  }
  for (const suit of range(4)) scores[NAME_SUIT + suit] = ofSuits[suit][0];
  scores.set(linear("table_out", table), DRAW);
  return { scores: scores.map((score, action) => (mask[action] ? score : ILLEGAL)), table };
}

function blend([clubs, diamonds, hearts, spades], [c, d, h, s]) {
  return clubs.map((_, place) => c * clubs[place] + d * diamonds[place] + h * hearts[place] + s * spades[place]);
}

const meanOf = (suits) => blend(suits, [0.25, 0.25, 0.25, 0.25]);
