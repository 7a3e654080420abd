// Facts in plain words. A test holds the sentences to those of Python's analysis/reasons.py.

import { findCard } from "./cards.mjs";
import { DRAW, JOKER, PASS, SUITS } from "./constants.mjs";
import { cardName, moveName, suitName } from "./names.mjs";

const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

const inWords = (number) => NUMBERS[number] ?? String(number);
const counted = (number, noun) => `${inWords(number)} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

function often(chance) {
  const tenths = Math.round(10 * chance);
  return { 0: "hardly ever", 1: "1 time in 10", 10: "nearly always" }[tenths] ?? `${tenths} times in 10`;
}

function doing(move, deck) {
  const name = moveName(move, deck);
  if (move[0] >= DRAW) return `${name}ing`;
  return `${move[0] > JOKER ? "naming" : move[0] === JOKER ? "playing the" : "playing"} ${name}`;
}

/** Why `best` is put ahead of `other`. `names` go by seat. */
export function reasonFor({ best, other, facts, isClose }, deck, names) {
  const words = {
    best: moveName(best, deck),
    other: moveName(other, deck),
    after: `after ${other[0] <= JOKER ? moveName(other, deck) : doing(other, deck)}`,
    waits: best[0] === DRAW || best[0] === PASS,
    seat: (seat) => String(names[seat] ?? `seat ${seat}`),
    suit: (suit) => suitName(SUITS.indexOf(suit), deck),
    card: (code) => cardName(findCard(code), deck),
  };
  const subject = capital(doing(best, deck));
  const sentences = facts.map((fact, place) => SENTENCES[fact.kind](fact, place ? `${subject} also` : subject, words));
  if (isClose) sentences.push(`It is close between ${words.best} and ${words.other}.`);
  return (
    sentences.join(" ") ||
    `No simple fact puts ${words.best} ahead of ${words.other}; the choice comes from the play that follows.`
  );
}

const SENTENCES = {
  goes_out: (_, subject) => `${subject} empties your hand.`,
  calls: () => "Calling costs nothing, and silence can cost you cards.",
  catches: () => "Catching makes the silent player draw.",
  plays_again: (_, subject) => `${subject} gives you another turn, and you have a card to follow it.`,
  holds_up: ({ seat, cards }, subject, words) =>
    `${subject} keeps the turn from ${words.seat(seat)}, which has only ${counted(cards, "card")}.`,
  fewer_cards: ({ cards, otherwise }, subject, { after }) =>
    `${subject} leaves you ${counted(cards, "card")}, against ${inWords(otherwise)} ${after}.`,
  danger: ({ chance, otherwise }, subject, { after }) =>
    `${subject} lets someone go out before your next turn ${often(chance)}, against ${often(otherwise)} ${after}.`,
  follows: ({ chance, otherwise }, subject, { after }) =>
    `${subject} leaves you a plain card for your next turn ${often(chance)}, against ${often(otherwise)} ${after}.`,
  penalty({ seat, cards, answers }, subject, words) {
    const unless = answers >= 0.05 ? `, unless it has an answer, as it does ${often(answers)}` : "";
    return `${subject} makes ${words.seat(seat)} draw ${inWords(cards)} and lose its turn${unless}.`;
  },
  stuck(fact, _, words) {
    const [cause, who] = causeOf(fact, words);
    const [stuck, otherwise] = [fact.chance, fact.otherwise].map((chance) => Math.round(10 * chance));
    const odds = stuck === 10 ? `${who} can hardly ever follow` : `${often(fact.chance)} ${who} cannot follow`;
    const rest = otherwise ? `is stuck ${often(fact.otherwise)}` : "nearly always can";
    return `${capital(cause)} ${odds} ${words.best}, while ${words.after} it ${rest}.`;
  },
  saves_wild({ card, last }, subject, words) {
    const later = words.waits ? "for later" : "for when you are stuck";
    return `${subject} saves your ${words.card(card)} ${last ? "to go out on" : later}.`;
  },
  own_suit({ suit, cards, otherwise, other_suit }, subject, words) {
    const rest = `${words.after} it would be ${words.suit(other_suit)}, with ${otherwise ? inWords(otherwise) : "none"}`;
    return `${subject} leaves ${words.suit(suit)} in play, with ${inWords(cards)} more in your hand; ${rest}.`;
  },
  sheds({ points, otherwise, fewest }, subject) {
    const danger = fewest <= 3 ? `, with an opponent down to ${counted(fewest, "card")}` : "";
    return `${subject} sheds ${points} points rather than ${otherwise}${danger}.`;
  },
  rank({ card, unseen, otherwise }, subject, words) {
    const mates = `${counted(unseen, "unseen card")} of its rank, against ${inWords(otherwise)} for ${words.other}`;
    return `${subject} gets rid of the card that is harder to match later: ${words.card(card)} has ${mates}.`;
  },
};

/** The start of the sentence, and how it then refers to the seat. */
function causeOf({ seat, suit, named, drew_turns_ago: turns, lacks, cards_that_follow: cards }, words) {
  const who = words.seat(seat);
  const when = turns === 1 ? "in its last turn" : `${inWords(turns)} turns ago`;
  if (named) return [`${who} has just named ${words.suit(named)}, so`, "it"];
  if (turns) return [`${who} drew on ${words.suit(suit)} ${when}, so`, "it"];
  if (lacks) return [`${who} has no ${words.suit(suit)}, so`, "it"];
  if (cards !== undefined) return [`With ${counted(cards, "unseen card")} to fit,`, who];
  return ["Going by what is known of its hand,", who];
}
