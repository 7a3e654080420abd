// Strict reading: refuses a view that its events do not lead to. envs/views/strict.py is the twin.

import { range, sum } from "./arithmetic.mjs";
import { CARDS, codeOf, copiesOf } from "./cards.mjs";
import { MAX_EVENTS, SUITS } from "./constants.mjs";
import { findAction, findCard, isNone, readCard, readList, readSeat, readWhole, refuse } from "./fields.mjs";
import { suitIsOpen } from "./legal.mjs";
import { followRules } from "./replay.mjs";
import { cannotStart } from "./rules.mjs";
import { Table } from "./table.mjs";

/** Returns the `table`, and the `past` that leads to it. */
export function replayStrictly(stated) {
  const { given, rules, starter, scores, decision } = stated;
  readWhole(given.hand_number ?? 0, "hand_number", 0, Number.MAX_SAFE_INTEGER);
  if (!rules.copies[starter] || cannotStart(rules, starter)) refuse("starter", "must be a plain card of the deck");
  const dealer = readSeat(given.dealer, "dealer", rules);
  const table = Table.dealt(rules, dealer, starter);
  const told = followRules(table, stated.events, decision);
  checkPublicState(stated, table);
  if (scores.length !== rules.players) refuse("scores", `needs one total for each of ${rules.players} seats`);
  if (scores.some((score, seat) => score !== scores[seat % rules.sides]))
    refuse("scores", "partners always have the same total");
  if (rules.target && decision !== "over" && Math.max(...scores) >= rules.target)
    refuse("scores", "the target is reached");
  checkHand(stated, table);
  return { table, past: pastOf(stated, dealer, told) };
}

/** The deal and the `actions` of a whole hand, with the cards that the seat took if the view lists them all. */
export function pastOf({ given, seat, starter }, dealer, events) {
  const moves = events.filter(({ type }) => type !== "penalty" && type !== "reshuffle");
  const actions = moves.map(({ type, card, suit }) => findAction(card ?? suit ?? type));
  const taken = sum(events.map((event) => (event.seat === seat && event.cards) || 0));
  const isListed = Array.isArray(given.draws) && given.draws.length === taken;
  return {
    dealer,
    starter,
    actions,
    draws: range(taken).map((at) => (isListed ? (findCard(given.draws[at]) ?? null) : null)),
  };
}

/** That the events lead to what the view states. */
export function checkPublicState(stated, table) {
  const agree = (field, given, reached) => {
    if (`${given}` !== `${reached}`) refuse(field, `the events lead to ${reached}, not ${given}`);
  };
  agree("decision", stated.decision, table.decision);
  agree("top", codeOf(stated.top), codeOf(table.top));
  agree("hand_sizes", stated.sizes, table.sizes);
  agree("stock_size", stated.stockSize ?? table.stockSize, table.stockSize);
  for (const field of ["penalty", "direction", "draws"]) agree(field, stated[field] ?? table[field], table[field]);
  if (!suitIsOpen(table)) agree("suit", SUITS[stated.suit] ?? null, SUITS[table.suit]);
  const codes = (cards) => cards.map(codeOf).join(" ") || "none";
  if (stated.earlierInSet?.length) agree("earlier_in_set", codes(stated.earlierInSet), codes(table.setCards));
}

/** A card of the hand of which the deck has no copy left beside the discards. */
export function extraCard(hand, { pile, rules }) {
  const held = copiesOf(hand);
  return CARDS.find((card) => held[card] + pile[card] > rules.copies[card]);
}

function checkHand({ given, seat, hand, drawn }, table) {
  const [size, extra] = [table.sizes[seat], extraCard(hand, table)];
  if (hand.length !== size) refuse("hand", `has ${hand.length} cards, but hand_sizes says ${size}`);
  if (extra !== undefined) refuse("hand", `the deck has no ${codeOf(extra)} left for it`);
  if (seat === table.turn && table.draws) {
    if (!hand.includes(drawn)) refuse("drawn", "must be the card in the hand that was just drawn");
  } else if (drawn !== null) {
    refuse("drawn", "must be null, as this seat is not in a turn with a draw");
  }
  if (Array.isArray(given.draws)) {
    readList(given.draws, "draws", MAX_EVENTS, (card, field) => isNone(card) || readCard(card, field));
  }
}
