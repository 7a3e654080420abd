// A linear layer, where most of a move's time goes. It skips inputs that are zero, as many are, and takes the
// others four at a time.

export class Layer {
  /** `weight` goes by output, as in torch. */
  constructor(weight, bias) {
    const inputs = weight.length / bias.length;
    this.bias = bias;
    this.byInput = weight.map((_, at) => weight[(at % bias.length) * inputs + Math.floor(at / bias.length)]);
    this.outputs = new Float64Array(bias.length); // reused, since making a typed array is slow
    this.rows = new Int32Array(inputs + 3);
    this.factors = new Float64Array(inputs + 3);
  }

  /** The inputs come in parts, end to end. */
  apply(parts) {
    const { byInput, rows, factors, outputs } = this;
    outputs.set(this.bias);
    const width = outputs.length;
    const count = this.#gather(parts);
    for (let at = 0; at < count; at += 4) {
      const a = factors[at],
        b = factors[at + 1],
        c = factors[at + 2],
        d = factors[at + 3];
      const i = rows[at],
        j = rows[at + 1],
        k = rows[at + 2],
        l = rows[at + 3];
      for (let out = 0; out < width; out++) {
        outputs[out] += a * byInput[i + out] + b * byInput[j + out] + c * byInput[k + out] + d * byInput[l + out];
      }
    }
    const copy = [];
    for (let out = 0; out < width; out++) copy.push(outputs[out]);
    return copy;
  }

  /** Lists the inputs that are not zero, with where their weights start, and counts them. */
  #gather(parts) {
    let count = 0;
    let row = 0;
    for (const part of parts) {
      for (let place = 0; place < part.length; place++, row += this.bias.length) {
        if (part[place] === 0) continue;
        this.rows[count] = row;
        this.factors[count++] = part[place];
      }
    }
    this.factors.fill(0, count, count + 3);
    return count;
  }
}
