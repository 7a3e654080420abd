// A hand's events in words, turn by turn, with the skips, reverses and penalties that no event names.

import { range, sum } from "../bot/arithmetic.mjs";
import { findAction, findCard } from "../bot/fields.mjs";
import { readRules } from "../bot/rules.mjs";
import { Table } from "../bot/table.mjs";
import { effectOfTurn } from "../bot/turns.mjs";
import { allOf, cardCount, YOU } from "./words.mjs";

const LONG_RUN = 8; // of draws, which a person may take for a fault
const MOST_NAMED = 3; // of the person's own drawn cards

/** A list of `{seat, isOver, text}`. */
export function tell(view, words, { table, turns } = retrace(view)) {
  const { rules } = table;
  const textOf = (...sentences) => sentences.flat().filter(Boolean).join(" ");
  const told = turns.map((turn) => {
    const effects = turn.isOver && turn.played.length > 0 && effectsOf(turn, rules, words);
    return { seat: turn.seat, isOver: turn.isOver, text: textOf(sentencesOf(turn, words), effects) };
  });
  const deal = { seat: view.dealer, played: [findCard(view.starter)], direction: 1, penalty: 0 };
  const effects = rules.starter === "acts" && effectsOf(deal, rules, words);
  return [{ text: textOf(`The pile starts with ${words.card(view.starter)}.`, effects) }, ...told];
}

/**
 * The `table` that the events lead to, and their `turns`. A turn includes the call, the catch and the suit that follow
 * its cards, and has the `direction` and the `penalty` that those cards met.
 */
export function retrace(view) {
  const table = Table.dealt(readRules(view.rules), view.dealer, findCard(view.starter));
  const [turns, ownDraws] = [[], [...view.draws]];
  for (const { type, card, suit } of view.events) {
    if (type === "reshuffle" || type === "penalty") continue; // the table tells them again
    const { turn: seat, decision, direction, penalty } = table;
    if (turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], played: [] });
    const [turn, action] = [turns.at(-1), findAction(card ?? suit ?? type)];
    if (decision === "turn") Object.assign(turn, { direction, penalty });
    if (card) turn.played.push(action);
    for (const event of table.move(action)) {
      const drawn = event.seat === YOU ? ownDraws.splice(0, event.cards ?? 0) : [];
      turn.events.push({ ...event, decision, owed: penalty, drawn, left: table.sizes[seat] });
    }
    turn.isOver = table.decision === "turn" && (type !== "draw" || table.turn !== seat);
  }
  return { table, turns };
}

/** In the person's latest turn. */
export function justDrawn(turns) {
  const turn = turns.findLast(({ seat }) => seat === YOU);
  return turn?.events.flatMap(({ drawn }) => drawn) ?? [];
}

/** The cards that some events brought: by name for the person, and by number for the others. */
function taken(events, words) {
  const count = events.reduce((total, event) => total + event.cards, 0);
  const names = events.flatMap(({ drawn }) => drawn.map((card) => words.card(card)));
  if (!names.length) return cardCount(count);
  return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
}

function sentencesOf({ seat, events }, words) {
  const [who, ofType] = [words.seats[seat], (wanted) => events.filter(({ type }) => type === wanted)];
  const [draws, cards] = [ofType("draw").filter(({ owed }) => !owed), ofType("play").map(({ card }) => card)];
  const penalty = ofType("draw").find(({ owed }) => owed);
  const acts = [];
  const asides = [ofType("reshuffle").length > 0 && "The discards were shuffled into a new stock."];
  const mayHoard = seat !== YOU && words.options.voluntary_draw && draws.length >= LONG_RUN;
  if (mayHoard) asides.push("In this game, drawing more than you need is allowed, and can pay.");
  if (draws.length) acts.push(`drew ${taken(draws, words)}`);
  if (cards.length) acts.push(`played ${cards.map((card) => words.card(card)).join(" then ")}`);
  for (const event of events) {
    const { type, decision } = event;
    if (type === "suit") acts.push(`named ${words.suits[event.suit]}`);
    if (type === "call") acts.push(`called “${words.call(event.left)}”`);
    if (type === "pass" && decision === "turn") acts.push("passed");
    if (type === "pass" && decision === "call") acts.push("stayed silent");
    if (type === "catch") asides.push(`${words.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${who} drew ${taken([event], words)} for not calling.`);
  }
  return [
    penalty && `${who} ${tookThePenalty(penalty, words)}.`,
    acts.length > 0 && `${who} ${allOf(acts)}.`,
    ...asides,
  ];
}

function tookThePenalty(event, words) {
  const forgiven = event.owed > event.cards ? ` (${event.owed - event.cards} more could not be drawn)` : "";
  const cost = words.options.penalty_ends_turn ? ", and lost the turn" : "";
  if (!event.cards) return `had nothing left to draw for the penalty${cost}`;
  return `took the penalty, ${taken([event], words)}${forgiven}${cost}`;
}

function effectsOf({ seat, played, ...before }, rules, words) {
  const [{ players }, effects] = [rules, played.map((card) => rules.effect[card])];
  const table = { ...before, rules, setCards: played.slice(0, -1), top: played.at(-1) };
  const { direction, skips, penalty } = effectOfTurn(table);
  const has = (name) => effects.some((effect) => effect[name]);
  const inOrder = range(skips + 1).map((place) => (seat + direction * (place + 1) + players) % players);
  const [skipped, next] = [inOrder.slice(0, -1), inOrder.slice(-1)];
  const turned = `Play reverses, and now runs ${direction < 0 ? "anti" : ""}clockwise.`;
  const cause = has("skip") ? "" : " by the reverse";
  return [
    has("reverse") && players > 2 && (direction === before.direction ? "The reverses cancel out." : turned),
    has("again") && `${words.seatsDo([seat], "has", "have")} another turn.`,
    !has("again") && skips > 0 && `${words.seatsDo(skipped, "is", "are")} skipped${cause}.`,
    penalty < before.penalty + sum(effects.map(({ draw }) => draw)) && "That cancels the penalty.",
    penalty > 0 && `${words.seatsDo(next, "is", "are")} to draw ${cardCount(penalty)}.`,
  ];
}
