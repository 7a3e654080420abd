// The same for browsers. An export lays this file beside the modules of the bot, which it may import from "./".

import { relu } from "./arithmetic.mjs";
import { ILLEGAL } from "./constants.mjs";

export function forward({ layers }, observation, mask) {
  const outputs = layers.head.apply([relu(layers.body.apply([Float64Array.from(observation, Math.log1p)]))]);
  return {
    scores: Float32Array.from(mask, (legal, action) => (legal ? outputs[action] : ILLEGAL)),
    value: outputs[mask.length],
  };
}
