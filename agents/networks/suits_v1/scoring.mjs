// The layers, from the features to the scores. One set of weights reads each suit, and one scores each playable
// card. The suits and the table exchange messages, so that a card is judged against the rest of the hand.

import { addTo, relu } from "../../../web/bot/arithmetic.mjs";
import { suitOf } from "../../../web/bot/cards.mjs";
import { ACTION_NAMES, DRAW, ILLEGAL, NAME_SUIT } from "../../../web/bot/constants.mjs";

const SUITS = [0, 1, 2, 3];
const EVENLY = [0.25, 0.25, 0.25, 0.25];
const SUIT_SUMMARY = 8;
const bridges = [0, 1, 2].map(() => new Float32Array(SUIT_SUMMARY)); // used again, as making a typed array is slow
let mean = new Float32Array(0);
const ROUNDS = []; // the names of each one's layers

/** Each action's score, and what it makes of the table. `features` are the table's, and functions for the others. */
export function scoring({ layers, architecture }, mask, features) {
  if (mean.length !== architecture.width) mean = new Float32Array(architecture.width);
  let table = relu(layers.table_in.into(0, [features.table]));
  let message = layers.tell_in.into(0, [table]);
  const suits = SUITS.map((suit) => relu(addTo(layers.suit_in.into(suit, [features.suit(suit)]), message)));
  for (let round = 0; round < architecture.depth; round++) {
    const [gather, tell, hear] = (ROUNDS[round] ??= [`gather_${round}`, `tell_${round}`, `suit_${round}`]);
    addTo(table, relu(layers[gather].into(0, [table, blend(suits, EVENLY, 0, mean)])));
    message = layers[tell].into(0, [table]);
    for (const suit of suits) addTo(suit, relu(addTo(layers[hear].into(0, [suit]), message)));
  }
  table = relu(layers.table_hidden.into(0, [table, blend(suits, EVENLY, 0, mean)]));
  const said = suits.map((suit, slot) => layers.suit_out.into(slot, [suit])); // a suit's score, and then its summary
  const others = layers.table_out.into(0, [table]);

  function scoreOf(card) {
    const { features: own, sameRank, wild } = features.card(card);
    const parts = [wild ? table : suits[suitOf(card)], own];
    sameRank.forEach((copies, holder) => parts.push(blend(said, copies, 1, bridges[holder])));
    return layers.card_out.into(0, [relu(layers.card_hidden.into(0, parts))])[0];
  }

  const scores = new Float32Array(ACTION_NAMES.length).fill(ILLEGAL);
  for (let action = 0; action < scores.length; action++) {
    if (!mask[action]) continue;
    scores[action] =
      action < NAME_SUIT ? scoreOf(action) : action < DRAW ? said[action - NAME_SUIT][0] : others[action - DRAW];
  }
  return { scores, table };
}

/** The suits' numbers from `first` on, added up by their `shares`. */
function blend(suits, shares, first, blended) {
  for (let place = 0, at = first; place < blended.length; place++, at++) {
    blended[place] =
      shares[0] * suits[0][at] + shares[1] * suits[1][at] + shares[2] * suits[2][at] + shares[3] * suits[3][at];
  }
  return blended;
}
