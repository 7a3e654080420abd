// The network, from an observation to its outputs.

import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "./features.mjs";
import { scoring } from "./scoring.mjs";

export function forward(policy, observation, mask) {
  readObservation(observation);
  return scoring(policy, mask, { table: tableFeatures(), suit: suitFeatures, card: cardFeatures });
}
