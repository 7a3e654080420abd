// A seat's chance of winning the game from the scores after a hand, by playing on with the points of simulated hands.
// agents/search/equity.py is the original.

import { clip, mean, range, sum } from "../arithmetic.mjs";
import { FEWEST_GROUPS, GROUPS, HANDS_ADDED_UP, SCORE_SPREAD, TRIAL_HANDS } from "../constants.mjs";
import { FastStream } from "../rng.mjs";
import { gameWinnersOf, winShare } from "../scoring.mjs";

// Fewer than in Python, so a game of more hands than these is partly judged by the lead.
const MOST_HANDS_A_GROUP = 64;
const MOST_HANDS_A_GAME = 200;

/** Seats count upwards from the one whose chance is wanted. */
export class HandPool {
  /** `pointsOf(number)` plays a hand that seat `number % players` deals. Between `alike` players it serves for all. */
  constructor(rules, pointsOf, alike, batch) {
    Object.assign(this, { rules, pointsOf, alike, batch, hands: [] });
  }

  /** To so many hands, and enough to outlast a game. */
  *fill(hands = 0) {
    const { players, target } = this.rules;
    yield* this.#play(TRIAL_HANDS);
    const usualLength = target / Math.max(mean(this.hands.slice(0, TRIAL_HANDS).flat()), 0.1);
    const handsAGroup = Math.min(Math.round(2 * usualLength) + 4 * players, MOST_HANDS_A_GROUP);
    this.groups = clip(Math.floor(this.batch / handsAGroup), FEWEST_GROUPS, GROUPS);
    this.games = Math.max(Math.round(HANDS_ADDED_UP / Math.max(usualLength, 4) / 4), 1);
    this.handsARow = this.alike ? 1 : players;
    const wanted = Math.max(hands, this.groups * handsAGroup, this.hands.length);
    this.rows = Math.ceil(wanted / this.groups / this.handsARow);
    yield* this.#play(this.rows * this.groups * this.handsARow);
  }

  /** After a hand that `dealer` dealt. Calls with the same group and seed meet the same hands. */
  chance(before, lastDealer, group, seed) {
    const [{ rules, rows, handsARow }, stream] = [this, new FastStream(seed)];
    const game = () => {
      const first = stream.below(rows);
      let [scores, dealer] = [before, lastDealer];
      for (let hand = 0; hand < MOST_HANDS_A_GAME; hand++) {
        const step = Math.floor(hand / handsARow);
        dealer = (dealer + 1) % rules.players;
        const points = this.#points(step < rows ? (first + step) % rows : stream.below(rows), group, dealer);
        scores = scores.map((score, seat) => score + points(seat));
        if (Math.max(...scores) >= rules.target) return winShare(gameWinnersOf(rules, scores), rules, 0);
      }
      return chanceByLead(rules, scores);
    };
    return mean(range(this.games).map(game));
  }

  #points(row, group, dealer) {
    const { players } = this.rules;
    const number = (row * this.groups + group) * this.handsARow + (this.alike ? 0 : dealer);
    return (seat) => this.hands[number][(seat + number - dealer + players) % players];
  }

  *#play(count) {
    while (this.hands.length < count) {
      this.hands.push(this.pointsOf(this.hands.length));
      yield;
    }
  }
}

/** A lead counts for more the nearer the target is. */
function chanceByLead({ target, scoring, sides }, scores) {
  const spread = SCORE_SPREAD * Math.sqrt(target - Math.max(...scores) + 10) * (scoring === "penalty" ? -1 : 1);
  return 1 / sum(scores.slice(0, sides).map((score) => Math.exp((score - scores[0]) / spread)));
}
