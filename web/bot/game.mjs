// A whole game with its hidden cards and scores, for a site that has no table of its own, and its record.

import { codeOf, copiesOf } from "./cards.mjs";
import { ACTION_NAMES, DEALER_STREAM, MAX_CARDS, MAX_RECORD_MOVES } from "./constants.mjs";
import { LEVELS, RECORD_VERSION, USUAL_RECORD_VERSION } from "./constants.mjs";
import { expected, findAction, findCardAndSuit, parsed, quote, readCard } from "./fields.mjs";
import { readChoice, readList, readObject, readSeat, readVersion, refuse } from "./fields.mjs";
import { Hand } from "./hand.mjs";
import { legalActions } from "./legal.mjs";
import { shuffled, Stream } from "./rng.mjs";
import { readRules } from "./rules.mjs";
import { copied, viewOf } from "./view.mjs";

const RECORD_FIELDS = ["version", "rules", "seed", "dealer", "stock", "moves", "scores", "winners", "names", "levels"];
const LARGEST_SEED = 2n ** 63n - 1n;

// Private fields throw behind a Proxy, such as Vue's, so the state lies in a function under this key. No proxy
// reaches into a function, and a new one after each change tells whoever watches the game.
const STATE = Symbol("state");

export class Game {
  handNumber = 0;
  result = null; // how the hand ended, until the next is dealt
  winners = []; // empty until the game is done

  constructor(rules = "classic", seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)) {
    const read = readRules(rules);
    this.seed = readSeed(seed);
    this.scores = Array(read.players).fill(0);
    const dealer = new Stream(this.seed, DEALER_STREAM).below(read.players);
    dealFirst(this, { source: copied(rules), rules: read, moves: [] }, dealer, []);
  }

  /** The game after the record's last move. If that ended a hand, the next is not dealt yet. */
  static fromRecord(record) {
    let last;
    for (last of replayed(record, this));
    return last.game;
  }

  get player() {
    return this[STATE]().hand.table.player;
  }

  get decision() {
    return this[STATE]().hand.table.decision;
  }

  get direction() {
    return this[STATE]().hand.table.direction;
  }

  get penalty() {
    return this[STATE]().hand.table.penalty;
  }

  get done() {
    return this.winners.length > 0;
  }

  legalMoves() {
    const { hand } = this[STATE]();
    return hand.legal().map((action) => ACTION_NAMES[action]);
  }

  /** Make a move, by name or by number, and return its public events. A wild card may come with its suit. */
  apply(move) {
    const actions = findCardAndSuit(move);
    if (actions) return applyCardAndSuit(this, actions);
    const name = ACTION_NAMES[findAction(move)];
    const legal = this.legalMoves();
    if (!legal.includes(name)) throw new Error(`${quote(move)} is not legal; legal: ${legal.join(", ") || "nothing"}`);
    const state = this[STATE]();
    const { hand } = state;
    const events = hand.apply(ACTION_NAMES.indexOf(name));
    state.moves.push(name);
    state.events.push(...events);
    if (hand.table.ending) {
      const { points, winners, scores, gameWinners } = hand.scored(this.scores);
      const hands = hand.hands.map((cards) => cards.map(codeOf));
      const result = { ending: hand.table.ending, hands, points, winners };
      Object.assign(this, { scores, result, winners: gameWinners });
    }
    this[STATE] = () => state;
    return copied(events);
  }

  nextHand() {
    if (!this.result || this.done) throw new Error(this.done ? "the game is over" : "this hand is not over");
    const state = this[STATE]();
    this.handNumber += 1;
    dealHand(this, state, (state.dealer + 1) % state.rules.players, []);
  }

  /** What `seat` may know, as `bot.choose` takes it. */
  view(seat = this.player) {
    const { rules, hand, ...deal } = this[STATE]();
    seat = readSeat(seat, "seat", rules);
    const own = { hand: hand.hands[seat], drawn: hand.drawn, draws: hand.draws[seat] };
    return viewOf({ ...deal, ...own, table: hand.table, seat, scores: this.scores, handNumber: this.handNumber });
  }

  /** The game so far, as `fromRecord` and `crazy-eights replay` read it. */
  record() {
    const { source, firstDeal, moves } = this[STATE]();
    const { seed, scores, winners } = this;
    return copied({ version: USUAL_RECORD_VERSION, rules: source, seed, ...firstDeal, moves, scores, winners });
  }
}

