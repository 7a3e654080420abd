// A whole game with its hidden cards and scores, for a site that has no table of its own. The bot never uses it.

import { cardsOf, codeOf } from "./cards.mjs";
import { Stream } from "./chance.mjs";
import { ACTION_NAMES, DEALER_STREAM, JOKER, RECORD_VERSION, SUITS, VIEW_VERSION } from "./constants.mjs";
import { quote, readWhole } from "./fields.mjs";
import { legalActions } from "./legal.mjs";
import { pointsOf, readRules } from "./rules.mjs";
import { Table } from "./table.mjs";
import { sum } from "./arithmetic.mjs";

const seatsWith = (totals, best) => [...totals.keys()].filter((seat) => totals[seat] === best);

export class Game {
  handNumber = 0;
  result = null; // how the hand ended, until the next is dealt
  winners = []; // empty until the game is done
  #source;
  #rules;
  #firstDeal;
  #moves = [];
  // Of the hand in play
  #dealer;
  #starter;
  #stream;
  #stock;
  #hands;
  #drawn;
  #draws;
  #table;
  #events;

  constructor(rules = "classic", seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)) {
    this.#rules = readRules(rules);
    this.#source = structuredClone(rules);
    this.seed = readWhole(seed, "seed", 0, Number.MAX_SAFE_INTEGER);
    this.scores = Array(this.#rules.players).fill(0);
    this.#dealer = new Stream(this.seed, DEALER_STREAM).below(this.#rules.players);
    this.#deal();
  }

  get player() {
    return this.#table.player;
  }

  get direction() {
    return this.#table.direction;
  }

  get penalty() {
    return this.#table.penalty;
  }

  get done() {
    return this.winners.length > 0;
  }

  legalMoves() {
    return legalActions(this.#table, this.#hands[this.player], this.#drawn).map((action) => ACTION_NAMES[action]);
  }

  /** Make a move, by name or by number, and return its public events. */
  apply(move) {
    const name = typeof move === "number" ? ACTION_NAMES[move] : move;
    const legal = this.legalMoves();
    if (!legal.includes(name)) throw new Error(`${quote(move)} is not legal; legal: ${legal.join(", ") || "nothing"}`);
    const action = ACTION_NAMES.indexOf(name);
    const hand = this.#hands[this.player];
    if (action <= JOKER) hand.splice(hand.indexOf(action), 1);

    const events = this.#table.move(action);
    for (const { seat, cards = 0 } of events)
      for (let taken = 0; taken < cards; taken++) this.#draws[seat].push((this.#drawn = this.#take(seat)));
    if (!this.#table.draws) this.#drawn = null;
    this.#moves.push(name);
    this.#events.push(...events);
    if (this.#table.ending) this.#score();
    return structuredClone(events);
  }

  nextHand() {
    if (!this.result || this.done) throw new Error(this.done ? "the game is over" : "this hand is not over");
    this.handNumber += 1;
    this.#dealer = (this.#dealer + 1) % this.#rules.players;
    this.#deal();
  }

  /** What `seat` may know, as `bot.choose` takes it. */
  view(seat = this.player) {
    const table = this.#table;
    seat = readWhole(seat, "seat", 0, this.#rules.players - 1);
    return {
      version: VIEW_VERSION,
      rules: structuredClone(this.#source),
      seat,
      decision: table.decision,
      hand: this.#hands[seat].map(codeOf),
      drawn: seat === table.turn && this.#drawn !== null ? codeOf(this.#drawn) : null,
      draws: this.#draws[seat].map(codeOf),
      top: codeOf(table.top),
      suit: SUITS[table.suit],
      ...(table.penalty ? { penalty: table.penalty } : {}),
      ...(table.direction < 0 ? { direction: table.direction } : {}),
      hand_sizes: [...table.sizes],
      stock_size: table.stockSize,
      scores: [...this.scores],
      hand_number: this.handNumber,
      dealer: this.#dealer,
      starter: codeOf(this.#starter),
      events: this.#events.map((event) => ({ ...event })),
    };
  }

  /** The game so far, as `crazy-eights replay` reads it. */
  record() {
    const { seed, scores, winners } = this;
    const start = { version: RECORD_VERSION, rules: this.#source, seed, ...this.#firstDeal };
    return structuredClone({ ...start, moves: this.#moves, scores, winners });
  }

  #deal() {
    const { players, hand_size, cards, wild } = this.#rules;
    this.#stream = new Stream(this.seed, this.handNumber);
    this.#stock = this.#stream.shuffled(cards);
    this.#firstDeal ??= { dealer: this.#dealer, stock: this.#stock.map(codeOf) };
    this.#hands = this.scores.map(() => []);
    for (let dealt = 1; dealt <= players * hand_size; dealt++) this.#take((this.#dealer + dealt) % players);

    // Wild cards above the starter go back at the middle, in their order.
    const wilds = this.#stock.splice(
      0,
      this.#stock.findIndex((card) => !wild[card]),
    );
    this.#starter = this.#stock.shift();
    this.#stock.splice(Math.floor(this.#stock.length / 2), 0, ...wilds);

    this.#table = new Table(this.#rules, this.#dealer, this.#starter);
    this.#events = [];
    this.#draws = this.scores.map(() => []);
    this.#drawn = this.result = null;
  }

  #take(seat) {
    if (!this.#stock.length) this.#stock = this.#stream.shuffled(cardsOf(this.#table.recycled));
    const card = this.#stock.shift();
    this.#hands[seat] = [...this.#hands[seat], card].sort((a, b) => a - b);
    return card;
  }

  #score() {
    const { players, scoring, target } = this.#rules;
    const totals = this.#hands.map((hand) => sum(hand.map((card) => pointsOf(this.#rules, card))));
    const winners = seatsWith(totals, Math.min(...totals)); // an empty hand is the lowest
    const collected = (total, seat) => (winners.includes(seat) ? sum(totals) - players * total : 0);
    const points = scoring === "penalty" ? totals : totals.map(collected);
    this.scores = this.scores.map((score, seat) => score + points[seat]);
    this.result = { ending: this.#table.ending, hands: this.#hands.map((hand) => hand.map(codeOf)), points, winners };

    if (!target) this.winners = [...winners];
    else if (Math.max(...this.scores) >= target) {
      this.winners = seatsWith(this.scores, (scoring === "penalty" ? Math.min : Math.max)(...this.scores));
    }
  }
}
