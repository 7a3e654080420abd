// Reads a view by playing its events through the rules, and refuses one that they do not lead to.

import { ascending } from "./arithmetic.mjs";
import { CARDS, codeOf, copiesOf, readCard, readSuit } from "./cards.mjs";
import {
  ACTION_NAMES,
  DECISIONS,
  DRAW,
  EVENT_FIELDS,
  EVENT_TYPES,
  JOKER,
  MAX_CARDS,
  MAX_EVENTS,
  MAX_PLAYERS,
  MAX_SCORE,
  NAME_SUIT,
  SUITS,
  VIEW_FIELDS,
  VIEW_VERSION,
} from "./constants.mjs";
import {
  isNone,
  parsed,
  readChoice,
  readList,
  readObject,
  readSeat,
  readSize,
  readVersion,
  readWhole,
  refuse,
} from "./fields.mjs";
import { legalActions, suitIsOpen } from "./legal.mjs";
import { splitCards, splitNumbers } from "./lists.mjs";
import { readRules } from "./rules.mjs";
import { Table } from "./table.mjs";

/** A view, as an object or as JSON text, becomes a position: `{table, seat, hand, drawn, scores, legal, events}`. */
export function readView(view) {
  const data = parsed(view, "view");
  // The version comes first, since a newer view may well hold fields that this bundle lacks.
  if (data?.version !== undefined) readVersion(data.version, "version", VIEW_VERSION);
  const given = readObject(data, "", VIEW_FIELDS);
  readVersion(given.version, "version", VIEW_VERSION);
  readWhole(given.hand_number ?? 0, "hand_number", 0, Number.MAX_SAFE_INTEGER);

  const rules = readRules(given.rules);
  const seat = readSeat(given.seat, "seat", rules);
  const table = retrace(given, rules);
  checkPublicState(given, table);
  const scores = readScores(given, table);
  const { hand, drawn } = readOwnCards(given, table, seat);
  const legal = seat === table.player ? legalActions(table, hand, drawn) : [];
  return { table, seat, hand, drawn, scores, legal, events: given.events };
}

function retrace(given, rules) {
  const starter = readCard(given.starter, "starter");
  if (!rules.copies[starter] || rules.wild[starter]) refuse("starter", "must be a plain card of the deck");
  const table = Table.dealt(rules, readSeat(given.dealer, "dealer", rules), starter);
  readList(given.events, "events", MAX_EVENTS, (event, field) => retraceEvent(table, event, field));
  return table;
}

function retraceEvent(table, data, field) {
  const event = readObject(data, field, EVENT_FIELDS);
  const type = readChoice(event.type, `${field}.type`, EVENT_TYPES);
  if (type === "reshuffle") return;
  const seat = readSeat(event.seat, `${field}.seat`, table.rules);
  const cards = isNone(event.cards) ? null : readSize(event.cards, `${field}.cards`);
  if (type === "penalty") return; // like a reshuffle, it follows from the rest

  const action = actionOf(event, type, field);
  // The seat is lent just what suits its action: the card that it plays, or nothing.
  const lent = action <= JOKER && table.pile[action] < table.rules.copies[action] ? [action] : [];
  if (seat !== table.player || !legalActions(table, lent, action).includes(action)) {
    const what = action < DRAW ? ACTION_NAMES[action] : "here";
    const state = `${codeOf(table.top)} is on top and seat ${table.player} has the decision '${table.decision}'`;
    refuse(field, `seat ${seat} cannot ${type === "suit" ? "name" : type} ${what}; ${state}`);
  }
  const taken = table.move(action).at(-1).cards;
  if (action === DRAW && cards !== null && cards !== taken) refuse(`${field}.cards`, `should be ${taken}`);
}

function actionOf(event, type, field) {
  if (type === "play") return readCard(event.card, `${field}.card`);
  if (type === "suit") return NAME_SUIT + readSuit(event.suit, `${field}.suit`);
  return ACTION_NAMES.indexOf(type, DRAW);
}

function checkPublicState(given, table) {
  const agree = (field, stated, reached) => {
    if (String(stated) !== String(reached)) refuse(field, `the events lead to ${reached}, not ${stated}`);
  };
  agree("decision", readChoice(given.decision, "decision", DECISIONS), table.decision);
  agree("top", codeOf(readCard(given.top, "top")), codeOf(table.top));
  agree("hand_sizes", readList(splitNumbers(given.hand_sizes), "hand_sizes", MAX_PLAYERS, readSize), table.sizes);
  agree("stock_size", readSize(given.stock_size, "stock_size"), table.stockSize);
  for (const field of ["penalty", "direction"]) {
    if (!isNone(given[field])) agree(field, readWhole(given[field], field, -1, MAX_EVENTS), table[field]);
  }
  if (!isNone(given.draws) && !Array.isArray(given.draws)) agree("draws", readSize(given.draws, "draws"), table.draws);
  const suit = given.suit === null ? null : SUITS[readSuit(given.suit, "suit")];
  if (!suitIsOpen(table)) agree("suit", suit, SUITS[table.suit]);
}

function readScores(given, { rules, decision }) {
  const scores = readList(given.scores, "scores", MAX_PLAYERS, (score, field) => readWhole(score, field, 0, MAX_SCORE));
  if (scores.length !== rules.players) refuse("scores", `needs one total for each of ${rules.players} seats`);
  if (rules.target && decision !== "over" && Math.max(...scores) >= rules.target) {
    refuse("scores", "the target is reached");
  }
  return scores;
}

function readOwnCards(given, table, seat) {
  const hand = readList(splitCards(given.hand, "hand"), "hand", MAX_CARDS, readCard).sort(ascending);
  const size = table.sizes[seat];
  if (hand.length !== size) refuse("hand", `has ${hand.length} cards, but hand_sizes says ${size}`);
  const held = copiesOf(hand);
  const extra = CARDS.find((card) => held[card] + table.pile[card] > table.rules.copies[card]);
  if (extra !== undefined) refuse("hand", `the deck has no ${codeOf(extra)} left for it`);

  const drawn = isNone(given.drawn) ? null : readCard(given.drawn, "drawn");
  if (seat === table.turn && table.draws) {
    if (!hand.includes(drawn)) refuse("drawn", "must be the card in the hand that was just drawn");
  } else if (drawn !== null) {
    refuse("drawn", "must be null, as this seat is not in a turn with a draw");
  }
  if (Array.isArray(given.draws)) {
    readList(given.draws, "draws", MAX_EVENTS, (card, field) => isNone(card) || readCard(card, field));
  }
  return { hand, drawn };
}
