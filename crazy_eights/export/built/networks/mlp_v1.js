var network = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // agents/networks/mlp_v1/forward.mjs
  var forward_exports = {};
  __export(forward_exports, {
    forward: () => forward
  });

  // web/bot/arithmetic.mjs
  function relu(numbers) {
    for (let place = 0; place < numbers.length; place++) numbers[place] = (numbers[place] + Math.abs(numbers[place])) / 2;
    return numbers;
  }

  // crazy_eights/export/built/constants.mjs
  var ILLEGAL = -1e9;

  // agents/networks/mlp_v1/forward.mjs
  function forward({ layers }, observation, mask) {
    let outputs = layers.layer_0.apply([Float64Array.from(observation, Math.log1p)]);
    for (let number = 1; layers[`layer_${number}`]; number++) outputs = layers[`layer_${number}`].apply([relu(outputs)]);
    return {
      scores: Float32Array.from(mask, (legal, action) => legal ? outputs[action] : ILLEGAL),
      value: outputs[mask.length]
    };
  }
  return __toCommonJS(forward_exports);
})();
