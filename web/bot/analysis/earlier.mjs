// The views that a seat had earlier in a hand, worked back from a later one. envs/views/earlier.py is the original.

import { ascending, sum } from "../arithmetic.mjs";
import { codeOf } from "../cards.mjs";
import { ACTION_NAMES, DRAW, JOKER, PASS, SUITS } from "../constants.mjs";
import { Faults, warnOf } from "../faults.mjs";
import { findCard, refuse } from "../fields.mjs";
import { legalActions } from "../legal.mjs";
import { evidenceOf, trialOf, wholeHand, withinTheRules } from "../lenient.mjs";
import { readQuestion, readView } from "../reading.mjs";
import { readStated } from "../stated.mjs";
import { extraCard } from "../strict.mjs";
import { Table } from "../table.mjs";
import { viewOf } from "../view.mjs";

const NEEDS_DRAWS = "a list of the cards that the seat drew, in order, without which its earlier hands are not known";

/** Unless `strict`, the `moments` start where the view tells enough. */
export function seenHand(view, strict) {
  const [faults, { decision, ...undecided }] = [new Faults(strict), view];
  const given = readStated(strict ? view : undecided, null, faults);
  const stated = strict ? given : withinTheRules({ ...given, scores: given.scores.map(() => 0) }, faults);
  const whole = strict ? readView(view) : wholeHand(stated, false);
  if (!whole) trialOf(evidenceOf(stated)); // which gives each event its number of cards
  const moments = whole ? byTheRules(stated, whole.past, faults) : [...asASitePlayed(stated, faults)].reverse();
  warnOf(faults.ignored, new Set());
  return {
    ...given,
    handNumber: Number.isInteger(view.hand_number) ? view.hand_number : 0,
    isOver: whole ? whole.table.decision === "over" : decision === "over" || stated.sizes.includes(0),
    moves: (whole?.past.actions ?? stated.events.filter(({ action }) => action !== null)).length,
    moments,
  };
}

/** The hand before it took these cards, or null if it does not hold them. */
function without(hand, cards) {
  const left = [...hand];
  for (const card of cards) {
    if (!left.includes(card)) return null;
    left.splice(left.indexOf(card), 1);
  }
  return left;
}

function byTheRules({ given, rules, seat, hand: last }, { dealer, starter, actions, draws: all }, faults) {
  const [table, events, moments] = [Table.dealt(rules, dealer, starter), [], []];
  const steps = actions.map((action, place) => {
    const [before, told] = [table.player === seat ? table.clone() : null, events.length];
    events.push(...table.move(action));
    return {
      place,
      action,
      before,
      told,
      taken: sum(events.slice(told).map((event) => (event.seat === seat && event.cards) || 0)),
    };
  });
  let [hand, draws] = [last, all];
  for (const { place, action, before, told, taken } of steps.reverse()) {
    const cards = draws.slice(draws.length - taken);
    if (cards.includes(null) && faults.strict) refuse("draws", `should be ${NEEDS_DRAWS}`);
    if (!faults.check(!cards.includes(null), "draws", NEEDS_DRAWS)) break;
    hand = without(hand, cards) ?? refuse("draws", "lists a card that the seat has neither played nor kept");
    draws = draws.slice(0, draws.length - taken);
    if (!before) continue;
    if (action <= JOKER) hand = [...hand, action].sort(ascending);
    const drawn = draws.at(-1) ?? null;
    if (before.draws && drawn === null) break;
    const legal = legalActions(before, hand, drawn);
    if (!legal.includes(action) || extraCard(hand, before) !== undefined) {
      refuse("events", `move ${place + 1} was not open to a seat with that hand`);
    }
    const seen = { seat, dealer, starter, events: events.slice(0, told), hand, drawn, draws };
    const view = viewOf({ ...seen, source: sourceOf(given, rules), table: before, scores: [], handNumber: 0 });
    moments.push({
      number: place + 1,
      rules,
      decision: before.decision,
      options: legal.length,
      actions: actions.slice(place, place + 3),
      view,
    });
  }
  return moments.reverse();
}

/** A lenient view may leave the number of players to its hand sizes. */
function sourceOf(given, { players }) {
  return { ...(typeof given.rules === "string" ? { preset: given.rules } : given.rules), players };
}

/** The latest first. Each is a lenient reading of the events before it. */
function* asASitePlayed({ given, rules, seat, events, starter, ...last }, faults) {
  let [{ hand, stockSize }, sizes] = [last, [...last.sizes]];
  let draws = Array.isArray(given.draws) ? given.draws.map(findCard) : [];
  let number = 1 + events.filter(({ action }) => action !== null).length;
  const asJson = events.map(({ type, seat, card, suit, cards }) => ({
    type,
    seat,
    card: codeOf(card),
    suit: SUITS[suit],
    cards,
  }));
  for (const [place, { type, seat: mover = 0, action, card, cards: count }] of [...events.entries()].reverse()) {
    number -= action !== null;
    sizes[mover] += (type === "play") - count;
    stockSize = stockSize === null || type === "reshuffle" ? null : stockSize + count;
    if (mover !== seat || type === "reshuffle") continue;
    const cards = draws.slice(draws.length - count);
    hand = cards.length === (count ?? 0) ? without(hand, cards) : null;
    if (!faults.check(hand, "draws", NEEDS_DRAWS)) return;
    [hand, draws] = [card === null ? hand : [...hand, card], draws.slice(0, draws.length - count)];
    const top = events.slice(0, place).findLast((event) => event.type === "play")?.card ?? starter;
    if (top === null || Math.min(...sizes) < 1) return;
    if (!["play", "draw", "suit"].includes(type)) continue;
    const justDrew =
      events[place - 1]?.seat === seat && events[place - 1].type === "draw" && rules.drawn_card !== "ends_turn";
    const view = {
      ...{ rules: given.rules, seat, hand: hand.map(codeOf), top: codeOf(top), hand_sizes: [...sizes] },
      ...{
        stock_size: stockSize,
        starter: codeOf(starter),
        events: asJson.slice(0, place),
        drawn: justDrew ? codeOf(draws.at(-1)) : null,
      },
    };
    // The move that was made is legal, whatever our rules say.
    const goesOn = rules.sets && type === "play" && continuesSet(events[place - 1], events[place]);
    const { table, drawn } = readQuestion(view, {
      legal: goesOn ? [action, PASS] : action <= JOKER ? [action, DRAW] : [action],
      strict: false,
    });
    const legal = [...new Set([action, ...legalActions(table, [...hand].sort(ascending), drawn)])];
    const reading = { legal: legal.map((each) => ACTION_NAMES[each]), strict: false };
    const next = events[place + 1]?.seat === seat ? [events[place + 1].action] : [];
    yield { number, rules, decision: table.decision, options: legal.length, actions: [action, ...next], view, reading };
  }
}

const continuesSet = (before, { seat, card }) =>
  before?.seat === seat && before.card !== null && before.card % 13 === card % 13;
