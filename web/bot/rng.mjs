// The Python engine's random streams (SplitMix64), so that one seed deals the same cards in both.

const GAMMA = 0x9e3779b97f4a7c15n;
const wrap = (number) => BigInt.asUintN(64, number);

function mix(z) {
  z = wrap((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = wrap((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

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

  /** A new stock of these cards, top first. */
  shuffled(sorted) {
    const cards = [...sorted];
    for (let last = cards.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards.reverse();
  }
}
