// The network, from an observation to its outputs.

import { relu } from "../../../web/bot/arithmetic.mjs";
import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "../suits_v1/features.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import { addedForCard, addedForSuit, addedForTable, lookAhead } from "./features.mjs";

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  const seen = readObservation(observation);
  const ahead = lookAhead(seen);
  const ofTable = [...tableFeatures(seen), ...addedForTable(seen, ahead, mask)];
  const { scores, table } = scoring(policy, mask, {
    table: ofTable,
    suit: (suit) => [...suitFeatures(seen, suit), ...addedForSuit(seen, ahead, suit)],
    card(card) {
      const first = cardFeatures(seen, card);
      return { ...first, features: [...first.features, ...addedForCard(seen, ahead, card)] };
    },
  });
  const { value_hidden: hidden, value_out: out } = policy.layers;
  return { scores, value: out.apply([relu(hidden.apply([table, ofTable]))])[0] };
}
