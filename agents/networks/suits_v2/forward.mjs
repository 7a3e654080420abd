// The network, from an observation to its outputs.

import { relu } from "../../../web/bot/arithmetic.mjs";
import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "../suits_v1/features.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import { addForCard, addForSuit, addForTable, lookAhead } from "./features.mjs";

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  readObservation(observation);
  lookAhead();
  const ofTable = addForTable(tableFeatures(), mask);
  const { scores, table } = scoring(policy, mask, {
    table: ofTable,
    suit: (suit) => addForSuit(suitFeatures(suit), suit),
    card: (card) => addForCard(cardFeatures(card), card),
  });
  const { value_hidden: hidden, value_out: out } = policy.layers;
  return { scores, value: out.into(0, [relu(hidden.into(0, [table, ofTable]))])[0] };
}
