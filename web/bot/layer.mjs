// Linear layers, where most of a search's time goes. They skip inputs that are zero, as many are.

import { sum } from "./arithmetic.mjs";
import KERNEL from "./multiply.wat";

const FLOAT = 4; // bytes
const COLUMNS_TOGETHER = 32;
const SLOTS = 4;
const PAGE = 65536;

const padded = (count) => Math.ceil(count / COLUMNS_TOGETHER) * COLUMNS_TOGETHER;

/** From `[weight, bias]` by name, with the weights by output, as in torch. They all lie in one memory. */
export function layersOf(tensors) {
  const sizes = Object.values(tensors).map(([weight, bias]) => Layer.floatsFor(weight, bias));
  const memory = memoryOf(FLOAT * sum(sizes));
  const startOf = (place) => FLOAT * sum(sizes.slice(0, place));
  return Object.fromEntries(
    Object.entries(tensors).map(([name, both], at) => [name, new Layer(...both, memory, startOf(at))]),
  );
}

/** A page's Content-Security-Policy may forbid WebAssembly. The same sums then take several times as long. */
function memoryOf(bytes) {
  try {
    const module = new WebAssembly.Module(Uint8Array.from(atob(KERNEL), (letter) => letter.charCodeAt(0)));
    const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE) });
    return { buffer: memory.buffer, ...new WebAssembly.Instance(module, { layer: { memory } }).exports };
  } catch {
    const buffer = new ArrayBuffer(bytes);
    return { buffer, multiply: plainMultiply(new Float32Array(buffer)) };
  }
}

const plainMultiply = (floats) => (factors, size, _rows, weights, width, outputs) => {
  const [first, stop, columns, target] = [factors >> 2, (factors + size) >> 2, width >> 2, outputs >> 2];
  const bias = (weights >> 2) + (stop - first) * columns;
  floats.copyWithin(target, bias, bias + columns);
  for (let at = first, row = weights >> 2; at < stop; at++, row += columns) {
    const factor = floats[at];
    if (factor !== 0)
      for (let column = 0; column < columns; column++) floats[target + column] += factor * floats[row + column];
  }
};

class Layer {
  static floatsFor(weight, bias) {
    const inputs = weight.length / bias.length;
    return (inputs + 1 + SLOTS) * padded(bias.length) + 2 * padded(inputs);
  }

  constructor(weight, bias, { buffer, multiply }, start) {
    const [inputs, width] = [weight.length / bias.length, padded(bias.length)];
    const take = (length) =>
      new Float32Array(buffer, (start += FLOAT * padded(length)) - FLOAT * padded(length), length);
    const [byInput, factors, rows] = [(inputs + 1) * width, inputs, inputs].map(take);
    weight.forEach((number, at) => (byInput[(at % inputs) * width + Math.floor(at / inputs)] = number));
    byInput.set(bias, inputs * width);
    this.multiply = multiply.bind(
      null,
      factors.byteOffset,
      FLOAT * inputs,
      rows.byteOffset,
      byInput.byteOffset,
      FLOAT * width,
    );
    [this.factors, this.slots] = [factors, Array(SLOTS).fill(bias.length).map(take)];
    this.addresses = this.slots.map((slot) => slot.byteOffset);
  }

  /** The inputs come in parts, end to end. */
  apply(parts) {
    return Array.from(this.into(0, parts));
  }

  /** The same without a new array. The outputs stay in one of the layer's four slots, until that is used again. */
  into(slot, parts) {
    let filled = 0;
    for (const part of parts) {
      this.factors.set(part, filled);
      filled += part.length;
    }
    this.multiply(this.addresses[slot]);
    return this.slots[slot];
  }
}
