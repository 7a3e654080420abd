// Reads a view from a site whose engine has the last word. Only what a view cannot do without is ever refused.
// envs/lenient/reading.py is the twin.

import { ascending, clip, sum } from "./arithmetic.mjs";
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
import { readDeeds, showIdleReverse } from "./deeds.mjs";
import { tableFrom } from "./evidence.mjs";
import {
  expected,
  ifReadable,
  isObject,
  knownFields,
  parsed,
  readChoice,
  readList,
  readSeat,
  readSize,
  readWhole,
  refuse,
} from "./fields.mjs";
import { canDraw, legalActions } from "./legal.mjs";
import { NO_EFFECT, readRules } from "./rules.mjs";

const LENIENT_FIELDS = [...VIEW_FIELDS, "gone", "lacks"];

const ofSeat = (bySeat, seat) => (typeof bySeat === "object" ? bySeat?.[seat] : null);
const readable = (read, items) =>
  (Array.isArray(items) ? items.slice(0, MAX_CARDS) : []).flatMap((item) => ifReadable(read, item) ?? []);

/** A position as `readView` gives it. `offered` are the site's legal actions, or null to go by the rules. */
export function readLeniently(view, offered) {
  const data = parsed(view, "view");
  if (!isObject(data)) expected("view", "an object", data);
  const given = knownFields(data, LENIENT_FIELDS);
  const stated = readStated(given, offered);
  const { seat, hand, drawn, top } = stated;
  const deeds = readDeeds(given.events, stated.rules);
  const rules = showIdleReverse(deeds, stated) ? withoutReverses(stated.rules) : stated.rules;
  const table = tableFrom({ ...stated, rules }, deeds);
  // The site may have dealt the penalty out already.
  const answers = (action) => action > JOKER || rankOf(action) === rankOf(top);
  if (offered && table.decision === "turn" && !(offered.includes(DRAW) && offered.every(answers))) table.penalty = 0;

  const most = rules.target ? rules.target - 1 : MAX_SCORE;
  const scores = table.sizes.map((_, each) =>
    clip(ifReadable(readWhole, ofSeat(given.scores, each), 0, MAX_SCORE), 0, most),
  );
  const legal = offered ? worthWeighing(table, offered) : legalActions(table, hand, drawn);
  return { table, seat, hand, drawn, scores, legal, events: given.events, statedRules: stated.rules };
}

function withoutReverses(rules) {
  const idle = (effect) => (Object.values(effect).some(Boolean) ? effect : NO_EFFECT);
  return { ...rules, effect: rules.effect.map((effect) => idle({ ...effect, reverse: false })) };
}

function readStated(given, offered) {
  const sizes = readList(given.hand_sizes, "hand_sizes", MAX_PLAYERS, readSize);
  if (sizes.length < 2) refuse("hand_sizes", `needs one for each of 2 to ${MAX_PLAYERS} players`);
  const rules = readRules(given.rules, { players: sizes.length });
  const seat = readSeat(given.seat ?? 0, "seat", rules);
  const cards = readList(given.hand, "hand", MAX_CARDS, readCard).sort(ascending);
  const top = likeInTheDeck(readCard(given.top, "top"), cards, rules);

  // Whatever the view says, no more cards are in play than the deck has.
  const placed = copiesOf([top]);
  const hand = cards.filter((card) => placed[card]++ < rules.copies[card]);
  const fitted = sizes.map((_, each) => (each === seat ? hand.length : 0));
  for (const each of sizes.keys()) {
    if (each !== seat) fitted[each] = Math.min(sizes[each], rules.cards.length - 1 - sum(fitted));
  }

  const [suit, drawn, starter] = [
    ifReadable(readSuit, given.suit),
    ifReadable(readCard, given.drawn),
    ifReadable(readCard, given.starter),
  ];
  const decision = offered ? decisionAmong(offered) : ifReadable(readChoice, given.decision, DECISIONS.slice(0, -1));
  return {
    rules,
    seat,
    hand,
    top,
    suit,
    sizes: fitted,
    decision: decision ?? "turn",
    drawn: hand.includes(drawn) && (decision ?? "turn") === "turn" ? drawn : null,
    starter: rules.copies[starter] ? starter : null,
    stockSize: ifReadable(readSize, given.stock_size),
    penalty: ifReadable(readWhole, given.penalty, 0, MAX_EVENTS),
    direction: [1, -1].find((direction) => String(direction) === String(given.direction)) ?? null,
    gone: Array.isArray(given.gone) ? readable(readCard, given.gone) : null,
    lacks: sizes.map((_, each) => readable(readSuit, ofSeat(given.lacks, each))),
  };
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
