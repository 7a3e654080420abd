// Seeded random numbers.

import { sum } from "./arithmetic.mjs";

const GAMMA = 0x9e3779b97f4a7c15n;
const wrap = (number) => BigInt.asUintN(64, number);

function mix(z) {
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/** The Python engine's (SplitMix64), so that one seed deals the same cards in both. */
export class Stream {
  #state;

  constructor(seed, purpose) {
    this.#state = mix(wrap(mix(wrap(BigInt(seed) + GAMMA)) + BigInt(purpose)));
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit) {
    this.#state = wrap(this.#state + GAMMA);
    return Number(((mix(this.#state) >> 32n) * BigInt(limit)) >> 32n);
  }
}

/** For an analysis, where big integers would be too slow. */
export class FastStream {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed ^ (seed >>> 15), 0x2c1b3c6d);
  }

  /** From 0 to 1. */
  random() {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let mixed = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }

  below(limit) {
    return Math.floor(this.random() * limit);
  }
}

export function shuffled(given, stream) {
  const cards = [...given];
  for (let last = cards.length - 1; last > 0; last--) {
    const other = stream.below(last + 1);
    [cards[last], cards[other]] = [cards[other], cards[last]];
  }
  return cards;
}

/** A place among the weights, in proportion to them. */
export function pick(weights, stream) {
  let left = stream.random() * sum(weights);
  return Math.max(
    weights.findIndex((weight) => (left -= weight) < 0),
    0,
  );
}
