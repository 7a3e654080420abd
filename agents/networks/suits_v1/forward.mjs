// The network, from an observation to its outputs.

import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "./features.mjs";
import { scoring } from "./scoring.mjs";

/** Each action's score, `ILLEGAL` outside the mask, and the position's value. */
export function forward(policy, observation, mask) {
  readObservation(observation);
  const { scores, table } = scoring(policy, mask, { table: tableFeatures(), suit: suitFeatures, card: cardFeatures });
  return { scores, value: policy.layers.value_out.into(0, [table])[0] };
}
