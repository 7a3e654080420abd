// The same for browsers.

import { relu } from "../../../web/bot/arithmetic.mjs";
import { ILLEGAL } from "../../../web/bot/constants.mjs";

export function forward({ layers }, observation, mask) {
  let outputs = layers.layer_0.apply([Float64Array.from(observation, Math.log1p)]);
  for (let number = 1; layers[`layer_${number}`]; number++) outputs = layers[`layer_${number}`].apply([relu(outputs)]);
  return {
    scores: Float32Array.from(mask, (legal, action) => (legal ? outputs[action] : ILLEGAL)),
    value: outputs[mask.length],
  };
}
