// The one search: try moves in determinizations that a belief deals, score them with an evaluator, and rank them.
// agents/search/core.py is the original.

import { bestOf, clip, range } from "../arithmetic.mjs";
import { FIRST_PART, LARGEST_ROUND, SMALLEST_ROUND } from "../constants.mjs";
import { Tally } from "./tally.mjs";

/** `best` and the `live` moves, which are still being tried, are places in `moves`. */
export class Search {
  best = 0;

  /** `evaluator(position, sample, moves)` is a generator. The `ranking` is as in Python. */
  constructor(belief, evaluator, moves, { clearlyBehind, handicaps, kept = [], isCautious = false }) {
    Object.assign(this, { belief, evaluator, moves, clearlyBehind, handicaps, kept });
    [this.tally, this.live] = [new Tally(isCautious), range(moves.length)];
  }

  *round(count) {
    const [moves, sample] = [this.live.map((move) => this.moves[move]), yield* this.belief.sample(count)];
    this.tally.add(this.live, yield* this.evaluator(this.belief.position, sample, moves));
    this.#rank();
  }

  /** At most so many rollouts, until one move is left. Each round has twice as many as the one before. */
  *runCounted(rollouts) {
    while (this.live.length > 1) {
      const [spent, moves] = [this.tally.rollouts, this.live.length];
      const wanted = Math.max(Math.floor((spent + Math.floor(rollouts / FIRST_PART)) / moves), SMALLEST_ROUND);
      const count = Math.min(wanted, Math.floor((rollouts - spent) / moves), LARGEST_ROUND);
      if (count < (spent ? SMALLEST_ROUND : 1)) break;
      yield* this.round(count);
    }
    return this.moves[this.best];
  }

  /** Handicaps count from the likeliest move that is left, and shrink with the noise. */
  #rank() {
    const [{ tally, handicaps }, [first]] = [this, this.live];
    const handicap = (move) => (handicaps[move] - handicaps[first]) * tally.lead(first, move).margin;
    const best = (this.best = bestOf(this.live, (move) => clip(tally.chance(move).value, 0, 1) - handicap(move)));
    this.live = this.live.filter((move) => {
      const { value, margin } = tally.lead(best, move);
      return (
        value + handicap(move) - handicap(best) < this.clearlyBehind * margin ||
        move === best ||
        this.kept.includes(move)
      );
    });
  }
}
