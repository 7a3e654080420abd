// Alpha-beta with a null window and a transposition table, for a hand of two players that has no chance left.
// It walks the engine. A value is seat 0's. agents/search/alpha_beta.py is the original.

import { bestOf, range } from "../arithmetic.mjs";
import { CARDS, rankOf, suitOf } from "../cards.mjs";
import { ACTIONS_A_CARD, DECISIONS, DRAW, JOKER, NAME_SUIT, WILD_REPLIES, WON } from "../constants.mjs";
import { answers, matches } from "../legal.mjs";
import { FastStream } from "../rng.mjs";
import { pointsOf } from "../rules.mjs";
import { effectOfTurn, seatsSkipped } from "../turns.mjs";

export class OverBudget extends Error {}

const NODES_TOGETHER = 4096; // between pauses
const [LOW, HIGH, LOWER, UPPER, ENTRY] = range(5); // the words of a transposition; the first two are its key

// A key is two sums of random words, one for each thing that is true of the position.
const stream = new FastStream(1);
const wordsFor = (count) => Int32Array.from({ length: 2 * count }, () => stream.below(2 ** 32));
const [HELD, FITS, ANSWERS] = [
  [wordsFor(CARDS.length), wordsFor(CARDS.length)],
  wordsFor(CARDS.length),
  wordsFor(CARDS.length),
];

export class Walk {
  #frames = []; // by depth

  constructor(rules, scores, nodes, entries) {
    Object.assign(this, { rules, scores, nodes, bounds: new Int32Array(ENTRY * entries), mask: entries - 1 });
    // A wild card's suit makes no difference.
    const kinds = CARDS.map((c) =>
      rules.wild[c] ? JSON.stringify([rankOf(c), rules.effect[c], pointsOf(rules, c)]) : c,
    );
    this.twins = kinds.map((kind) => kinds.indexOf(kind));
  }

  /** A lower bound on a hand's value if that reaches `threshold`, and else an upper one. */
  *bound(root, threshold) {
    let [depth, value] = [0, this.#enter(0, root, null, threshold)];
    for (;;) {
      if (value !== null) {
        if (!depth) return value;
        const frame = this.#frames[--depth];
        const isMaximizing = frame.hand.table.player === 0;
        frame.best = isMaximizing ? Math.max(frame.best, value) : Math.min(frame.best, value);
        if (value >= threshold === isMaximizing || !frame.untried.length) {
          this.#note(frame, (value = frame.best), threshold);
          continue;
        }
      }
      if (this.nodes <= 0) throw new OverBudget();
      if (--this.nodes % NODES_TOGETHER === 0) yield;
      const { hand, untried } = this.#frames[depth];
      const action = untried.length > 1 ? bestOf(untried, (each) => -costOf(hand, each)) : untried[0];
      untried.splice(untried.indexOf(action), 1);
      value = this.#enter(++depth, hand, action, threshold);
    }
  }

  /** What is known of a hand after an action. If that is not enough, its frame is made ready. */
  #enter(depth, before, action, threshold) {
    const frame = (this.#frames[depth] ??= { hand: before.clone(), low: 0, high: 0, untried: [], best: 0 });
    const { hand } = frame;
    hand.copyFrom(before);
    if (action !== null) hand.apply(action);
    if (hand.table.ending) return worthOf(hand, this.scores);
    this.#setKey(frame);
    const [{ bounds }, at] = [this, ENTRY * (frame.low & this.mask)];
    if (bounds[at + LOW] === frame.low && bounds[at + HIGH] === frame.high) {
      if (bounds[at + LOWER] >= threshold) return bounds[at + LOWER];
      if (bounds[at + UPPER] < threshold) return bounds[at + UPPER];
    }
    frame.untried = hand.legal();
    frame.best = hand.table.player ? WON : -WON;
    return null;
  }

  /** In a turn, the top card counts only by the cards that go on it, so that more positions are one. */
  #setKey(frame) {
    const [{ table, hands }, { rules, twins }] = [frame.hand, this];
    const { top, suit, penalty, decision } = table;
    const movesLeft = Math.min(rules.max_moves - table.moves, ACTIONS_A_CARD * (table.sizes[0] + table.sizes[1] + 1));
    let state =
      (((movesLeft * 8 + DECISIONS.indexOf(decision)) * 2 + table.player) * 2 + table.passes) * 2 + (table.draws > 0);
    if (decision === "turn") state = state * 256 + (penalty > 0);
    else {
      const after = effectOfTurn(table);
      state = state * 256 + 4 * top + 2 * after.skips + (after.penalty > 0);
    }
    let low = Math.imul(state, 0x9e3779b1) ^ (state >>> 11);
    let high = Math.imul(state, 0x85ebca6b);
    for (let seat = 0; seat < 2; seat++) {
      for (const card of hands[seat]) {
        const fits = decision === "turn" && matches(rules, top, suit, card);
        const isAnswer = decision === "turn" && penalty > 0 && answers(rules, top, card);
        low =
          (low + HELD[seat][2 * twins[card]] + (fits ? FITS[2 * card] : 0) + (isAnswer ? ANSWERS[2 * card] : 0)) | 0;
        high =
          (high +
            HELD[seat][2 * twins[card] + 1] +
            (fits ? FITS[2 * card + 1] : 0) +
            (isAnswer ? ANSWERS[2 * card + 1] : 0)) |
          0;
      }
    }
    frame.low = low;
    frame.high = high;
  }

  #note({ low, high }, value, threshold) {
    const [{ bounds }, at] = [this, ENTRY * (low & this.mask)];
    if (bounds[at + LOW] !== low || bounds[at + HIGH] !== high) {
      bounds[at + LOW] = low;
      bounds[at + HIGH] = high;
      bounds[at + LOWER] = -WON;
      bounds[at + UPPER] = WON;
    }
    bounds[at + (value >= threshold ? LOWER : UPPER)] = value;
  }
}

/** Of a finished hand: the game's result, or else the lead in the hand's points. */
function worthOf(hand, scores) {
  const { gameWinners, points } = hand.scored(scores);
  if (gameWinners.length) return WON * (gameWinners.includes(0) - gameWinners.includes(1));
  return hand.table.rules.scoring === "penalty" ? points[1] - points[0] : points[0] - points[1];
}

/** Lowest for the action that leaves the other seat the fewest replies, and then its own seat the most. */
function costOf({ table, hands }, action) {
  const { rules, player } = table;
  if (action >= DRAW || rules.wild[action]) return 16 * WILD_REPLIES + (action >= DRAW);
  const top = action < JOKER ? action : table.top;
  const suit = action < JOKER ? suitOf(action) : action - NAME_SUIT;
  const keepsTurn = action < JOKER && (seatsSkipped(rules, action) || rules.effect[action].draw);
  return (keepsTurn ? 0 : 16 * replies(rules, hands[1 - player], top, suit)) - replies(rules, hands[player], top, suit);
}

function replies(rules, cards, top, suit) {
  let count = 0;
  for (const card of cards) if (!rules.wild[card] && matches(rules, top, suit, card)) count++;
  return count;
}
