// Each move's chance of winning, and the reason for the best one. crazy_eights/analysis/study.py is the original.
// The work is counted and not timed, so that the same view always gives the same answer.

import { bestOf, clip, range } from "../arithmetic.mjs";
import { moveName } from "../cards.mjs";
import {
  ACTION_NAMES,
  ANALYSIS_NODES,
  DRAW,
  ILLEGAL,
  MASTER,
  PASS,
  POOL_BATCH_IF_SLOW,
  REASON_PHRASES,
} from "../constants.mjs";
import { kindOf, movesOf, namingIn, policysMove, startsASet } from "../moves.mjs";
import { speaker } from "../phrases.mjs";
import { beliefOf } from "../search/belief.mjs";
import { Search } from "../search/core.mjs";
import { isEndgame, Solver, withinBudget } from "../search/endgame.mjs";
import { Rollouts } from "../search/evaluators.mjs";
import { Tally } from "../search/tally.mjs";
import { endgameFact, factsFor } from "./facts.mjs";
import { prospectFacts } from "./prospects.mjs";

// A look stops at its `precision` for every loss, or after so many `choices` in playouts. A quick one has the evaluator
// of `master`, and a refined one that of Python's analysis. The policy's own move leads by `handicap` margins.
export const QUICK = {
  choices: 2_500,
  precision: 0,
  first: 8,
  handicap: 1,
  nodes: MASTER.nodes / 2,
  pool: POOL_BATCH_IF_SLOW,
  prospects: 48,
  isQuick: true,
};
export const REFINED = {
  choices: 400_000,
  precision: 0.027,
  first: 64,
  handicap: 0.3,
  nodes: ANALYSIS_NODES,
  pool: 512,
  prospects: 384,
};
export const BEYOND_NOISE = 1.5; // margins, which is three standard errors
const MOST_FACTS = 2;
const FEWEST = 256; // determinizations, before a margin is believed
const NEVER_ADVISED = 1e9; // as a handicap
// Of a value head, which errs most where players may draw by choice. They are part of a quick look's margins.
const VALUE_ERROR = 0.03;
const VALUE_ERROR_IF_HOARDING = 0.12;

export const stakeOf = (rules) => (rules.target ? "game" : "hand");

/** `players` are the judges by seat. A refined look yields each answer on its way, through `present`. */
export function* analysePosition(position, players, look, names, present) {
  const answers = function* (study, isLast) {
    const { best } = study;
    const rivals = study.ranked().filter((move) => !study.areAlike(move, best));
    // Another card teaches more than a draw, and either more than another suit, which will have a hint of its own.
    const interest = ([action]) => (study.areAlike([action], [best[0]]) ? 0 : action === DRAW ? 1 : 2);
    const alone = { reason: "There is no other move.", facts: [], tooCloseToCall: false };
    const why = rivals.length ? yield* study.why(bestOf(rivals, interest), names, isLast) : alone;
    const [{ loss, lossLow, lossHigh, ...top }, moves] = [
      study.entry(best),
      study.ranked().map((move) => study.entry(move)),
    ];
    return present({ ...top, chanceOf: stakeOf(position.table.rules), moves, ...why });
  };
  const quick = yield* studyOf(position, players, QUICK);
  const first = yield* answers(yield* quick.run(), true);
  if (look === QUICK || !quick.knowsChances) return first;
  yield first;
  const study = yield* studyOf(position, players, look);
  // An answer is shown once it is better than the one before.
  return yield* answers(
    yield* study.run((sofar) => (sofar.margin() < quick.margin() ? answers(sofar, false) : null)),
    true,
  );
}

/** `only` keeps it to these moves. */
export function* studyOf(position, players, look, { only = null, seed = 0 } = {}) {
  const study = new Study(position, players, look, only);
  yield* study.prepare(seed);
  return study;
}

class Study {
  lines = null; // of best play after each move that is tried, in an endgame that could be solved
  #assured; // against a lower level: whether best play makes sure of more than the playouts give
  #exact = new Tally(false);

