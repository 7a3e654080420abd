// A hand as everyone sees it, and what each action does. It knows how many cards a seat holds, never which.

import { overwrite, sum } from "./arithmetic.mjs";
import { CARD_KINDS, codeOf, copiesOf, suitOf } from "./cards.mjs";
import { ACTION_NAMES, CATCH, DRAW, JOKER, NAME_SUIT, PASS, SUITS } from "./constants.mjs";
import { blankHistory, noteCardTaken, noteKept, noteNamed, notePlay, noteReshuffle, noteStuck } from "./history.mjs";
import { canDraw, hasDrawnEnough } from "./legal.mjs";
import { effectOfTurn } from "./turns.mjs";

const CAUGHT_DRAWS = 2;
const SILENT_MAU_DRAWS = 1;

export class Table {
  decision = "turn"; // turn, suit, call, catch, set or over
  ending = null; // went_out, blocked or cut_short
  direction = 1;
  penalty = 0;
  draws = 0; // in this turn
  passes = 0; // turns in a row that were only a pass
  moves = 0;
  turn = 0;
  player = 0; // who decides; not `turn` during a catch
  setCards = []; // of this turn's set that lie under the top card and have not yet taken effect, in the order of play
  faceDown = 0; // discards that nobody has named, which `pile` and `pileSize` leave out
  recycled = new Uint8Array(CARD_KINDS); // copies that the latest reshuffle took
  #events = [];

  /** `pile` has the top card first. All other cards are in the stock. */
  constructor(rules, sizes, pile) {
    this.rules = rules;
    this.sizes = [...sizes];
    this.history = sizes.map(blankHistory);
    this.stockSize = rules.cards.length - sum(sizes) - pile.length;
    this.top = pile[0];
    this.suit = suitOf(this.top) % SUITS.length; // a joker has none
    this.pile = copiesOf(pile);
    this.pileSize = pile.length;
  }

  static dealt(rules, dealer, starter) {
    const table = new Table(rules, Array(rules.players).fill(rules.hand_size), [starter]);
    table.turn = dealer;
    if (rules.starter === "acts") table.#takeEffect();
    else table.#endTurn();
    return table;
  }

  clone() {
    const [sizes, pile, history] = [[...this.sizes], this.pile.slice(), this.history.map((row) => row.slice())];
    return Object.assign(new Table(this.rules, [], [this.top]), this, {
      sizes,
      pile,
      history,
      setCards: [...this.setCards],
    });
  }

  /** `clone`, into a table of the same hand, without making any array. */
  copyFrom(other) {
    this.decision = other.decision;
    this.ending = other.ending;
    this.direction = other.direction;
    this.penalty = other.penalty;
    this.draws = other.draws;
    this.passes = other.passes;
    this.moves = other.moves;
    this.turn = other.turn;
    this.player = other.player;
    this.faceDown = other.faceDown;
    this.recycled = other.recycled;
    this.stockSize = other.stockSize;
    this.top = other.top;
    this.suit = other.suit;
    this.pileSize = other.pileSize;
    this.pile.set(other.pile);
    overwrite(this.sizes, other.sizes);
    overwrite(this.setCards, other.setCards);
    for (let seat = 0; seat < this.sizes.length; seat++) this.history[seat].set(other.history[seat]);
  }

  /** A copy that knows nothing from earlier moves. */
  withoutEvidence() {
    return Object.assign(this.clone(), { history: this.sizes.map(blankHistory), recycled: new Uint8Array(CARD_KINDS) });
  }

  seatAfter(seat) {
    return (seat + this.direction + this.rules.players) % this.rules.players;
  }

  /** Apply an action that the caller knows to be legal, and return its events as a view lists them. */
  move(action) {
    this.#events = [];
    this.moves += 1;
    if (action > DRAW) this.#events.push({ seat: this.player, type: ACTION_NAMES[action] });

    if (action <= JOKER) this.#playCard(action);
    else if (action === DRAW) this.#draw();
    else if (this.decision === "turn") this.#pass();
    else if (this.decision === "suit") this.#nameSuit(action - NAME_SUIT);
    else if (this.decision === "set") this.#afterTheCards();
    else if (this.decision === "call") this.#callOrKeepSilent(action);
    else this.#catchOrLetGo(action);

    if (!this.ending && this.moves >= this.rules.max_moves) this.#endHand("cut_short");
    if (!this.ending && this.passes >= this.rules.players) this.#endHand("blocked");
    return this.#events;
  }

