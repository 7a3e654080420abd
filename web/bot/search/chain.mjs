// A Markov chain over the deals that meet the constraints. agents/search/chain.py is the original. Here, as in its
// `ParticleBelief`, a seat has no style, and only draws by choice at some rate.

import { ascending } from "../arithmetic.mjs";
import { CARDS, copiesOf } from "../cards.mjs";
import { BURN_IN_SWAPS, DRAW, FIRST_DRAW_RATE, MOST_BURN_INS } from "../constants.mjs";
import { hasDrawnEnough, isPlayable } from "../legal.mjs";
import { Table } from "../table.mjs";
import { Constraints, NEVER, STOCK } from "./constraints.mjs";

/** With each piece in a slot, or null if no deal agrees with the position. It reads the latest `choices`. */
export function chainOf(position, choices, stream) {
  const { table, past } = position;
  if (past) return matched(Table.dealt(table.rules, past.dealer, past.starter), past.actions);
  // A site's events are only evidence, which a player who draws by choice can contradict.
  return matched(table, []) ?? matched(table.withoutEvidence(), []);

  function matched(first, actions) {
    const chain = new Chain(position, new Constraints(first, actions, position.seat, position.hand), choices, stream);
    return chain.match() ? chain : null;
  }
}

class Chain {
  drawRate = FIRST_DRAW_RATE;
  #drawsByChoice = 0; // with the pieces where they are

  constructor({ table, seat }, { slots, pieces, choices, stockStart }, choicesRead, stream) {
    Object.assign(this, { slots, pieces, stockStart, stream });
    this.choicesMade = choices.length;
    this.choices = choices.slice(Math.max(choices.length - choicesRead, 0)).reverse(); // the latest first
    this.draws = this.choices.filter(({ action }) => action >= DRAW).map(drawAt);
    const [since, hasCopies] = [this.choices.at(-1)?.table.moves ?? NEVER, table.rules.copies.some((n) => n > 1)];
    const isSettled = (piece) => piece.earliest[seat] !== NEVER && !hasCopies;
    this.movable = pieces.filter((piece) => (piece.played >= since || piece.stop > stockStart) && !isSettled(piece));
    // By card: the copies in the latest shuffle's slots, less those that it took
    this.surplus = Array.from(stockStart ? table.recycled : copiesOf(pieces.map(({ card }) => card)), (n) => 0 - n);
  }

  /** Gives every piece a slot, moving others along where needed. False if the constraints contradict each other. */
  match() {
    for (const newcomer of this.pieces) {
      const [queue, wantedBy] = [[newcomer], new Map()];
      let free = -1;
      for (const piece of queue) {
        for (let slot = Math.min(...piece.earliest); slot < piece.stop && free < 0; slot++) {
          if (wantedBy.has(slot) || !this.#fits(piece, slot)) continue;
          wantedBy.set(slot, piece);
          if (this.slots[slot].piece) queue.push(this.slots[slot].piece);
          else free = slot;
        }
      }
      if (free < 0) return false;
      while (free >= 0) {
        const piece = (this.slots[free].piece = wantedBy.get(free));
        [piece.slot, free] = [free, piece.slot];
      }
    }
    for (const piece of this.pieces) this.#countIn(piece, 1);
    return true;
  }

  /** Swaps until it no longer matters where the chain began. */
  burnIn() {
    for (let round = 0; round < MOST_BURN_INS && (!round || this.surplus.some(Boolean)); round++) {
      this.advance(BURN_IN_SWAPS * this.movable.length);
    }
  }

  advance(tries) {
    const { movable, slots, stream, surplus } = this;
    for (let tried = 0; tried < tries && movable.length; tried++) {
      const one = movable[stream.below(movable.length)];
      const other = movable[stream.below(movable.length)];
      if (one === other || (slots[one.slot].owner === STOCK && slots[other.slot].owner === STOCK)) continue;
      if (!this.#fits(one, other.slot) || !this.#fits(other, one.slot)) continue;
      const [misplaced, draws] = [Math.abs(surplus[one.card]) + Math.abs(surplus[other.card]), this.#drawsByChoice];
      this.#swap(one, other);
      const mended = misplaced - Math.abs(surplus[one.card]) - Math.abs(surplus[other.card]);
      const more = this.#drawsByChoice - draws;
      if (mended < 0 || (!mended && more > 0 && stream.random() >= this.drawRate ** more)) this.#swap(one, other);
    }
  }

  /** The slot of each movable piece. */
  particle() {
    return this.movable.map((piece) => piece.slot);
  }

  /** The sorted cards that an owner has in a particle after so many moves, and the one that came with the last. */
  cardsAt(particle, owner, moves) {
    const hand = [];
    let drawn = null;
    this.movable.forEach(({ card, played }, place) => {
      const slot = this.slots[particle[place]];
      if (slot.owner !== owner || slot.arrived > moves) return;
      if (moves <= played) hand.push(card);
      if (slot.arrived === moves) drawn = card;
    });
    return { hand: hand.sort(ascending), drawn };
  }

  #fits(piece, place) {
    const slot = this.slots[place];
    return piece.earliest[slot.owner] <= place && place < piece.stop && !slot.barred?.includes(piece.card);
  }

  #swap(one, other) {
    this.#countIn(one, -1);
    this.#countIn(other, -1);
    const slot = one.slot;
    this.slots[(one.slot = other.slot)].piece = one;
    this.slots[(other.slot = slot)].piece = other;
    this.#countIn(one, 1);
    this.#countIn(other, 1);
  }

  /** Puts a piece into its owner's hand at the draws made while it was there, or with -1 takes it out. */
  #countIn({ slot, card, played }, change) {
    const { owner, arrived } = this.slots[slot];
    if (slot >= this.stockStart) this.surplus[card] += change;
    if (owner === STOCK) return;
    for (const draw of this.draws) {
      if (!draw.fits[card] || draw.player !== owner || arrived > draw.moves || draw.moves > played) continue;
      if (draw.onlyDrawn && arrived !== draw.moves) continue;
      this.#drawsByChoice += (draw.playable + change > 0) - (draw.playable > 0);
      draw.playable += change;
    }
  }
}

/** A draw or a pass, which is by choice while the player holds a card that is `playable`. */
function drawAt({ table }) {
  const fits = CARDS.map((card) => isPlayable(table, card));
  return { player: table.player, moves: table.moves, fits, onlyDrawn: hasDrawnEnough(table), playable: 0 };
}
