// One determinization in play, with a judge in each seat.

import { DRAW, KINDS_OF_LUCK, LONGEST_ROLLOUT } from "../constants.mjs";
import { Hand } from "../hand.mjs";
import { makeWhole } from "../moves.mjs";
import { FastStream, shuffled } from "../rng.mjs";
import { noteDraw } from "./draw_luck.mjs";

export class Playout {
  luck = Array(KINDS_OF_LUCK).fill(0); // of the `watched` seat
  choices = 0; // that any seat has had

  constructor(judges, hand, scores, seed, watched = null) {
    Object.assign(this, { judges, hand, scores, watched, lots: new FastStream(~seed) });
    this.lastMove = hand.table.moves + LONGEST_ROLLOUT;
  }

  /** From a position, after one of its moves. */
  static after({ table, drawn, scores, seat }, { hands, stock, seed, isShuffled }, move, judges) {
    const [stream, copies] = [new FastStream(seed), hands.map((cards) => [...cards])];
    const hand = new Hand(table.clone(), copies, [...stock], (cards) => shuffled(cards, stream), drawn);
    const playout = new Playout(judges, hand, scores, seed, isShuffled ? seat : null);
    makeWhole(move, hand.table, (action) => playout.apply(action));
    return playout;
  }

  /** Some rules let a hand go round for thousands of moves, so it is also over if it has been stopped. */
  get isOver() {
    return this.hand.table.ending !== null || this.hand.table.moves >= this.lastMove;
  }

  /** As `scoreHand` gives it. A hand that was stopped is left undecided. */
  outcome() {
    const [{ table }, { scores }] = [this.hand, this];
    if (table.ending) return this.hand.scored(scores);
    const everyone = [...scores.keys()];
    return { points: scores.map(() => 0), winners: [], scores, gameWinners: table.rules.target ? [] : everyone };
  }

  /** Until the hand is over, or else `seat` has to act, unless it `skips` forced moves. Gives that position. */
  playOn(seat = null, skips = true) {
    while (!this.isOver) {
      const [{ table, hands, drawn }, legal] = [this.hand, this.hand.legal()];
      if (legal.length === 1 && (skips || table.player !== seat)) {
        this.apply(legal[0]);
        continue;
      }
      const position = { table, seat: table.player, hand: hands[table.player], drawn, scores: this.scores, legal };
      this.choices += legal.length > 1;
      if (table.player === seat) return position;
      this.answer(position);
    }
    return null;
  }

  answer(position) {
    this.apply(position.legal.length > 1 ? this.judges[position.seat].act(position, this.lots) : position.legal[0]);
  }

  apply(action) {
    if (action === DRAW && this.watched !== null && !this.hand.table.penalty)
      noteDraw(this.hand, this.watched, this.luck);
    this.hand.apply(action);
  }
}
