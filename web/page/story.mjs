// A hand's events in words, turn by turn, with the skips, reverses and penalties that no event names.

import { allOf, cardCount, YOU } from "./words.mjs";

const MOST_NAMED = 3; // of the person's own drawn cards

/** A list of `{seat, isOver, text}`. */
export function tell(view, words) {
  const course = { direction: 1, penalty: 0, ownDraws: [...view.draws] };
  const turns = turnsIn(view, words);
  const told = turns.map(({ seat, events, isOver, left }, place) => {
    const card = events.find(({ type }) => type === "play")?.card;
    const isWaiting = place === turns.length - 1 && view.decision !== "turn";
    const sentences = sentencesOf(seat, events, course, words);
    if (card && left && !isWaiting) sentences.push(...effectsOf(seat, card, course, words));
    return { seat, isOver: isOver && !isWaiting, text: sentences.join(" ") };
  });
  return [{ text: `The pile starts with ${words.card(view.starter)}.` }, ...told];
}

/** A turn's events include the call, the catch and the suit that follow its card. */
function turnsIn(view, { options, cards }) {
  const { players, hand_size, last_card } = options;
  const sizes = view.hand_sizes.map(() => hand_size);
  const turns = [];
  let [answers, owes, reshuffled] = [0, false, false]; // `answers` to a last card are still to come
  for (const event of view.events) {
    const { type, seat } = event;
    if (type === "reshuffle") {
      reshuffled = true;
      continue;
    }
    const follows = answers > 0 || type === "suit" || type === "penalty";
    if (!follows && turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], isOver: false });
    const turn = turns.at(-1);
    turn.events.push({ ...event, reshuffled, isAnswer: answers > 0, isOwed: type === "draw" && owes });
    sizes[seat] += (event.cards ?? 0) - (type === "play");
    turn.left = sizes[turn.seat];
    turn.isOver ||= type !== "draw" || owes;
    reshuffled = false;
    if (type === "play") {
      const { draw, cancels } = cards[event.card].effect;
      owes = !cancels && (owes || draw > 0);
      answers = last_card === "catch" && turn.left === 1 ? players : Number(last_card === "mau" && turn.left <= 1);
    } else if (type === "draw") owes = false;
    else answers = type === "pass" && answers ? answers - 1 : 0;
  }
  return turns;
}

function sentencesOf(seat, events, course, words) {
  const taken = (chosen) => {
    const count = chosen.reduce((total, event) => total + event.cards, 0);
    const cards = seat === YOU ? course.ownDraws.splice(0, count) : [];
    if (!cards.length) return cardCount(count);
    const names = cards.map((card) => words.card(card));
    return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
  };
  const draws = events.filter(({ type }) => type === "draw");
  const deeds = [];
  if (draws[0]?.isOwed) {
    const forgiven = course.penalty - draws[0].cards;
    deeds.push(
      `took the penalty, ${taken(draws)}${forgiven ? ` (${forgiven} more could not be drawn)` : ""},`,
      "lost the turn",
    );
    course.penalty = 0;
  } else if (draws.length) deeds.push(`drew ${taken(draws)}`);

  const asides = events.some((event) => event.reshuffled) ? ["The discards were shuffled into a new stock."] : [];
  for (const event of events) {
    const { type, isAnswer } = event;
    if (type === "play") deeds.push(`played ${words.card(event.card)}`);
    if (type === "suit") deeds.push(`named ${words.suits[event.suit]}`);
    if (type === "call") deeds.push(`called “${words.call}”`);
    if (type === "pass" && event.seat === seat) deeds.push(isAnswer ? "stayed silent" : "passed");
    if (type === "catch") asides.push(`${words.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${words.seats[seat]} drew ${taken([event])} for not calling.`);
  }
  return [`${words.seats[seat]} ${allOf(deeds)}.`, ...asides];
}

function effectsOf(seat, card, course, { cards, seats, options: { players } }) {
  const { draw, cancels, skip, reverse } = cards[card].effect;
  const sentences = [];
  const step = () => (seat = (seat + course.direction + players) % players);
  const is = (each) => `${seats[each]} ${each === YOU ? "are" : "is"}`;
  if (reverse) course.direction *= -1;
  if (reverse && players > 2)
    sentences.push(`Play reverses, and now runs ${course.direction < 0 ? "anti" : ""}clockwise.`);
  if (skip || (reverse && players === 2)) sentences.push(`${is(step())} skipped${skip ? "" : " by the reverse"}.`);
  if (cancels && course.penalty) sentences.push("That cancels the penalty.");
  course.penalty = cancels ? 0 : course.penalty + draw;
  if (course.penalty) sentences.push(`${is(step())} to draw ${cardCount(course.penalty)}.`);
  return sentences;
}
