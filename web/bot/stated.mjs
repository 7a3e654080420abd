// Parses what a view states: its fields, its rules and its events. envs/views/stated.py is the twin.

import { ascending } from "./arithmetic.mjs";
import { ACTION_NAMES, DECISIONS, EVENT_FIELDS, EVENT_TYPES, MAX_CARDS, MAX_EVENTS } from "./constants.mjs";
import { MAX_PLAYERS, MAX_SCORE, NAME_SUIT, VIEW_FIELDS, VIEW_VERSION } from "./constants.mjs";
import { decisionAmong, isInASet } from "./decision.mjs";
import { Faults } from "./faults.mjs";
import { expected, isNone, isObject, parsed, readCard, readChoice } from "./fields.mjs";
import { readList, readSeat, readSize, readSuit, readVersion, readWhole } from "./fields.mjs";
import { refuse, splitBySeat, splitCards, splitNumbers, splitSuits } from "./fields.mjs";
import { readRules } from "./rules.mjs";

const LENIENT_FIELDS = [...VIEW_FIELDS, "gone", "lacks", "silent"];
const NEEDED_IF_STRICT = ["decision", "stock_size", "starter"];

/** With null for what it leaves out. The decision that the moves `offered` by a site show replaces the view's. */
export function readStated(view, offered, faults) {
  const [data, { strict }] = [parsed(view, "view"), faults];
  if (!isObject(data)) expected("view", "an object", data);
  // The version comes first, since a newer view may well hold fields that this bundle lacks.
  if (strict && data.version !== undefined) readVersion(data.version, "version", VIEW_VERSION);
  const given = faults.fields(data, strict ? VIEW_FIELDS : LENIENT_FIELDS);
  if (strict) readVersion(given.version, "version", VIEW_VERSION);
  const sizes = readList(splitNumbers(given.hand_sizes), "hand_sizes", MAX_PLAYERS, readSize);
  if (!strict && sizes.length < 2) refuse("hand_sizes", `needs one for each of 2 to ${MAX_PLAYERS} players`);
  const rules = readRules(given.rules, strict ? {} : { players: sizes.length });
  const field = (read, name, ...limits) =>
    faults[strict && NEEDED_IF_STRICT.includes(name) ? "needed" : "optional"](read, given[name], name, ...limits);
  const decisions = DECISIONS.filter((each) => strict || (each !== "over" && (each !== "set" || rules.sets)));
  const own = offered
    ? new Faults(false).optional(readChoice, given.decision, "decision", decisions)
    : field(readChoice, "decision", decisions);
  const decision = offered ? decisionAmong(offered) : own === null || (own === "set" && !strict) ? "turn" : own;
  const stated = {
    given,
    rules,
    sizes,
    seat: readSeat(strict ? given.seat : (given.seat ?? 0), "seat", rules),
    hand: readList(splitCards(given.hand, "hand"), "hand", MAX_CARDS, readCard).sort(ascending),
    top: readCard(given.top, "top"),
    drawn: strict || decision === "turn" ? field(readCard, "drawn") : null,
    draws: Array.isArray(given.draws) ? null : field(readSize, "draws"),
    suit: strict && given.suit !== null ? readSuit(given.suit, "suit") : field(readSuit, "suit"),
    penalty: field(readWhole, "penalty", 0, MAX_EVENTS),
    direction: field(readWhole, "direction", -1, 1),
    stockSize: field(readSize, "stock_size"),
    starter: field(readCard, "starter"),
    gone: field(splitCards, "gone"),
    earlierInSet: field(splitCards, "earlier_in_set"),
    silent: field(readSeat, "silent", rules),
    decision,
  };
  if (!strict && !faults.check(stated.direction !== 0, "direction", "1 or -1")) stated.direction = null;
  stated.gone &&= faults.each(readCard, stated.gone, "gone");
  stated.earlierInSet &&= faults.each(readCard, stated.earlierInSet, "earlier_in_set");
  Object.assign(stated, readBySeat(given, rules, faults), { events: readEvents(given.events, rules, faults) });
  if (strict) return stated;
  if (decision === "turn" && isInASet(stated, offered, own)) return { ...stated, decision: "set", drawn: null };
  faults.check(offered || own !== "set", "decision", "set only on a card that is not wild");
  return stated;
}

function readBySeat(given, rules, faults) {
  const readScore = (score, field) => readWhole(score, field, 0, MAX_SCORE);
  if (faults.strict) {
    const scores = readList(given.scores, "scores", MAX_PLAYERS, readScore);
    const bySide = scores.length === rules.sides;
    return { scores: bySide ? Array.from({ length: rules.players }, (_, seat) => scores[seat % rules.sides]) : scores };
  }
  function* bySeat(items, field) {
    for (const [key, item] of faults.optional(splitBySeat, items, field) ?? []) {
      const seat = faults.needed(readSeat, key, `${field}.${key}`, rules);
      if (seat !== null) yield [seat, item];
    }
  }
  const [scores, lacks] = [Array(rules.players).fill(0), Array.from({ length: rules.players }, () => [])];
  for (const [seat, total] of bySeat(splitNumbers(given.scores), "scores")) {
    scores[seat] = faults.optional(readScore, total, `scores.${seat}`) ?? 0;
  }
  for (const [seat, suits] of bySeat(given.lacks, "lacks")) {
    lacks[seat].push(...faults.each(readSuit, splitSuits(suits), `lacks.${seat}`));
  }
  return { scores, lacks };
}

function readEvents(events, rules, faults) {
  const read = (event, path) => readEvent(event, path, rules, faults);
  if (faults.strict) return readList(events, "events", MAX_EVENTS, read).flat();
  if (isNone(events) || !faults.check(Array.isArray(events), "events", "a list")) return [];
  faults.check(events.length <= MAX_EVENTS, "events", `at most ${MAX_EVENTS}`);
  return [...events.entries()].slice(-MAX_EVENTS).flatMap(([place, event]) => read(event, `events.${place}`));
}

/** None if it cannot be read, and two if a wild card comes with its suit. A replay marks penalty draws as `owed`. */
function readEvent(data, path, rules, faults) {
  if (!faults.strict && !faults.check(isObject(data), path, "an object")) return [];
  const given = faults.fields(data, EVENT_FIELDS, path);
  const needed = (read, part, ...limits) => faults.needed(read, given[part], `${path}.${part}`, ...limits);
  const type = needed(readChoice, "type", EVENT_TYPES);
  const seat = type === "reshuffle" ? undefined : needed(readSeat, "seat", rules);
  if (type === null || seat === null) return [];
  const event = { type, seat, action: null, card: null, suit: null, cards: null, owed: false };
  if (type === "reshuffle") return [event];
  const isPlain = type !== "play" && type !== "suit";
  const cards = faults.strict || isPlain ? faults.optional(readSize, given.cards, `${path}.cards`) : null;
  if (type === "draw" || type === "penalty") event.cards = cards;
  if (isPlain) return [type === "penalty" ? event : { ...event, action: ACTION_NAMES.indexOf(type) }];
  const played = [];
  if (type === "play") {
    const card = needed(readCard, "card");
    const counts = () => faults.strict || faults.check(rules.copies[card], `${path}.card`, "a card of the deck");
    if (card === null || !counts()) return [];
    played.push({ ...event, action: card, card });
    if (faults.strict || !rules.wild[card] || isNone(given.suit)) return played;
  }
  const suit = needed(readSuit, "suit");
  return suit === null ? played : [...played, { ...event, type: "suit", action: NAME_SUIT + suit, suit }];
}