  constructor(position, players, look, only) {
    const { table, spellings } = position;
    const judge = players[position.seat];
    const { move: usual, scores } = policysMove(judge, position);
    const lastResorts = [DRAW, PASS].filter((each) => table.decision === "turn" && spellings.has(each));
    Object.assign(this, { position, players, look, scores, rules: table.rules, knowsChances: judge.knowsChances });
    const isUsual = (move) =>
      startsASet(table.rules, move[0]) ? this.areAlike(move, usual) : `${move}` === `${usual}`;
    const listed = movesOf({ ...position, legal: [...new Set([...position.legal, ...lastResorts])] });
    this.moves = only ?? [usual, ...listed.filter((move) => !isUsual(move))];
    this.kinds = [...new Set(this.moves.map((move) => kindOf(move, position)))];
    this.tried = this.kinds.map((kind) => this.moves.find((move) => kindOf(move, position) === kind));
    this.rollouts = new Rollouts(position, players, look.pool);
    this.usesValues = Boolean(look.isQuick) && this.rollouts.hasValues;
    // A value head overrates a draw that its policy would never make.
    const isOpen = ([action]) => position.legal.includes(action) && (!this.usesValues || scores[action] > ILLEGAL);
    this.handicaps = this.tried.map((move, place) =>
      !place || only ? 0 : isOpen(move) ? look.handicap : NEVER_ADVISED,
    );
  }

