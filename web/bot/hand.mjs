// A hand in play with its hidden cards: a real one in a `Game`, or a determinization in an analysis.

import { ascending } from "./arithmetic.mjs";
import { cardsOf, copiesOf } from "./cards.mjs";
import { JOKER } from "./constants.mjs";
import { legalActions } from "./legal.mjs";
import { cannotStart } from "./rules.mjs";
import { scoreHand } from "./scoring.mjs";
import { Table } from "./table.mjs";

export class Hand {
  /** `hands` are sorted, `stock` has its top card first, and `shuffled` makes a new stock of sorted cards. */
  constructor(table, hands, stock, shuffled, drawn = null) {
    this.table = table;
    this.hands = hands;
    this.stock = stock;
    this.shuffled = shuffled;
    this.drawn = drawn;
    this.draws = hands.map(() => []); // the cards that each seat has taken since
  }

  static dealt(rules, dealer, deck, shuffled) {
    const { players, hand_size } = rules;
    const hands = Array.from({ length: players }, () => []);
    const stock = [...deck];
    for (let dealt = 1; dealt <= players * hand_size; dealt++) hands[(dealer + dealt) % players].push(stock.shift());

    // The cards above the starter, which are usually wild, go back at the middle, in their order.
    const starterDepth = stock.findIndex((card) => !cannotStart(rules, card));
    const returned = stock.splice(0, starterDepth);
    const table = Table.dealt(rules, dealer, stock.shift());
    stock.splice(Math.floor(stock.length / 2), 0, ...returned);
    for (const hand of hands) hand.sort(ascending);
    return new Hand(table, hands, stock, shuffled);
  }

  legal() {
    return legalActions(this.table, this.hands[this.table.player], this.drawn);
  }

  /** Apply an action that the caller knows to be legal, and return its events. */
  apply(action) {
    const hand = this.hands[this.table.player];
    if (action <= JOKER) hand.splice(hand.indexOf(action), 1);
    const events = this.table.move(action);
    for (const { seat, cards = 0 } of events) for (let taken = 0; taken < cards; taken++) this.#take(seat);
    if (!this.table.draws) this.drawn = null;
    return events;
  }

  /** Once it is over. */
  scored(before) {
    return scoreHand(this.table, this.hands, before);
  }

  #take(seat) {
    if (!this.stock.length) {
      // With the stock empty, the discards are all that nobody holds.
      const placed = copiesOf([this.table.top, ...this.hands.flat()]);
      this.stock = this.shuffled(cardsOf(this.table.rules.copies.map((copies, card) => copies - placed[card])));
    }
    this.drawn = this.stock.shift();
    this.draws[seat].push(this.drawn);
    this.hands[seat].push(this.drawn);
    this.hands[seat].sort(ascending);
  }
}
