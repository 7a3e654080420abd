// A position as the row of numbers that a network was trained on, and its legal actions.

import { ACTION_NAMES } from "./constants.mjs";
import { rowOfV0 } from "./observe_v0.mjs";
import { rowOfV1 } from "./observe_v1.mjs";

export function encode(position, version = 0) {
  const mask = new Uint8Array(ACTION_NAMES.length);
  for (const action of position.legal) mask[action] = 1;
  return { observation: [rowOfV0, rowOfV1][version](position), mask };
}
