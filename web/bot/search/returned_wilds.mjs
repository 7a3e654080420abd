// Wild cards that were turned up before the starter went back at the middle of the stock, so a deal with a run of them
// there is likelier. agents/search/returned_wilds.py is the original.

import { range } from "../arithmetic.mjs";
import { cannotStart } from "../rules.mjs";
import { STOCK } from "./constraints.mjs";

export class ReturnedWilds {
  constructor({ table: { rules, stockSize }, seat, past }, { slots, movable }) {
    const isWild = (card) => cannotStart(rules, card);
    [this.dealt, this.inStock] = [rules.players * rules.hand_size, stockSize];
    this.drawn = slots.filter(({ owner }) => owner !== STOCK).length - this.dealt;
    const firstStock = rules.cards.length - this.dealt - 1;
    const most = past ? Math.min(rules.cards.filter(isWild).length, firstStock) : 0;
    this.starts = range(most + 1).map((returned) => Math.floor((firstStock - returned) / 2)); // depths
    this.columns = range(movable.length).filter((place) => isWild(movable[place].card));
    // By slot: whether it is wild in every particle. The seat's own pieces lie in any order, but it knows its draws.
    this.isWild = slots.map(({ piece }) => (isWild(piece.card) && !movable.includes(piece)) || null);
    const own = range(slots.length).filter((slot) => slots[slot].owner === seat);
    (past?.draws ?? []).forEach(
      (card, place) => card !== null && (this.isWild[own[rules.hand_size + place]] = isWild(card)),
    );
  }

  /** By the number returned: the share of the stock's orders that allow it. */
  ways(particle) {
    const slots = this.columns.map((place) => particle[place]);
    const inStock = slots.filter((slot) => slot >= this.dealt + this.drawn).length;
    return this.starts.map((start, returned) => {
      let ways = 1;
      for (let depth = start, placed = 0; depth < start + returned; depth++) {
        const slot = this.dealt + depth;
        if (depth < this.drawn) ways *= Number(this.isWild[slot] ?? slots.includes(slot));
        else ways *= Math.max(inStock - placed, 0) / (this.inStock - placed++);
      }
      return ways;
    });
  }

  /** The range of today's stock, from its top, that is wild if so many were returned. */
  places(returned) {
    return [0, returned].map((more) => Math.max(this.starts[returned] + more - this.drawn, 0));
  }
}
