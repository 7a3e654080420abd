// Plays a view's events through the rules: as they allow them, or making way for each as a site played it.
// envs/views/replay.py is the twin.

import { codeOf, rankOf } from "./cards.mjs";
import { ACTION_NAMES, DRAW, JOKER, LARGEST_SET, MAX_CARDS, NAME_SUIT, PASS } from "./constants.mjs";
import { refuse } from "./fields.mjs";
import { noteNamed } from "./history.mjs";
import { cardsToDraw, legalActions } from "./legal.mjs";
import { NO_EFFECT } from "./rules.mjs";
import { effectOfTurn } from "./turns.mjs";

/**
 * Returns the events as the table tells them, or refuses one that the rules do not allow. The pass that ends a set just
 * happens, where the next event or the final `decision` needs it.
 */
export function followRules(table, events, decision) {
  const told = [];
  let passed = null; // the seat whose pass has just ended a set. It may have been meant for what follows
  const canMove = (seat, action) => {
    // The seat is lent just what suits its action: the card that it plays, or nothing.
    const lent = action <= JOKER && table.pile[action] < table.rules.copies[action] ? [action] : [];
    return seat === table.player && legalActions(table, lent, action).includes(action);
  };
  const endSet = () => canMove(table.decision === "set" ? table.turn : passed, PASS) && told.push(...table.move(PASS));
  for (const [place, event] of events.entries()) {
    const { seat, type, action, cards } = event;
    if (action === null) continue; // penalties and reshuffles just happen
    const endsSet = action === PASS && table.decision === "set" && seat === table.turn;
    if (!(canMove(seat, action) || (endSet() && canMove(seat, action)))) {
      const move = `${type.replace("suit", "name")} ${action < DRAW ? ACTION_NAMES[action] : "here"}`;
      const state = `${codeOf(table.top)} is on top and seat ${table.player} has the decision '${table.decision}'`;
      refuse(`events.${place}`, `seat ${seat} cannot ${move}; ${state}`);
    }
    [event.owed, passed] = [table.penalty > 0, endsSet ? seat : null];
    told.push(...table.move(action));
    if (cards !== null && cards !== told.at(-1).cards)
      refuse(`events.${place}.cards`, `should be ${told.at(-1).cards}`);
  }
  if (table.decision !== decision) endSet();
  return told;
}

/** A table that makes way for a site's events. */
export class Replay {
  #actor = null; // who moved in the latest turn
  #owes = () => true; // whether a seat can owe the pending penalty
  #last = null; // the latest event

  constructor(table, knowsStock = true, knowsSuit = true) {
    this.table = table;
    this.rules = table.rules;
    this.knowsStock = knowsStock; // its size, and what each reshuffle put into it
    this.earlierInSet = table.setCards; // under the latest card
    this.knowsSuit = knowsSuit; // without which a move shows nothing of the seat's suits
  }

