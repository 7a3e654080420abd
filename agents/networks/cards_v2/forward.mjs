// The network, from a row of the observation v1 to its outputs.

import { inputsOf } from "../cards_v1/inputs.mjs";
import { scoring } from "../suits_v1/scoring.mjs";
import { withLookAhead } from "./features.mjs";

export const forward = (policy, observation, mask) =>
  scoring(policy, mask, withLookAhead(inputsOf(observation), observation));
