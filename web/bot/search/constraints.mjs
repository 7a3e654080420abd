// What a hand's public moves prove about where each card was. agents/search/constraints.py is the original, and says
// what slots and pieces are.

import { range, sum } from "../arithmetic.mjs";
import { CARDS } from "../cards.mjs";
import { DRAW, JOKER, MAX_PLAYERS, PASS } from "../constants.mjs";
import { couldBe } from "../history.mjs";
import { hasDrawnEnough, isPlayable, legalActions } from "../legal.mjs";

export const STOCK = MAX_PLAYERS; // the owner of the slots still to be drawn, and of the face-down discards
export const NEVER = 2 ** 31 - 1;

export class Constraints {
  slots = [];
  pieces = [];
  choices = []; // `{table, action}` where another seat had a say, oldest first
  stockStart = 0; // the slots that the latest shuffle filled
  #stockStop;
  #starts = CARDS.map(() => []); // of each copy that is not on the pile: the slots that its shuffle filled
  #stops = CARDS.map(() => []);
  #lacked = range(STOCK + 1).map(() => CARDS.map(() => 0)); // none of the seat's slots before this held the card
  #wasStuck = false;

  /** As `seat` sees the `actions` since the table `first`. */
  constructor(first, actions, seat, hand) {
    const table = first.clone();
    this.#stockStop = table.rules.cards.length - table.pileSize;
    for (const card of CARDS) this.#bringIn(card, table.rules.copies[card] - table.pile[card]);
    table.sizes.forEach((size, owner) => {
      this.#addSlots(owner, size, 0);
      for (const card of owner === seat ? [] : CARDS) {
        const could = couldBe(table, owner, card);
        if (could < size) this.#lacked[owner][card] = this.slots.length - could;
      }
    });
    for (const action of actions) this.#follow(table, action, seat);

    const wasReshuffled = first.recycled.some(Boolean);
    for (const card of hand) this.#addKnownPiece(seat, card, NEVER);
    for (const card of CARDS) {
      this.#starts[card].forEach((start, copy) => {
        const { earliest } = this.#addPiece(card, NEVER, this.#stops[card][copy]);
        for (const owner of range(STOCK + 1))
          if (owner !== seat) earliest[owner] = Math.max(start, this.#lacked[owner][card]);
        if (wasReshuffled && copy >= first.recycled[card]) earliest[STOCK] = NEVER;
      });
    }
    this.#addSlots(STOCK, table.stockSize + table.faceDown, NEVER);
  }

  #follow(table, action, seat) {
    const { turn, pileSize } = table;
    this.#noteMove(table, action, seat);
    const events = table.move(action);
    if (events.some(({ type }) => type === "reshuffle")) {
      [this.stockStart, this.#stockStop] = [this.#stockStop, this.#stockStop + pileSize - 1];
      for (const card of CARDS) this.#bringIn(card, table.recycled[card]);
    }
    this.#addSlots(turn, sum(events.map(({ cards = 0 }) => cards)), table.moves);
  }

  #noteMove(table, action, seat) {
    const { player, decision, rules } = table;
    const cards = CARDS.filter((card) => isPlayable(table, card));
    if (rules.drawn_card === "must_play" && table.draws) this.slots.at(-1).barred = cards.filter((c) => c !== action);
    const isStuck = (action === DRAW || action === PASS) && !legalActions(table, cards, null).includes(action);
    const hadToPlay = this.#wasStuck && table.draws > 0 && !hasDrawnEnough(table);
    this.#wasStuck = isStuck;
    if (isStuck) for (const card of cards) this.#lacked[player][card] = this.slots.length;
    else if (player !== seat && decision !== "call" && decision !== "catch" && !hadToPlay) {
      this.choices.push({ table: table.clone(), action });
    }
    if (action > JOKER) return;
    const { earliest } = this.#addKnownPiece(player, action, table.moves);
    if (hasDrawnEnough(table)) earliest[player] = Math.max(earliest[player], this.slots.length - 1); // just drawn
  }

  #bringIn(card, copies) {
    for (let copy = 0; copy < copies; copy++) {
      this.#starts[card].push(this.stockStart);
      this.#stops[card].push(this.#stockStop);
    }
  }

  #addSlots(owner, count, arrived) {
    for (let added = 0; added < count; added++) this.slots.push({ owner, arrived, piece: null, barred: null });
  }

  /** A card that `owner` is seen to have. It could be any copy, so the others' ranges widen too. */
  #addKnownPiece(owner, card, played) {
    const [starts, stops] = [this.#starts[card], this.#stops[card]];
    const piece = this.#addPiece(card, played, Math.min(stops.at(-1), this.slots.length));
    piece.earliest[owner] = Math.max(starts[0], this.#lacked[owner][card]);
    starts.pop();
    stops.shift();
    return piece;
  }

  #addPiece(card, played, stop) {
    this.pieces.push({ card, played, stop, earliest: Array(STOCK + 1).fill(NEVER), slot: -1 });
    return this.pieces.at(-1);
  }
}
