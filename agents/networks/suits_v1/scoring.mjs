// The layers, from the features to the scores. One set of weights reads each suit, and one scores each playable
// card. The suits and the table exchange messages, so that a card is judged against the rest of the hand.

import { addTo, relu } from "../../../web/bot/arithmetic.mjs";
import { suitOf } from "../../../web/bot/cards.mjs";
import { ACTION_NAMES, DRAW, ILLEGAL, NAME_SUIT } from "../../../web/bot/constants.mjs";

const SUITS = [0, 1, 2, 3];
const EVENLY = [0.25, 0.25, 0.25, 0.25];
const spare = []; // by length, arrays that are used again, as making a typed array is slow
const sparesOf = (length) => (spare[length] ??= [0, 1, 2, 3, 4].map(() => new Float32Array(length)));
const ROUNDS = []; // the names of each one's layers

/**
 * Each action's score, `ILLEGAL` outside the mask, and the position's value. `features` are the table's, functions for
 * the others, and perhaps the `edges` between suits.
 */
export function scoring({ layers, architecture }, mask, features) {
  const mean = sparesOf(architecture.width)[4];
  let table = relu(layers.table_in.into(0, [features.table]));
  let message = layers.tell_in.into(0, [table]);
  const suits = SUITS.map((suit) => relu(addTo(layers.suit_in.into(suit, [features.suit(suit)]), message)));
  for (let round = 0; round < architecture.depth; round++) {
    const [gather, tell, send, hear] = (ROUNDS[round] ??= ["gather", "tell", "send", "suit"].map(
      (name) => `${name}_${round}`,
    ));
    addTo(table, relu(layers[gather].into(0, [table, blend(suits, EVENLY, 0, mean)])));
    message = layers[tell].into(0, [table]);
    const sent = features.edges && suits.map((suit, slot) => layers[send].into(slot, [suit]));
    for (const place of SUITS) {
      const parts = [suits[place]];
      features.edges?.forEach((shares, kind) =>
        parts.push(blend(sent, shares[place], 0, sparesOf(sent[0].length)[kind])),
      );
      addTo(suits[place], relu(addTo(layers[hear].into(0, parts), message)));
    }
  }
  table = relu(layers.table_hidden.into(0, [table, blend(suits, EVENLY, 0, mean)]));
  const said = suits.map((suit, slot) => layers.suit_out.into(slot, [suit])); // a suit's score, and then its summary
  const bridges = sparesOf(said[0].length - 1);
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
  const valued = layers.value_hidden ? relu(layers.value_hidden.into(0, [table, features.table])) : table;
  return { scores, value: layers.value_out.into(0, [valued])[0] };
}

/** The suits' numbers from `first` on, added up by their `shares`. */
function blend(suits, shares, first, blended) {
  for (let place = 0, at = first; place < blended.length; place++, at++) {
    blended[place] =
      shares[0] * suits[0][at] + shares[1] * suits[1][at] + shares[2] * suits[2][at] + shares[3] * suits[3][at];
  }
  return blended;
}
