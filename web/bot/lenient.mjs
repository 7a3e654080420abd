// Reads a view from a site whose engine has the last word. Only what a view cannot do without is ever refused.
// envs/views/reading.py is the twin.

import { ascending, sum } from "./arithmetic.mjs";
import { copiesOf, rankOf, readCard, readSuit, suitOf } from "./cards.mjs";
import {
  CALL,
  CATCH,
  DECISIONS,
  DRAW,
  JOKER,
  MAX_CARDS,
  MAX_EVENTS,
  MAX_PLAYERS,
  MAX_SCORE,
  NAME_SUIT,
  PASS,
  VIEW_FIELDS,
} from "./constants.mjs";
import { readDeeds, showIdleReverse } from "./events.mjs";
import { tableFrom } from "./evidence.mjs";
import { expected, isObject, parsed, readChoice, readList, readSeat, readSize, readWhole, refuse } from "./fields.mjs";
import { canDraw, legalActions } from "./legal.mjs";
import { splitBySeat, splitCards, splitNumbers, splitSuits } from "./lists.mjs";
import { NO_EFFECT, readRules } from "./rules.mjs";

const LENIENT_FIELDS = [...VIEW_FIELDS, "gone", "lacks", "silent"];

/** A position as `readView` gives it. `offered` are the site's legal actions, or null to go by the rules. */
export function readLeniently(view, offered, losses) {
  const data = parsed(view, "view");
  if (!isObject(data)) expected("view", "an object", data);
  const given = losses.fields(data, LENIENT_FIELDS);
  const stated = readStated(given, offered, losses);
  const { seat, hand, drawn, top } = stated;
  const deeds = readDeeds(given.events, stated.rules, losses);
  const rules = showIdleReverse(deeds, stated) ? withoutReverses(stated.rules) : stated.rules;
  const table = tableFrom({ ...stated, rules }, deeds, losses);
  // The site may have dealt the penalty out already.
  const answers = (action) => action > JOKER || rankOf(action) === rankOf(top);
  if (offered && table.decision === "turn" && !(offered.includes(DRAW) && offered.every(answers))) {
    losses.check(!stated.penalty, "penalty", "0, unless legal has just draw and its answers");
    table.penalty = 0;
  }

  const [scores, most] = [table.sizes.map(() => 0), rules.target ? rules.target - 1 : MAX_SCORE];
  for (const [each, total] of bySeat(splitNumbers(given.scores), "scores", rules, losses)) {
    const score = losses.optional(readWhole, total, `scores.${each}`, 0, MAX_SCORE) ?? 0;
    scores[each] = losses.check(score <= most, `scores.${each}`, `at most ${most}`) ? score : most;
  }
  const legal = offered ? worthWeighing(table, offered) : legalActions(table, hand, drawn);
  const isWeighed = (action) => action < CALL || legal.includes(action);
  losses.check(!offered || offered.every(isWeighed), "legal", 'a call or a catch on its own, as in ["call", "pass"]');
  return { table, seat, hand, drawn, scores, legal, events: given.events, statedRules: stated.rules };
}

function withoutReverses(rules) {
  const idle = (effect) => (Object.values(effect).some(Boolean) ? effect : NO_EFFECT);
  return { ...rules, effect: rules.effect.map((effect) => idle({ ...effect, reverse: false })) };
}