/** Yields `{game, place, moves}` before each move of a record, and once after the last. It is one game throughout. */
export function* replayed(record, Kind = Game) {
  const given = readRecord(record);
  const { moves } = given;
  const game = new Kind(given.rules, given.seed);
  dealFirst(game, game[STATE](), given.dealer, given.stock);
  for (const [place, action] of moves.entries()) {
    if (game.result && !game.done) game.nextHand();
    const name = ACTION_NAMES[action];
    if (!game.legalMoves().includes(name)) refuse(`record.moves.${place}`, `${name} is not legal there`);
    yield { game, place, moves };
    game.apply(action);
  }
  for (const field of ["scores", "winners"]) {
    if (given[field] != null && `${given[field]}` !== `${game[field]}`) {
      refuse(`record.${field}`, `the moves lead to [${game[field]}]`);
    }
  }
  yield { game, place: moves.length, moves };
}

function applyCardAndSuit(game, [card, naming]) {
  if (game.legalMoves().includes(codeOf(card))) {
    const trial = game[STATE]().hand.table.clone(); // so that an illegal move changes nothing
    trial.move(card);
    if (trial.decision !== "suit" || !legalActions(trial).includes(naming)) {
      throw new Error(`${ACTION_NAMES[naming]} cannot be named straight after ${codeOf(card)} here`);
    }
  }
  return [...game.apply(codeOf(card)), ...game.apply(naming)];
}

function dealFirst(game, state, dealer, onTop) {
  state.firstDeal = { dealer, stock: dealHand(game, state, dealer, onTop).map(codeOf) };
}

/** Returns the deck before the deal. The cards `onTop` lie on the rest of the shuffled ones. */
function dealHand(game, state, dealer, onTop) {
  const stream = new Stream(game.seed, game.handNumber);
  const newStock = (cards) => shuffled(cards, stream).reverse(); // Python keeps the top card last
  const rest = newStock(state.rules.cards);
  for (const card of onTop) rest.splice(rest.indexOf(card), 1);
  const deck = [...onTop, ...rest];
  const hand = Hand.dealt(state.rules, dealer, deck, newStock);
  Object.assign(state, { hand, dealer, starter: hand.table.top, events: [] });
  game.result = null;
  game[STATE] = () => state;
  return deck;
}

/** A number, or its digits as text where a number would lose the last of them. */
function readSeed(value) {
  const isExact = typeof value === "number" ? Number.isSafeInteger(value) : ["string", "bigint"].includes(typeof value);
  if (!isExact || !/^\s*\d{1,30}\s*$/.test(value) || BigInt(value) > LARGEST_SEED) {
    expected("seed", `a whole number from 0 to ${LARGEST_SEED}, as text if it is above 2^53`, value);
  }
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(BigInt(value));
}

/** From a `Game` or from Python. */
export function readRecord(record) {
  const exact = typeof record === "string" ? record.replace(/("seed"\s*:\s*)(\d+)(?=\s*[,}])/i, '$1"$2"') : record;
  const data = parsed(exact, "record");
  if (data?.version !== undefined) readVersion(data.version, "record.version", RECORD_VERSION);
  const given = readObject(data, "record", RECORD_FIELDS);
  readVersion(given.version, "record.version", RECORD_VERSION);
  const rules = readRules(given.rules);
  const stock = readList(given.stock, "record.stock", MAX_CARDS, readCard);
  if (copiesOf(stock).some((copies, card) => copies > rules.copies[card])) {
    refuse("record.stock", "has a card more often than the deck does");
  }
  const readMove = (move, field) => findAction(move) ?? expected(field, "a move", move);
  const moves = readList(given.moves, "record.moves", MAX_RECORD_MOVES, readMove);
  const bySeat = (field, read) => {
    const items = given[field] == null ? [] : readList(given[field], `record.${field}`, rules.players, read);
    return items.length % rules.players
      ? refuse(`record.${field}`, `needs one for each of ${rules.players} seats`)
      : items;
  };
  given.names = bySeat("names", (name, field) => (typeof name === "string" && name) || expected(field, "a name", name));
  given.levels = bySeat("levels", (level, field) => level && readChoice(level, field, LEVELS));
  return { ...given, seed: readSeed(given.seed), dealer: readSeat(given.dealer, "record.dealer", rules), stock, moves };
}
