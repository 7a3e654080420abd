// The network, from an observation to its outputs. An export lays the first version's modules beside these.

import { addedForCard, addedForSuit, addedForTable } from "./added.mjs";
import { cardFeatures, suitFeatures, tableFeatures } from "./features.mjs";
import { lookAhead } from "./outlook.mjs";
import { readObservation } from "./reading.mjs";
import { scoring } from "./scoring.mjs";
import { relu } from "./arithmetic.mjs";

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
