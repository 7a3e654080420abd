// The network, from an observation to its outputs.

import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "./features.mjs";
import { scoring } from "./scoring.mjs";

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  const seen = readObservation(observation);
  const { scores, table } = scoring(policy, mask, {
    table: tableFeatures(seen),
    suit: (suit) => suitFeatures(seen, suit),
    card: (card) => cardFeatures(seen, card),
  });
  return { scores, value: policy.layers.value_out.apply([table])[0] };
}
