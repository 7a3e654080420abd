// Adds up the results of several moves: each one's chance, and the paired differences, with 95% margins.
// agents/search/tally.py is the original.

import { range, sum } from "../arithmetic.mjs";
import { GROUPS, Z } from "../constants.mjs";

export class Tally {
  determinizations = 0;
  rollouts = 0;
  #rounds = []; // `{sums, counts}` by group, with sums only for the moves that were tried
  #known = new Map();

  /** If it `isCautious`, its margins allow for results that have not come up. */
  constructor(isCautious) {
    this.unseen = isCautious ? Z ** 2 / 2 : 0;
  }

  /** `chances` go by determinization and then as `moves`. The first round must have every move. */
  add(moves, { chances, groups }) {
    const [sums, counts] = [new Map(moves.map((move) => [move, new Float64Array(GROUPS)])), new Float64Array(GROUPS)];
    groups.forEach((group, row) => {
      counts[group] += 1;
      moves.forEach((move, column) => (sums.get(move)[group] += chances[row][column]));
    });
    this.#rounds.push({ sums: sums.set(null, new Float64Array(GROUPS)), counts });
    this.determinizations += groups.length;
    this.rollouts += groups.length * moves.length;
    this.#known.clear();
  }

  /** `{value, margin}`. */
  chance(move) {
    return this.lead(move, null);
  }

  /** How far a move is ahead of another, in the rounds that tried both. */
  lead(move, other) {
    if (move === other) return { value: 0, margin: 0 };
    const key = `${move} ${other}`;
    return this.#known.get(key) ?? this.#known.set(key, this.#estimate(move, other)).get(key);
  }

  #estimate(move, other) {
    const rounds = this.#rounds.filter(({ sums }) => sums.has(move) && sums.has(other));
    const byGroup = (numberOf) => range(GROUPS).map((group) => sum(rounds.map((round) => numberOf(round, group))));
    const sums = byGroup((round, group) => round.sums.get(move)[group] - round.sums.get(other)[group]);
    const counts = byGroup((round, group) => round.counts[group]);
    const [size, groups] = [sum(counts), counts.filter(Boolean).length];
    const value = sum(sums) / size;
    // A group that holds much of the sample pulls the mean to itself, which would hide its own noise.
    const squares = counts.map((count, group) => (sums[group] - value * count) ** 2 / Math.max(1 - count / size, 1e-9));
    const student = Z + (Z ** 3 + Z) / (4 * Math.max(groups, 2) - 7.5);
    return { value, margin: (student * Math.sqrt((groups > 1 ? sum(squares) : (size / 2) ** 2) + this.unseen)) / size };
  }
}