  #playCard(card) {
    this.#events.push({ seat: this.turn, type: "play", card: codeOf(card) });
    notePlay(this, card);
    if (this.decision === "set") this.setCards.push(this.top);
    this.top = card;
    this.pile[card] += 1;
    this.pileSize += 1;
    if (card !== JOKER) this.suit = suitOf(card);
    this.passes = this.draws = 0;
    this.sizes[this.turn] -= 1;
    if (this.rules.sets && this.sizes[this.turn] && !this.rules.wild[card]) this.decision = "set";
    else this.#afterTheCards();
  }

  #afterTheCards() {
    const left = this.sizes[this.turn];
    const rule = this.rules.last_card;
    if ((rule === "catch" && left === 1) || (rule === "mau" && left <= 1)) this.decision = "call";
    else this.#afterTheCall();
  }

  #callOrKeepSilent(action) {
    if (action === PASS && this.rules.last_card === "catch") {
      this.decision = "catch";
      this.player = this.seatAfter(this.turn);
      return;
    }
    if (action === PASS) this.takeCards("penalty", SILENT_MAU_DRAWS);
    this.#afterTheCall();
  }

  #catchOrLetGo(action) {
    if (action === CATCH) this.takeCards("penalty", CAUGHT_DRAWS);
    this.player = action === CATCH ? this.turn : this.seatAfter(this.player);
    if (this.rules.teams && this.player !== this.turn) this.player = this.seatAfter(this.player); // past a partner
    if (this.player === this.turn) this.#afterTheCall();
  }

  #afterTheCall() {
    if (this.sizes[this.turn] === 0) this.#endHand("went_out");
    else if (this.rules.wild[this.top]) this.decision = "suit";
    else this.#takeEffect();
  }

  #nameSuit(suit) {
    this.#events.push({ seat: this.turn, type: "suit", suit: SUITS[suit] });
    this.suit = suit;
    noteNamed(this);
    this.#takeEffect();
  }

  #takeEffect() {
    const { direction, skips, penalty } = effectOfTurn(this);
    [this.direction, this.penalty, this.setCards] = [direction, penalty, []];
    for (let skipped = 0; skipped < skips; skipped++) this.turn = this.seatAfter(this.turn);
    this.#endTurn();
  }

  #draw() {
    this.passes = 0;
    if (this.penalty) {
      this.takeCards("draw", this.penalty);
      this.penalty = 0;
      if (this.rules.penalty_ends_turn) this.#endTurn();
    } else {
      noteStuck(this);
      this.takeCards("draw", 1);
      this.draws += 1;
      if (this.rules.drawn_card === "ends_turn") this.#endTurn();
    }
  }

  #pass() {
    if (hasDrawnEnough(this) && this.rules.drawn_card !== "must_play") noteKept(this);
    else noteStuck(this, hasDrawnEnough(this));
    if (this.draws === 0) this.passes += 1;
    this.#endTurn();
  }

  #endTurn() {
    this.player = this.turn = this.seatAfter(this.turn);
    this.decision = "turn";
    this.draws = 0;
  }

  #endHand(ending) {
    this.decision = "over";
    this.ending = ending;
  }

  /** Cards that cannot be drawn are forgiven. */
  takeCards(type, wanted, seat = this.turn) {
    let cards = 0;
    for (; cards < wanted && canDraw(this); cards++) {
      if (this.stockSize === 0) this.reshuffle();
      this.stockSize -= 1;
      this.sizes[seat] += 1;
      noteCardTaken(this, seat);
    }
    if (cards || type === "draw") this.#events.push({ seat, type, cards });
  }

  reshuffle() {
    this.#events.push({ type: "reshuffle" });
    // With discards face down, `recycled` would give them away, so nobody is told what goes back.
    if (!this.faceDown) {
      this.recycled = this.pile;
      this.recycled[this.top] -= 1;
      noteReshuffle(this);
    }
    this.stockSize = this.pileSize - 1 + this.faceDown;
    this.pile = copiesOf([this.top]);
    this.pileSize = 1;
    this.faceDown = 0;
  }
}
