// Each move's chance of winning, and the reason for the best one.

import { bestOf, clip } from "./arithmetic.mjs";
import { moveName } from "./cards.mjs";
import { ACTION_NAMES, DRAW, ILLEGAL, PASS, REASON_PHRASES } from "./constants.mjs";
import { determinize } from "./determinizations.mjs";
import { factsFor } from "./facts.mjs";
import { chanceOfMove } from "./lookahead.mjs";
import { completedByPolicy, kindOf, movesOf, namingIn, policysMove, startsASet } from "./moves.mjs";
import { speaker } from "./phrases.mjs";

// The work is counted and not timed, so that every machine gives the same answer. These are for all moves together.
const ROLLOUTS = 360;
const EVALUATIONS = 36; // by the network
const MOST_DEALS = 128;
const MOST_FACTS = 2;
const LEAST_LEAD = 0.01; // that is told from a tie
const TRUST = 0.02; // by which a move must beat the policy's own, beyond the noise
const ENDGAME = 4; // cards in a stock that is never refilled

export const stakeOf = (rules) => (rules.target ? "game" : "hand");

export function analysePosition(judge, position, names = []) {
  const ranking = new Ranking(judge, position, names);
  const { best, rules } = ranking;
  const rivals = ranking.moves.filter((move) => !ranking.areAlike(move, best));
  // Another card teaches more than a draw, and either more than another suit, which will have a hint of its own.
  const interest = ([action]) => (ranking.areAlike([action], [best[0]]) ? 0 : action === DRAW ? 1 : 2);
  const rival = rivals.length ? bestOf(rivals, interest) : null;
  const why = rival ? ranking.against(rival) : { reason: "There is no other move.", facts: [], tooCloseToCall: false };
  const { loss, ...top } = ranking.entry(best);
  return { ...top, chanceOf: stakeOf(rules), moves: ranking.moves.map((move) => ranking.entry(move)), ...why };
}

/** A position's `moves`, with the `best` first. */
export class Ranking {
  #estimates = new Map(); // by kind of move

  constructor(judge, position, names, { move: usual, scores } = policysMove(judge, position)) {
    const { rules } = position.table;
    Object.assign(this, { position, names, rules });
    const hasTurn = position.table.decision === "turn";
    const lastResorts = [DRAW, PASS].filter((each) => hasTurn && position.spellings.has(each));
    const legal = [...new Set([...position.legal, ...lastResorts])];
    const isUsual = (move) => (startsASet(rules, move[0]) ? this.areAlike(move, usual) : `${move}` === `${usual}`);
    const moves = [usual, ...movesOf({ ...position, legal }).filter((move) => !isUsual(move))];
    const keys = moves.map((move) => kindOf(move, position));
    const kinds = moves.filter((_, place) => keys.indexOf(keys[place]) === place);
    const deals = Math.round(ROLLOUTS / kinds.length / Math.sqrt(rules.players - 1));
    const evaluations = clip(Math.round(EVALUATIONS / kinds.length), 2, 12);
    this.deals = determinize(position, clip(deals, 16, MOST_DEALS));
    for (const move of judge.knowsChances ? kinds : []) {
      this.#estimates.set(kindOf(move, position), chanceOfMove(judge, position, move, this.deals, evaluations));
    }

    // The policy has seen far more games than these few. It keeps the last word on suits, sets and calls, so that one
    // hint never goes against the hint before it. So it does in an endgame, and where it may draw by choice, both of
    // which the simple player in the other seats misplays.
    const isMisplayed = (!rules.reshuffle && position.table.stockSize <= ENDGAME) || judge.mayDrawByChoice(position);
    const beatsIt = (move) =>
      hasTurn &&
      !isMisplayed &&
      scores[move[0]] > ILLEGAL && // it overrates a draw that it would never make
      this.#lead(move, usual) > TRUST + this.#noise(move, usual) &&
      this.areAlike(move, completedByPolicy(judge, position, move[0]));
    this.best = bestOf([usual, ...kinds.filter(beatsIt)], (move) => this.#lead(move, usual));
    const others = moves.filter((move) => move !== this.best);
    const order = (a, b) => (judge.knowsChances ? this.lossOf(a) - this.lossOf(b) : scores[b[0]] - scores[a[0]]);
    this.moves = [this.best, ...others.sort(order)];
  }

  areAlike(move, other) {
    return kindOf(move, this.position) === kindOf(other, this.position);
  }

  /** A move that looks better than the best has not beaten it clearly, and counts as its equal. */
  lossOf(move) {
    return Math.max(this.#lead(this.best, move), 0);
  }

  entry(move) {
    const best = this.#estimate(this.best);
    return {
      move: this.position.spellings.get(move[0]),
      naming: ACTION_NAMES[namingIn(move)] ?? null,
      ...(startsASet(this.rules, move[0]) && { rest: move.slice(1).map((action) => ACTION_NAMES[action]) }),
      name: moveName(move, this.rules.deck),
      winChance: best ? Math.min(this.#estimate(move).chance, best.chance) : null,
      loss: best ? this.lossOf(move) : null,
    };
  }

  /** Why the best move is put ahead of this one. The sentences are in configs/words/reasons.yaml. */
  against(other) {
    const { best, position, rules, names } = this;
    const prospects = this.#estimates.size ? [best, other].map((move) => this.#estimate(move)) : null;
    const facts = factsFor(position, best, other, this.deals, prospects).slice(0, MOST_FACTS);
    const isClose = this.#estimates.size > 0 && this.lossOf(other) < Math.max(this.#noise(best, other), LEAST_LEAD);
    const reason = speaker(REASON_PHRASES, rules.deck)("{reason}", {
      best: moveName(best, rules.deck),
      other: moveName(other, rules.deck),
      is_close: isClose,
      facts: facts.map((fact, place) => ({ ...fact, also: place > 0, seat_name: names[fact.seat] })),
    });
    return { reason, facts, tooCloseToCall: isClose };
  }

  #estimate(move) {
    return this.#estimates.get(kindOf(move, this.position));
  }

  #lead(move, other) {
    return this.#estimates.size && this.#estimate(move).chance - this.#estimate(other).chance;
  }

  #noise(move, other) {
    return this.#estimates.size && Math.hypot(this.#estimate(move).error, this.#estimate(other).error);
  }
}
