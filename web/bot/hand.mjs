// A hand in play with its hidden cards: a real one in a `Game`, or a determinization in an analysis.

import { ascending, overwrite } from "./arithmetic.mjs";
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

  clone() {
    const hands = this.hands.map((cards) => [...cards]);
    return new Hand(this.table.clone(), hands, [...this.stock], this.shuffled, this.drawn);
  }

  /** `clone`, into another state of the same hand. It leaves out the `draws`, as `clone` does. */
  copyFrom(other) {
    this.table.copyFrom(other.table);
    for (let seat = 0; seat < this.hands.length; seat++) overwrite(this.hands[seat], other.hands[seat]);
    overwrite(this.stock, other.stock);
    this.drawn = other.drawn;
  }

  legal() {
    return legalActions(this.table, this.hands[this.table.player], this.drawn);
  }

  /** Apply an action that the caller knows to be legal, and return its events. */
  apply(action) {
    const hand = this.hands[this.table.player];
    if (action <= JOKER) remove(hand, action);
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
    insert(this.hands[seat], this.drawn);
  }
}

// `splice` and `sort` would take as long as all the rest of a move.

function remove(cards, card) {
  const found = cards.indexOf(card);
  if (found < 0) return; // a site may offer a card that its view lacks
  for (let place = found + 1; place < cards.length; place++) cards[place - 1] = cards[place];
  cards.pop();
}

function insert(cards, card) {
  let place = cards.push(card) - 1;
  for (; place && cards[place - 1] > card; place--) cards[place] = cards[place - 1];
  cards[place] = card;
}