  /**
   * Gives each event its number of `cards`. Unless the seat that asks `hasTurn`, the last card has not had its effect
   * yet. An `eager` site reshuffles as soon as the stock is empty.
   */
  follow(events, hasTurn, eager = false) {
    const { table } = this;
    const waiting = hasTurn ? null : events.findLast((event) => event.type === "play");
    events.forEach((event, place) => {
      if (event.type === "reshuffle") this.#hearOfReshuffle(eager, events[place + 1]?.cards ?? 0);
      else if (this.#continuesSet(event)) {
        table.decision = "set";
        this.#play(event, event === waiting);
      } else if (!this.#answer(event)) this.#makeWay(event, event === waiting);
      this.#last = event;
      if (eager && event.cards && this.knowsStock && !table.stockSize && cardsToDraw(table)) table.reshuffle();
    });
    this.#finishPlay();
    table.moves = events.filter((event) => event.action !== null).length;
    return this;
  }

  letStarterAct() {
    if (this.rules.starter === "acts") this.table.decision = "suit";
    this.#finishPlay();
    return this;
  }

  owedBy(seat) {
    return this.#owes(seat) ? this.table.penalty : 0;
  }

  /** The order of the seats shows a reverse that no event did, such as a starter's. */
  turnTo(seat) {
    const [{ table }, actor, { players, effect }] = [this, this.#actor, this.rules];
    if (actor !== null && actor !== seat) {
      const reaches = (sign) => (actor + sign * (table.turn - actor || table.direction) + players) % players === seat;
      if (reaches(-1) && !reaches(1) && effect.some((each) => each.reverse)) table.direction *= -1;
      table.draws = 0;
    }
    table.player = table.turn = this.#actor = seat;
  }

  /** The events decide, since the table's sizes may be only a guess. */
  #continuesSet({ type, seat, card }) {
    const [{ rules, table }, last] = [this, this.#last];
    if (!rules.sets || type !== "play" || last?.type !== "play" || rules.wild[card]) return false;
    return last.seat === seat && rankOf(last.card) === rankOf(card) && table.setCards.length < LARGEST_SET - 1;
  }

  /** Whether it answers what the rules ask after a play, such as a call. A pass counts whoever makes it. */
  #answer({ type, seat, action }) {
    const { table } = this;
    if (table.decision === "set" && (type !== "pass" || seat !== table.turn)) this.#move(PASS); // seldom logged
    if (table.decision === "turn" || !legalActions(table, [], null).includes(action)) return false;
    if (action !== PASS && seat !== table.player) return false;
    // With nothing to draw, the rules forgive the penalty for not calling. The events say what it was.
    const { stockSize, pileSize } = table;
    [table.stockSize, table.pileSize] = [0, 1];
    this.#move(action);
    [table.stockSize, table.pileSize] = [stockSize, pileSize];
    this.knowsSuit ||= type === "suit";
    return true;
  }

  #makeWay(event, isWaiting) {
    const [{ table }, { type, seat }] = [this, event];
    if (type === "penalty" && !this.#isOwedAndKeepsTurn(seat)) return this.#take(seat, (event.cards ??= 1));
    this.#finishPlay();
    if ((type === "play" || type === "pass") && this.#last?.type === "draw" && this.#last.seat === seat) {
      if (type === "pass" && this.rules.drawn_card === "ends_turn" && !this.#last.owed) return; // the turn has ended
      if (!this.rules.penalty_ends_turn) table.penalty = 0; // any rest of it was forgiven
    }
    if (type === "suit") {
      [table.player, table.suit, this.knowsSuit] = [seat, event.suit, true];
      noteNamed(table);
    } else if (type !== "call" && type !== "catch") this.turnTo(seat);
    if (type === "play") this.#play(event, isWaiting);
    else if (type === "draw" || type === "penalty") this.#draw(event);
    else if (type === "pass") this.#pass();
  }

  /** Whether the seat's `penalty` event is the pending one, which it must not owe again as its turn goes on. */
  #isOwedAndKeepsTurn(seat) {
    if (this.rules.penalty_ends_turn || seat === this.#actor) return false;
    this.#finishPlay();
    return this.owedBy(seat) > 0;
  }

  /** Gives the top card its effect, where the events skip what comes before that or go on after a last card. */
  #finishPlay() {
    if (this.table.decision === "turn") return;
    this.table.decision = "suit";
    this.#move(NAME_SUIT + this.table.suit, false);
  }

  #play({ seat, card }, isWaiting) {
    const { table, rules } = this;
    const { stacks, cancels, again } = rules.effect[card];
    if (table.decision !== "set") table.penalty = stacks || cancels ? this.owedBy(seat) : 0;
    table.draws += !this.knowsSuit; // a card that is played after a draw shows no preference
    table.sizes[seat] ||= 1;
    if (isWaiting) table.rules = { ...rules, effect: rules.effect.map(() => NO_EFFECT) };
    this.#move(card);
    [this.earlierInSet, this.knowsSuit] = [[...table.setCards], !rules.wild[card]];
    const comesBack = (again || table.setCards.length) && effectOfTurn(table).skips === rules.players - 1;
    this.#owes = (each) => isWaiting || comesBack || each !== seat;
    this.knowsStock &&= table.pileSize <= MAX_CARDS;
  }

  #draw(event) {
    const [{ table, rules }, { seat }] = [this, event];
    const owed = (table.penalty = this.owedBy(seat));
    const cards = (event.cards ??= Math.min(owed || 1, MAX_CARDS));
    // Several cards at once may be a penalty that the rules do not know of, or a part of one that they do.
    const isUsual = cards === (owed || 1) && (owed > 0 || this.knowsSuit);
    this.#take(seat, cards, isUsual);
    // Where a penalty keeps the turn, any more cards are ordinary draws.
    const draws = owed ? Math.max(cards - owed, 0) * !rules.penalty_ends_turn : 1;
    if (!isUsual) [table.passes, table.penalty, table.draws] = [0, Math.max(owed - cards, 0), table.draws + draws];
    table.draws = rules.drawn_card === "ends_turn" ? 0 : Math.min(table.draws, MAX_CARDS);
    [this.#owes, event.owed] = [(each) => each === seat, !draws];
  }

  #pass() {
    const { table, rules } = this;
    if (table.draws && (table.stockSize || rules.reshuffle)) table.draws = Infinity; // it keeps a card, as at the limit
    this.#move(PASS, this.knowsSuit);
    [table.passes, table.decision] = [Math.min(table.passes, rules.players - 1), "turn"]; // the hand is not blocked
  }

  #take(seat, cards, asADraw = false) {
    const { table } = this;
    this.knowsStock &&= cards <= cardsToDraw(table);
    if (!this.knowsStock) table.stockSize = Math.max(table.stockSize, cards);
    if (asADraw) this.#move(DRAW);
    else table.takeCards("penalty", cards, seat);
    table.sizes[seat] = Math.min(table.sizes[seat], MAX_CARDS);
  }

  #hearOfReshuffle(eager, wanted) {
    const { table } = this;
    const comesByItself = this.rules.reshuffle && (eager || table.stockSize < wanted);
    if (this.knowsStock && !table.stockSize) table.reshuffle();
    else if (!(this.knowsStock && comesByItself)) [this.knowsStock, table.pileSize] = [false, 1];
  }

  #move(action, showsCards = true) {
    const [{ table }, { player }] = [this, this.table];
    const row = showsCards ? table.history[player] : table.history[player].slice();
    [table.moves, table.ending] = [0, null]; // a site may know no limit of moves
    table.move(action);
    table.history[player] = row;
  }
}
