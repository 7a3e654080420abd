// Notes what a site's events show, without asking whether the rules allowed them. envs/views/replay.py is the twin.

import { clip } from "./arithmetic.mjs";
import { copiesOf, suitOf } from "./cards.mjs";
import { JOKER, MAX_CARDS } from "./constants.mjs";
import { noteCardTaken, noteKept, noteNamed, notePlay, noteReshuffle, noteStuck } from "./history.mjs";
import { hasDrawnEnough } from "./legal.mjs";
import { Table } from "./table.mjs";

export class Witness {
  lastToPlay = null;
  #actor = null; // whose turn it was
  #skips = false; // whether that turn passed over a seat
  #silences = 0; // passes to come that decline a call or a catch
  knowsSuit;
  #eager;

  /**
   * `top` is the card on which the deeds start, or null. From a `deal` it is the only discard, so the stock can be
   * counted. An `eager` site reshuffles as soon as the stock is empty.
   */
  constructor(rules, sizes, top, { deal = false, eager = false, suit = null }) {
    const possible = sizes.map((size) => clip(size, 0, MAX_CARDS));
    this.table = new Table(rules, possible, [top ?? JOKER]);
    this.table.suit = suit ?? this.table.suit % 4;
    this.pile = top === null ? [] : [top]; // since the latest reshuffle, oldest first
    this.counts = deal && this.table.stockSize >= 0; // whether the stock and `recycled` are known
    this.knowsSuit = top !== null && (suit !== null || !rules.wild[top]);
    this.#eager = eager;
  }

  follow(deeds) {
    deeds.forEach((deed, place) => {
      if (deed.type === "reshuffle") this.#hearOfReshuffle(deeds[place + 1]);
      else if (deed.type === "penalty") this.#take(deed);
      else this.#move(deed);
    });
    return this;
  }

  /** The order of the seats shows a reverse that no event did, such as a starter's. */
  turnTo(seat) {
    const { table } = this;
    if (this.#actor === seat) return;
    table.draws = 0;
    const { players, effect } = table.rules;
    const reached = (direction) => (this.#actor + direction * (1 + this.#skips) + 2 * players) % players;
    const goesBack = this.#actor !== null && seat !== reached(table.direction) && seat === reached(-table.direction);
    if (goesBack && effect.some((each) => each.reverse)) table.direction = -table.direction;
    [this.#actor, this.#skips] = [seat, false];
  }

  #move(deed) {
    const { table } = this;
    table.moves += 1;
    table.player = deed.seat;
    if (deed.type === "pass" && this.#silences) {
      this.#silences -= 1;
      return;
    }
    this.#silences = 0;
    if (deed.type === "call" || deed.type === "catch") return;
    if (deed.type === "suit") {
      [table.suit, this.knowsSuit] = [deed.suit, true];
      return noteNamed(table);
    }
    this.turnTo(deed.seat);
    this.#skips = deed.effect.skip;
    if (deed.type === "play") this.#play(deed);
    else if (deed.type === "draw") this.#draw(deed);
    else this.#pass();
  }

  #play({ seat, card, effect, owed }) {
    const { table } = this;
    const { wild, last_card, players } = table.rules;
    table.penalty = Number(owed || !this.knowsSuit); // either way the card shows no preference
    notePlay(table, card);
    table.penalty = table.passes = table.draws = 0;
    table.top = card;
    if (card !== JOKER) table.suit = suitOf(card);
    if (effect.reverse) table.direction = -table.direction;
    const left = (table.sizes[seat] = Math.max(table.sizes[seat] - 1, 0));
    this.#silences = last_card === "catch" && left === 1 ? players : Number(last_card === "mau" && left <= 1);
    [this.lastToPlay, this.knowsSuit] = [seat, !wild[card]];
    this.pile.push(card);
  }

  #draw(deed) {
    const { table } = this;
    table.passes = 0;
    if (!deed.owed) {
      // Several cards at once may be a penalty that the rules do not know of.
      if (this.knowsSuit && deed.cards === 1) noteStuck(table);
      table.draws = Math.min(table.draws + 1, MAX_CARDS);
    }
    this.#take(deed);
  }

  #pass() {
    const { table } = this;
    const keeps = hasDrawnEnough(table) || (table.draws && (table.stockSize || table.rules.reshuffle));
    if (this.knowsSuit) (keeps ? noteKept : noteStuck)(table);
    if (!table.draws) table.passes = Math.min(table.passes + 1, table.rules.players - 1);
    table.draws = 0;
  }

  #take({ seat, cards }) {
    const { table } = this;
    const refills = () => this.counts && !table.stockSize && table.rules.reshuffle && this.pile.length > 1;
    for (let taken = 0; taken < cards; taken++) {
      if (refills()) this.#reshuffle();
      if (table.stockSize > 0) table.stockSize -= 1;
      else this.counts = false;
      table.sizes[seat] = Math.min(table.sizes[seat] + 1, MAX_CARDS);
      noteCardTaken(table, seat);
      if (this.#eager && refills()) this.#reshuffle();
    }
  }

  #hearOfReshuffle(next) {
    const { stockSize, rules } = this.table;
    const comesByItself = rules.reshuffle && stockSize > 0 && (this.#eager || stockSize < (next?.cards ?? 0));
    if (this.counts && comesByItself) return;
    if (stockSize) this.counts = false;
    this.#reshuffle();
  }

  #reshuffle() {
    const { table } = this;
    const returned = this.pile.splice(0, this.pile.length - 1);
    if (!this.counts) return;
    table.recycled = copiesOf(returned);
    table.stockSize = returned.length;
    noteReshuffle(table);
  }
}
