// The network, from a row of the observation v1 to its outputs.

import { scoring } from "../suits_v1/scoring.mjs";
import { inputsOf } from "./inputs.mjs";

export const forward = (policy, observation, mask) => scoring(policy, mask, inputsOf(observation));
