// A site's events as evidence: what can be read of them, and which cards were taken as a penalty.
// envs/views/events.py is the twin.

import { readCard, readSuit } from "./cards.mjs";
import { EVENT_FIELDS, EVENT_TYPES, MAX_EVENTS } from "./constants.mjs";
import { isNone, isObject, readChoice, readSeat, readSize } from "./fields.mjs";
import { Losses } from "./losses.mjs";
import { NO_EFFECT } from "./rules.mjs";

/** Events that cannot be read are left out. */
export function readDeeds(events, rules, losses = new Losses()) {
  if (isNone(events) || !losses.check(Array.isArray(events), "events", "a list")) return [];
  losses.check(events.length <= MAX_EVENTS, "events", `at most ${MAX_EVENTS}`);
  const latest = [...events.entries()].slice(-MAX_EVENTS);
  return latest.flatMap(([place, event]) => [...deedsIn(event, `events.${place}`, rules, losses)]);
}

function* deedsIn(event, path, rules, losses) {
  if (!losses.check(isObject(event), path, "an object")) return;
  const given = losses.fields(event, EVENT_FIELDS, `${path}.`);
  const type = losses.needed(readChoice, given.type, `${path}.type`, EVENT_TYPES);
  const seat = type === "reshuffle" ? 0 : losses.needed(readSeat, given.seat, `${path}.seat`, rules);
  if (type === null || seat === null) return;
  const deed = { type, seat, card: null, suit: null, cards: null, effect: NO_EFFECT, owed: false };
  if (type !== "play" && type !== "suit") {
    yield { ...deed, cards: losses.optional(readSize, given.cards, `${path}.cards`) };
    return;
  }
  if (type === "play") {
    const card = losses.needed(readCard, given.card, `${path}.card`);
    if (card === null || !losses.check(rules.copies[card], `${path}.card`, "a card of the deck")) return;
    yield { ...deed, card, effect: rules.effect[card] };
    if (!rules.wild[card] || isNone(given.suit)) return;
  }
  const suit = losses.needed(readSuit, given.suit, `${path}.suit`);
  if (suit !== null) yield { ...deed, type: "suit", suit };
}

/**
 * Gives every deed its `cards`, and marks as `owed` those that take or answer a penalty. Returns the penalty that is
 * left for `seat`. Unless it has a turn, the last card played has not had its effect yet.
 */
export function settlePenalties(deeds, seat, hasTurn) {
  const waiting = hasTurn ? null : deeds.findLast((deed) => deed.type === "play");
  let [penalty, giver, taker] = [0, null, null];
  const owedBy = (each) => (each !== giver && (taker === null || taker === each) ? penalty : 0);
  for (const deed of deeds) {
    if (deed.type === "play") {
      const { draw, stacks, cancels } = deed.effect;
      penalty = stacks || cancels ? owedBy(deed.seat) : 0;
      deed.owed = penalty > 0;
      if (deed === waiting) deed.effect = NO_EFFECT;
      else penalty = cancels ? 0 : penalty + draw;
      [giver, taker] = [deed === waiting ? null : deed.seat, null];
    } else if (deed.type === "draw") {
      penalty = owedBy(deed.seat);
      deed.owed = penalty > 0;
      deed.cards ??= penalty || 1;
      [penalty, taker] = [Math.max(penalty - deed.cards, 0), deed.seat];
    }
    deed.cards = deed.type === "draw" || deed.type === "penalty" ? (deed.cards ?? 1) : 0;
  }
  return owedBy(seat);
}

/** The hand sizes before the deeds, as far as they tell. */
export function sizesBefore(deeds, sizes) {
  const before = [...sizes];
  for (const { type, seat, cards } of deeds) before[seat] += (type === "play") - cards;
  return before;
}

/** Whether, between two players, the other one has moved straight after a reverse. */
export function showIdleReverse(deeds, { rules, seat, decision }) {
  const moves = [...deeds.filter((deed) => deed.type !== "reshuffle"), { seat, type: decision }];
  const isIdle = (deed, next) =>
    deed.effect?.reverse && next.seat !== deed.seat && /^(play|draw|turn)$/.test(next.type);
  return rules.players === 2 && moves.slice(1).some((next, place) => isIdle(moves[place], next));
}
