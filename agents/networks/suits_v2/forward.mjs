// The network, from an observation to its outputs.

import { cardFeatures, readObservation, suitFeatures, tableFeatures } from "../suits_v1/features.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import { addForCard, addForSuit, addForTable, lookAhead } from "./features.mjs";

export function forward(policy, observation, mask) {
  readObservation(observation);
  lookAhead();
  return scoring(policy, mask, {
    table: addForTable(tableFeatures(), mask),
    suit: (suit) => addForSuit(suitFeatures(suit), suit),
    card: (card) => addForCard(cardFeatures(card), card),
  });
}
