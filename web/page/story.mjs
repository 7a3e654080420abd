// A hand's events in words, turn by turn, with the skips, reverses and penalties that no event names.

import { allOf, cardCount, YOU } from "./words.mjs";

const MOST_NAMED = 3; // of the person's own drawn cards

/** A list of `{seat, isOver, text}`. */
export function tell(view, words) {
  const told = turnsIn(view, words).map((turn, place, turns) => {
    const isWaiting = place === turns.length - 1 && view.decision !== "turn";
    const effects = turn.effect && turn.left && !isWaiting ? effectsOf(turn, words) : [];
    const text = [...sentencesOf(turn, words), ...effects].filter(Boolean).join(" ");
    return { seat: turn.seat, isOver: turn.isOver && !isWaiting, text };
  });
  return [{ text: `The pile starts with ${words.card(view.starter)}.` }, ...told];
}

/** A turn's events include the call, the catch and the suit that follow its card. `owed` is the penalty before it. */
function turnsIn(view, { options: { players, hand_size, last_card }, cards }) {
  const [turns, sizes, ownDraws] = [[], Array(players).fill(hand_size), [...view.draws]];
  let [answers, penalty, direction] = [0, 0, 1]; // `answers` to a last card are still to come
  for (const [place, event] of view.events.entries()) {
    const { type, seat, cards: count = 0 } = event;
    if (type === "reshuffle") continue;
    const follows = answers > 0 || type === "suit" || type === "penalty";
    if (!follows && turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], isOver: false, owed: penalty });
    const turn = turns.at(-1);
    turn.events.push({ ...event, isAnswer: answers > 0, drawn: seat === YOU ? ownDraws.splice(0, count) : [] });
    sizes[seat] += count - (type === "play");
    turn.left = sizes[turn.seat];
    turn.isOver ||= type !== "draw" || penalty > 0;
    turn.reshuffled ||= view.events[place - 1]?.type === "reshuffle";
    if (type === "play") {
      const { effect } = cards[event.card];
      penalty = effect.cancels ? 0 : penalty + effect.draw;
      direction *= effect.reverse ? -1 : 1;
      Object.assign(turn, { effect, penalty, direction });
      answers = last_card === "catch" && turn.left === 1 ? players : Number(last_card === "mau" && turn.left <= 1);
    } else if (type === "draw") penalty = 0;
    else answers = type === "pass" && answers ? answers - 1 : 0;
  }
  return turns;
}

/** The cards that some events brought: by name for the person, and by number for the others. */
function taken(events, words) {
  const count = events.reduce((total, event) => total + event.cards, 0);
  const names = events.flatMap(({ drawn }) => drawn.map((card) => words.card(card)));
  if (!names.length) return cardCount(count);
  return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
}

function sentencesOf({ seat, events, owed, reshuffled }, words) {
  const draws = events.filter(({ type }) => type === "draw");
  const [acts, asides] = [[], [reshuffled && "The discards were shuffled into a new stock."]];
  if (draws.length && owed) {
    const forgiven = owed > draws[0].cards ? ` (${owed - draws[0].cards} more could not be drawn)` : "";
    acts.push(`took the penalty, ${taken(draws, words)}${forgiven},`, "lost the turn");
  } else if (draws.length) acts.push(`drew ${taken(draws, words)}`);
  for (const event of events) {
    const { type, isAnswer } = event;
    if (type === "play") acts.push(`played ${words.card(event.card)}`);
    if (type === "suit") acts.push(`named ${words.suits[event.suit]}`);
    if (type === "call") acts.push(`called “${words.call}”`);
    if (type === "pass" && event.seat === seat) acts.push(isAnswer ? "stayed silent" : "passed");
    if (type === "catch") asides.push(`${words.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${words.seats[seat]} drew ${taken([event], words)} for not calling.`);
  }
  return [`${words.seats[seat]} ${allOf(acts)}.`, ...asides];
}

function effectsOf({ seat, effect: { cancels, skip, reverse }, owed, penalty, direction }, { seats }) {
  const players = seats.length;
  const nextIs = () => `${seats[(seat = (seat + direction + players) % players)]} ${seat === YOU ? "are" : "is"}`;
  return [
    reverse && players > 2 && `Play reverses, and now runs ${direction < 0 ? "anti" : ""}clockwise.`,
    (skip || (reverse && players === 2)) && `${nextIs()} skipped${skip ? "" : " by the reverse"}.`,
    cancels && owed && "That cancels the penalty.",
    penalty && `${nextIs()} to draw ${cardCount(penalty)}.`,
  ];
}
