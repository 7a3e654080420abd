// Exact play where both hands are known: two players, no reshuffle and an empty stock.
// agents/search/endgame.py is the original.

import { cardsOf, copiesOf } from "../cards.mjs";
import { DRAW, LARGEST_TABLE, MOST_CARDS, WON } from "../constants.mjs";
import { Hand } from "../hand.mjs";
import { makeWhole } from "../moves.mjs";
import { OverBudget, Walk } from "./alpha_beta.mjs";

export const isEndgame = ({ table }) =>
  table.sizes.length === 2 && !table.rules.reshuffle && !table.stockSize && !table.faceDown;

/** The cards in the other hands, in the stock and face down. */
export function unseenCards({ table, hand }) {
  const held = copiesOf(hand);
  return cardsOf(table.rules.copies.map((copies, card) => copies - held[card] - table.pile[card]));
}

/** What a generator returns, or null if the solver's nodes run out first. */
export function* withinBudget(work) {
  try {
    return yield* work;
  } catch (error) {
    if (error instanceof OverBudget) return null;
    throw error;
  }
}

/** A value is for the position's seat: `WON`, 0 or `-WON` if the game ends, and else the lead in the hand's points. */
export class Solver {
  constructor(position, budget) {
    const { table, seat, hand, drawn, scores } = position;
    const hands = [0, 1].map((each) => (each === seat ? [...hand] : unseenCards(position)));
    const nodes = table.sizes[0] + table.sizes[1] <= MOST_CARDS ? budget : Math.floor(budget / 100) + 1;
    [this.root, this.sign] = [new Hand(table.clone(), hands, [], null, drawn), 1 - 2 * seat];
    this.walk = new Walk(table.rules, scores, nodes, Math.min(2 ** Math.floor(Math.log2(nodes)), LARGEST_TABLE));
  }

  /** By MTD(f). It first asks who wins, which is all there is to know in a game of one hand. */
  *value(hand) {
    let [lower, upper, guess] = [-WON, WON, 1];
    while (lower < upper) {
      const threshold = Math.max(guess, lower + 1);
      guess = yield* this.walk.bound(hand, threshold);
      [lower, upper] = guess >= threshold ? [guess, upper] : [lower, guess];
    }
    return this.sign * lower + 0;
  }

  /** Whether the player's action keeps the `value` that the hand has. */
  *keeps(hand, action, value) {
    const [firstSeats, { player }, after] = [this.sign * value, hand.table, hand.clone()];
    if (firstSeats === (player ? WON : -WON)) return true;
    after.apply(action);
    const found = yield* this.walk.bound(after, firstSeats + player);
    return player ? found <= firstSeats : found >= firstSeats;
  }

  /** One that keeps the value. The proof of that value has usually left one in the transposition table. */
  *bestAction(hand) {
    const [value, actions, left] = [yield* this.value(hand), hand.legal().reverse(), this.walk.nodes];
    let known;
    this.walk.nodes = 0;
    for (const action of actions)
      if (known === undefined && (yield* withinBudget(this.keeps(hand, action, value)))) known = action;
    this.walk.nodes = left;
    for (const action of actions) if (known === undefined && (yield* this.keeps(hand, action, value))) known = action;
    return known;
  }

  /** Best play after a move at the root: its `value`, its `actions` but calls and the ends of sets, and its `end`. */
  *line(move) {
    const [end, actions] = [this.root.clone(), []];
    makeWhole(move, end.table, (action) => end.apply(action));
    const value = yield* this.value(end);
    while (!end.table.ending) {
      const action = yield* this.bestAction(end);
      if (action < DRAW || end.table.decision === "turn") actions.push(action);
      end.apply(action);
    }
    return { value, actions, end, endsGame: end.scored(this.walk.scores).gameWinners.length > 0 };
  }
}
