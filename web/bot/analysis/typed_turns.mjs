// Follows the turns of one typed hand. crazy_eights/analysis/typed_turns.py is the original.

import { ascending } from "../arithmetic.mjs";
import { codeOf, copiesOf, rankOf } from "../cards.mjs";
import { ACTION_NAMES, CALL, CATCH, DRAW, JOKER, NAME_SUIT, PASS, TYPED_WORDS as WORDS } from "../constants.mjs";
import { canDraw, hasDrawnEnough, legalActions } from "../legal.mjs";
import { Table } from "../table.mjs";
import { fail, itemsOf, LineError, SILENT } from "./typed_lines.mjs";

export class OutOfTurn extends LineError {}

/** `positions` are seat 0's after each line that could be followed, and `error` is the next one's. */
export class TurnReader {
  draws = [];
  events = [];
  actions = [];
  positions = [];
  error = null;

  constructor(rules, dealer, starter, hand, names) {
    Object.assign(this, { rules, dealer, starter, hand: [...hand], names: [...names] });
    this.table = Table.dealt(rules, dealer, starter);
    this.untold = Array(rules.players).fill(0); // cards that were taken for a missed call, and that no line has told of
  }

  follow(lines) {
    const { table, dealer, starter } = this;
    try {
      for (const { label, text } of lines) {
        let place = 0;
        for (const item of itemsOf(text)) this.#do(label, item, !place++);
        while (table.decision === "set" || table.decision === "call") this.#skipAhead();
        const position = {
          table: table.clone(),
          seat: 0,
          hand: [...this.hand],
          past: { dealer, starter, actions: [...this.actions] },
        };
        this.positions.push((this.untold[0] && this.positions.at(-1)) || position);
      }
      this.#requireTold();
    } catch (error) {
      if (!(error instanceof LineError)) throw error;
      this.error = error;
    }
    return this;
  }

  #do(label, { action, count, cards }, isFirst = false) {
    const { table, untold } = this;
    const taker = action === DRAW ? untold.findIndex((taken, seat) => taken && this.#is(label, seat)) : -1;
    if (taker >= 0) return this.#take(taker, cards, untold.splice(taker, 1, 0)[0]);
    untold.fill(0, 1);
    if (this.#is(label, 0)) this.#requireTold();
    while (this.#isImplied(label, action)) this.#skipAhead();
    if (table.ending) {
      if (action > JOKER && action < DRAW && !isFirst && this.rules.wild[table.top]) return; // a suit for the last card
      fail(`the hand is over${this.rules.target ? "; start the next one with 'scores: ...'" : ""}`);
    }
    if (action === SILENT && table.decision !== "call") fail("there is no call to make here");
    const seat = table.player;
    if (!this.#is(label, seat)) {
      if (!isFirst) fail(`the turn has passed before ${ACTION_NAMES[action]}`);
      const whose = !seat ? "your" : this.names[seat] ? `${this.names[seat]}'s` : "another player's";
      const toName = table.decision === "suit" ? ` to name a suit, as in '${codeOf(table.top)} hearts'` : "";
      fail(`it is ${whose} turn${toName}`, OutOfTurn);
    }
    if (seat && !WORDS.them.includes(label.toLowerCase())) this.names[seat] ??= label;
    if (action !== DRAW) return this.#move(action === SILENT ? PASS : action);
    if (seat && cards.length && count === null)
      fail("nobody sees what another player draws; give the number, as in 'draws 2, QH'");
    const drawn = seat ? [] : cards.slice(0, count ?? cards.length);
    this.#draw(seat, drawn, count ?? drawn.length);
    for (const card of cards.slice(drawn.length)) this.#do(label, { action: card });
  }

  /** A whole penalty is one action. Without a `count` there is just one. */
  #draw(seat, cards, count) {
    let taken = 0;
    while (taken < Math.max(count, 1)) {
      if (this.table.player !== seat) fail(`that turn ends after ${taken} of those cards`);
      const more = this.#move(DRAW);
      if (!more) break; // the penalty was forgiven
      this.#take(seat, cards.slice(taken, taken + more), more);
      taken += more;
    }
    if (count && taken !== count) fail(`${taken} cards are drawn here, not ${count}`);
  }

  #take(seat, cards, count) {
    if (seat) return;
    if (cards.length !== count)
      fail(`name the ${count} card${count > 1 ? "s" : ""} that you drew, as in 'draws 5C 9D, 9D'`);
    for (const card of cards) {
      this.#requireUnseen(card);
      this.hand = [...this.hand, card].sort(ascending);
      this.draws.push(card);
    }
  }