  *prepare(seed) {
    const { position, tried, look, handicaps } = this;
    if (isEndgame(position) && this.knowsChances)
      this.lines = yield* withinBudget(linesAfter(position, tried, look.nodes));
    this.isExact = Boolean(this.lines) && this.rollouts.areAlike;
    const belief = yield* beliefOf(position, this.players, seed, Boolean(look.isQuick));
    const ranking = { clearlyBehind: BEYOND_NOISE, handicaps, kept: range(tried.length), isCautious: !this.usesValues };
    this.search = new Search(belief, this.#evaluate.bind(this), tried, ranking);
  }

  /** `answers` may give a generator of an answer so far. `precision` may depend on what has been found. */
  *run(answers = () => null, precision = () => this.look.precision) {
    const { search, rollouts, look } = this;
    if (!this.knowsChances) yield* search.belief.sample(FEWEST); // for the facts
    for (let count = this.knowsChances ? look.first : 0; count > 0;) {
      if (rollouts.pool && !look.isQuick) yield* rollouts.pool.fill((search.tally.determinizations + count) / 2);
      yield* search.round(count);
      const done = search.tally.determinizations;
      const needed = Math.max(done * (this.margin() / precision(this)) ** 2 || 0, FEWEST);
      const spent = rollouts.choices + done * this.tried.length; // a playout may have no choice but its first
      const affordable = (done * (look.choices - spent)) / spent;
      count =
        needed > done ? Math.floor(Math.min(Math.max(1.03 * needed - done, look.first), 3 * done, affordable)) : 0;
      count = count < look.first ? 0 : count;
      const answer = count && answers(this);
      if (answer) yield yield* answer;
    }
    return this;
  }

  *#evaluate(position, sample, moves) {
    const { rollouts, lines } = this;
    if (this.usesValues) return yield* rollouts.toValues(position, sample, moves);
    const played = yield* rollouts.toTheEnd(position, sample, moves, true);
    if (!lines) return played;
    const exact = yield* rollouts.afterHands(
      position,
      sample,
      lines.map(({ end }) => end),
    );
    this.#exact.add(range(moves.length), exact);
    if (this.isExact) return played; // which only rank the moves of equal value
    const total = ({ chances }, place) => chances.reduce((sum, row) => sum + row[place], 0);
    this.#assured ??= moves.map((_, place) => total(exact, place) >= Math.min(total(played, place), sample.length));
    const chances = played.chances.map((row, at) =>
      row.map((chance, place) => (this.#assured[place] ? exact.chances[at][place] : chance)),
    );
    return { ...played, chances };
  }

  get best() {
    const open = this.tried.filter((_, place) => this.handicaps[place] < NEVER_ADVISED);
    if (this.isExact) return open.sort((a, b) => this.#compareLines(a, b))[0];
    // A move that best play proves better needs no lead in the playouts.
    const found = this.tried[this.search.best];
    const surest = this.lines && bestOf(open, (move) => this.#line(move).value);
    const isProven = surest && this.#line(surest).value > this.#line(found).value && this.lead(surest, found).value > 0;
    return isProven ? surest : found;
  }

  /** With the best first. */
  ranked() {
    const [{ best }, byScore] = [this, (a, b) => this.scores[b[0]] - this.scores[a[0]]];
    const byLoss = (a, b) => this.lead(best, a).value - this.lead(best, b).value;
    const order = !this.knowsChances ? byScore : this.isExact ? (a, b) => this.#compareLines(a, b) : byLoss;
    return [best, ...this.moves.filter((move) => move !== best).sort(order)];
  }

  areAlike(move, other) {
    return kindOf(move, this.position) === kindOf(other, this.position);
  }

  /** `{value, margin}`, over the other move. Over none, it is the move's own chance. */
  lead(move, other) {
    const [place, rival] = [move, other].map((each) => each && this.#placeOf(each));
    const { value, margin } = (this.isExact ? this.#exact : this.search.tally).lead(place, rival);
    const error =
      !this.usesValues || place === rival ? 0 : this.rollouts.mayHoard ? VALUE_ERROR_IF_HOARDING : VALUE_ERROR;
    return { value, margin: Math.hypot(margin, error) };
  }

  /** The widest of the losses, or of a single move's chance. */
  margin() {
    const { best, tried } = this;
    return Math.max(...tried.map((move) => this.lead(best, tried.length > 1 ? move : null).margin));
  }

  /** A move that looks better than the best has not beaten it clearly, and counts as its equal. */
  entry(move) {
    const named = {
      move: this.position.spellings.get(move[0]),
      naming: ACTION_NAMES[namingIn(move)] ?? null,
      ...(startsASet(this.rules, move[0]) && { rest: move.slice(1).map((action) => ACTION_NAMES[action]) }),
      name: moveName(move, this.rules.deck),
      exact: this.isExact,
      ...(this.isExact && !this.#line(move).endsGame && { points: this.#line(move).value }),
    };
    const figures = ["winChance", "ciLow", "ciHigh", "loss", "lossLow", "lossHigh"];
    if (!this.knowsChances) return { ...named, ...Object.fromEntries(figures.map((name) => [name, null])) };
    const [chance, loss] = [this.lead(move, null), this.lead(this.best, move)];
    const top = clip(this.lead(this.best, null).value, 0, 1);
    const shown = clip(chance.value, 0, top);
    const lost = top - shown;
    return {
      ...named,
      winChance: shown,
      ciLow: clip(chance.value - chance.margin, 0, shown),
      ciHigh: clip(chance.value + chance.margin, shown, 1),
      loss: lost,
      lossLow: clip(loss.value - loss.margin, -1, lost),
      lossHigh: clip(loss.value + loss.margin, lost, 1),
    };
  }

  /** Why the best move is put ahead of this one. The sentences are in configs/words/reasons.yaml. */
  *why(other, names, looksAhead = true) {
    const { best, position, rules } = this;
    const lead = this.knowsChances ? this.lead(best, other) : { value: 0, margin: 0 };
    const isClose = this.knowsChances && lead.value <= lead.margin;
    const facts = (yield* this.#facts(other, lead, isClose, looksAhead)).slice(0, MOST_FACTS);
    const isTaken = names.some((name, seat) => seat !== position.seat && name.toLowerCase() === "you");
    const reason = speaker(REASON_PHRASES, rules.deck)("{reason}", {
      best: moveName(best, rules.deck),
      other: moveName(other, rules.deck),
      is_close: isClose && !this.isExact,
      own_name: isTaken ? names[position.seat] : null,
      facts: facts.map((fact, place) => ({ ...fact, also: place > 0, seat_name: names[fact.seat] })),
    });
    return { reason, facts, tooCloseToCall: isClose };
  }

  /** Where the playouts cannot tell the moves apart, the facts still say why the policy may prefer its own. */
  *#facts(other, lead, isClose, looksAhead) {
    const [{ best, position, lines }, { belief }] = [this, this.search];
    if (this.isExact || (lines && this.#line(best).value > this.#line(other).value)) {
      const { value, margin } = this.search.tally.lead(this.#placeOf(best), this.#placeOf(other));
      return [{ ...endgameFact(position, this.#line(best), this.#line(other)), is_safer: value > margin }];
    }
    const found = factsFor(position, best, other, belief.held, lead.value);
    if (found.length || isClose || !looksAhead || !this.knowsChances) return found;
    return yield* prospectFacts(belief, this.rollouts.judges, [best, other], lead.value, this.look.prospects);
  }

  #placeOf(move) {
    return this.kinds.indexOf(kindOf(move, this.position));
  }

  #line(move) {
    return this.lines[this.#placeOf(move)];
  }

  /** Equal values go by how often the policy goes wrong after them. */
  #compareLines(a, b) {
    const played = (move) => this.search.tally.chance(this.#placeOf(move)).value;
    return this.#line(b).value - this.#line(a).value || played(b) - played(a);
  }
}

function* linesAfter(position, moves, nodes) {
  const [solver, lines] = [new Solver(position, nodes), []];
  for (const move of moves) lines.push(yield* solver.line(move));
  return lines;
}