function readStated(given, offered, losses) {
  const sizes = readList(splitNumbers(given.hand_sizes), "hand_sizes", MAX_PLAYERS, readSize);
  if (sizes.length < 2) refuse("hand_sizes", `needs one for each of 2 to ${MAX_PLAYERS} players`);
  const rules = readRules(given.rules, { players: sizes.length });
  const seat = readSeat(given.seat ?? 0, "seat", rules);
  const cards = readList(splitCards(given.hand, "hand"), "hand", MAX_CARDS, readCard).sort(ascending);
  const top = likeInTheDeck(readCard(given.top, "top"), cards, rules);

  // Whatever the view says, no more cards are in play than the deck has.
  const placed = copiesOf([top]);
  const hand = cards.filter((card) => placed[card]++ < rules.copies[card]);
  const fitted = sizes.map((_, each) => (each === seat ? hand.length : 0));
  for (const each of sizes.keys()) {
    if (each !== seat) fitted[each] = Math.min(sizes[each], rules.cards.length - 1 - sum(fitted));
  }

  losses.check(top === readCard(given.top), "top", "a card of the deck");
  losses.check(hand.length === cards.length, "hand", "cards that the deck has beside the top card");
  losses.check(`${fitted}` === `${sizes}`, "hand_sizes", "sizes that fit the hand and the deck");

  const optional = (read, field, ...limits) => losses.optional(read, given[field], field, ...limits);
  const decision = offered
    ? decisionAmong(offered)
    : (optional(readChoice, "decision", DECISIONS.slice(0, -1)) ?? "turn");
  const drawn = decision === "turn" ? optional(readCard, "drawn") : null;
  const [starter, direction] = [optional(readCard, "starter"), optional(readWhole, "direction", -1, 1)];
  losses.check(direction !== 0, "direction", "1 or -1");
  const gone = optional(splitCards, "gone");
  return {
    rules,
    seat,
    hand,
    top,
    sizes: fitted,
    decision,
    drawn: losses.check([null, ...hand].includes(drawn), "drawn", "a card of the hand") ? drawn : null,
    starter: losses.check([null, ...rules.cards].includes(starter), "starter", "a card of the deck") ? starter : null,
    suit: optional(readSuit, "suit"),
    draws: Array.isArray(given.draws) ? null : optional(readSize, "draws"),
    silent: optional(readSeat, "silent", rules),
    stockSize: optional(readSize, "stock_size"),
    penalty: optional(readWhole, "penalty", 0, MAX_EVENTS),
    direction: direction || null,
    gone: gone && losses.each(readCard, gone, "gone"),
    lacks: readLacks(given.lacks, rules, losses),
    offered,
  };
}

function readLacks(given, rules, losses) {
  const lacks = Array.from({ length: rules.players }, () => []);
  for (const [seat, suits] of bySeat(given, "lacks", rules, losses)) {
    lacks[seat].push(...losses.each(readSuit, splitSuits(suits), `lacks.${seat}`));
  }
  return lacks;
}

function* bySeat(given, field, rules, losses) {
  for (const [key, item] of losses.optional(splitBySeat, given, field) ?? []) {
    const seat = losses.needed(readSeat, key, `${field}.${key}`, rules);
    if (seat !== null) yield [seat, item];
  }
}

/** A top card that the deck lacks stands as another of its suit, or as a wild one. */
function likeInTheDeck(top, hand, rules) {
  const isLike = (card) => !hand.includes(card) && (rules.wild[card] ? rules.wild[top] : suitOf(card) === suitOf(top));
  return rules.copies[top] ? top : (rules.cards.find(isLike) ?? rules.cards[0]);
}

function decisionAmong(offered) {
  if (offered.some((action) => action <= JOKER || action === DRAW)) return "turn";
  if (offered.some((action) => action < DRAW)) return "suit";
  return offered.includes(CALL) ? "call" : offered.includes(CATCH) ? "catch" : "turn";
}

/** A move that the rules would not offer here, such as a pass without a draw, could be made for ever. It is a last resort. */
function worthWeighing(table, offered) {
  if (table.decision === "suit") return offered.filter((action) => action >= NAME_SUIT && action < DRAW);
  if (table.decision !== "turn") return offered;
  const moves = offered.filter((action) => action <= JOKER);
  const mayDraw = table.penalty || (canDraw(table) && (!moves.length || table.rules.voluntary_draw));
  if (offered.includes(DRAW) && mayDraw) moves.push(DRAW);
  if (offered.includes(PASS) && (!moves.length || table.draws)) moves.push(PASS);
  return moves.length ? moves : [DRAW];
}