  /** Returns how many cards it made anyone take. */
  #move(action) {
    const [{ table }, { player: seat, turn: owner }] = [this, this.table];
    if (action <= JOKER && seat) this.#requireUnseen(action);
    else if (action <= JOKER && !this.hand.includes(action)) fail(`you do not hold ${codeOf(action)}`);
    // Another seat is lent just what suits its action.
    const legal = seat
      ? legalActions(table, action <= JOKER ? [action] : [], action)
      : legalActions(table, this.hand, this.draws.at(-1));
    if (!legal.includes(action)) fail(this.#whyNot(action, seat ? null : legal));
    if (action <= JOKER && !seat) this.hand.splice(this.hand.indexOf(action), 1);
    const events = table.move(action);
    const taken = events.at(-1)?.cards ?? 0;
    this.events.push(...events);
    this.actions.push(action);
    if (action !== DRAW) this.untold[owner] += taken;
    return taken;
  }

  /** Whether something that need not be typed comes before this action. */
  #isImplied(label, action) {
    const [{ table }, isOwn] = [this, this.#is(label, this.table.player)];
    const joins = action === PASS || (action >= 0 && action <= JOKER && rankOf(action) === rankOf(table.top));
    if (table.decision === "set") return !(isOwn && joins);
    if (table.decision === "call") return !(isOwn && action === SILENT);
    if (table.decision === "catch") return !(isOwn && action === CATCH);
    if (table.decision !== "turn" || !table.draws) return false;
    return (hasDrawnEnough(table) || !canDraw(table)) && (!isOwn || (action === DRAW && table.player > 0));
  }

  #skipAhead() {
    this.#move(this.table.decision === "call" ? CALL : PASS);
  }

  #is(given, seat) {
    const label = given.toLowerCase();
    if (WORDS.me.includes(label) || !seat) return WORDS.me.includes(label) && !seat;
    const known = this.names.findIndex((name) => name?.toLowerCase() === label);
    return WORDS.them.includes(label) || (known < 0 ? !this.names[seat] : known === seat);
  }

  #requireTold() {
    if (this.untold[0]) fail("name the cards that you drew for not calling, as in 'me: draws 5C 9D'");
  }

  #requireUnseen(card) {
    const [held, played] = [copiesOf(this.hand)[card], this.table.pile[card]];
    if (this.rules.copies[card] > held + played) return;
    fail(`${codeOf(card)} is ${held ? "in your hand" : played ? "among the discards" : "not in this deck"}`);
  }

  #whyNot(action, own) {
    const [{ decision, penalty, suit }, top] = [this.table, codeOf(this.table.top)];
    if (decision === "suit") return `a suit of the deck must be named for ${top} first, as in '${top} hearts'`;
    const choices = own ? `; you could choose from ${own.map((each) => ACTION_NAMES[each]).join(", ")}` : "";
    if (action > JOKER) return `${ACTION_NAMES[action]} is no move here${choices}`;
    if (penalty) return `${codeOf(action)} is no answer to the penalty of ${penalty} cards`;
    const named = this.rules.wild[this.table.top] ? `, with ${ACTION_NAMES[NAME_SUIT + suit]} named` : "";
    return `${codeOf(action)} cannot be played on ${top}${named}`;
  }
}
