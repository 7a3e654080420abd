// Any rules in plain words. envs/rules/explain.py is the original, and a test holds this to it.

import { CARDS, rankOf } from "./cards.mjs";
import { DECKS, JOKER, JOKER_POINTS, RANKS, SUITS } from "./constants.mjs";
import { cardName, listed, rankName, suitName } from "./names.mjs";

const DECK_WORDS = {
  standard52: "",
  jokers54: ", with two jokers in each deck",
  piquet32: ", from 7 up to ace",
  spanish48: ", Spanish suits, from 1 to 9 and sota, caballo and rey",
  spanish40: ", Spanish suits, from 1 to 7 and sota, caballo and rey",
};
const CALL_WORDS = {
  catch: "Left with one card, call it. If you stay silent, anyone may catch you, and you draw two.",
  mau: "Left with one card, and again on playing your last, call. If you stay silent, you draw one.",
};

const someCards = (count) => (count === 1 ? "one card" : `${count} cards`);
const wildName = (rules) => rankName(RANKS.indexOf(rules.wild_rank), rules.deck);
const ranksOf = (rules) => RANKS.filter((_, rank) => rules.cards.some((card) => rankOf(card) === rank));
const grouped = (number) => number.toLocaleString("en");

/** A paragraph for each part of the game, by heading. */
export function explain(rules) {
  const parts = {
    Deal: dealWords,
    Play: playWords,
    Draw: drawWords,
    Effects: effectWords,
    "Last card": lastCardWords,
    Score: scoreWords,
  };
  const paragraphs = Object.entries(parts).map(([heading, words]) => [heading, words(rules).filter(Boolean).join(" ")]);
  return Object.fromEntries(paragraphs.filter(([, text]) => text));
}

function dealWords(rules) {
  const { players, hand_size, decks, deck, cards } = rules;
  const size = cards.length / decks;
  const start = `${players} players get ${someCards(hand_size)} each from ${decks === 1 ? "one deck" : "two decks"}`;
  if (size === DECKS[deck].length) return [`${start} of ${size}${DECK_WORDS[deck]}.`];
  const ranks = listed(ranksOf(rules).map((rank) => rankName(RANKS.indexOf(rank), deck)));
  const suits = listed(rules.suits.map((suit) => suitName(SUITS.indexOf(suit), deck)));
  return [`${start} of ${size}: the ${ranks} of ${suits}${rules.copies[JOKER] ? ", and two jokers" : ""}.`];
}

const playWords = (rules) => [
  "Match the suit or the rank of the top card.",
  `Every ${wildName(rules)}${rules.copies[JOKER] ? " and joker" : ""} is wild:`,
  `play it on ${rules.wild_on_wild ? "any card" : "any card but a wild one"} and name a suit.`,
];

const drawWords = ({ voluntary_draw, max_draws, reshuffle }) => [
  voluntary_draw ? "You may draw even if you could play." : "Draw only if you cannot play.",
  max_draws === null
    ? "There is no limit in a turn; pass only if you can neither play nor draw."
    : `After drawing ${someCards(max_draws)}, play the card just drawn or pass.`,
  reshuffle ? "An empty stock is refilled from the discards." : "An empty stock stays empty.",
];

function whatItDoes({ draw, stacks, cancels, skip, reverse }, players) {
  const deeds = [
    draw && `makes the next player draw ${someCards(draw)}`,
    stacks && !cancels && `${draw ? "stacks on" : "passes on"} a penalty from its own rank`,
    cancels && "cancels a penalty from its own rank",
    reverse && players > 2 && "reverses the direction of play",
    (skip || (reverse && players === 2)) && "skips the next player",
  ];
  return listed(deeds.filter(Boolean));
}

function effectWords(rules) {
  const groups = new Map();
  for (const card of CARDS.filter((card) => rules.copies[card]).sort((a, b) => rankOf(a) - rankOf(b))) {
    // A wild card never answers a penalty.
    const effect = { ...rules.effect[card], ...(rules.wild[card] && { stacks: false, cancels: false }) };
    const key = JSON.stringify([rankOf(card), effect]);
    if (Object.values(effect).some(Boolean))
      groups.set(key, { effect, cards: [...(groups.get(key)?.cards ?? []), card] });
  }
  const sentences = [...groups.values()].map(({ effect, cards }) => {
    const names = cards.map((card) => cardName(card, rules.deck)).join(" or ");
    const subject =
      cards.length === rules.suits.length ? `Any ${rankName(rankOf(cards[0]), rules.deck)}` : `The ${names}`;
    return `${subject} ${whatItDoes(effect, rules.players)}.`;
  });
  const hasPenalties = [...groups.values()].some(({ effect }) => effect.draw);
  return [...sentences, hasPenalties && "Drawing a penalty ends your turn, and a wild card is no answer to one."];
}

const lastCardWords = (rules) => [
  CALL_WORDS[rules.last_card],
  !rules.finish_on_special && "You cannot go out on a wild card or a card with an effect.",
];

function scoreWords(rules) {
  const { target, scoring, deck } = rules;
  const ranks = ranksOf(rules);
  const values = [
    `A wild ${wildName(rules)} counts ${rules.wild_points}`,
    rules.copies[JOKER] && `a joker ${JOKER_POINTS}`,
    ranks.some((rank) => "JQK".includes(rank)) && "a court card 10",
    rules.wild_rank !== "A" && ranks.includes("A") && !deck.startsWith("spanish") && "an ace 1",
    "the rest their number.",
  ];
  return [
    "The first player out wins the hand; if nobody can go on, the fewest points in hand win it.",
    values.filter(Boolean).join(", "),
    scoring === "penalty"
      ? "Everyone is charged the points left in their own hand."
      : "The winner scores the points in each other hand, less any in their own.",
    target === null
      ? "One hand decides the game."
      : `Once a total reaches ${grouped(target)}, the ${scoring === "penalty" ? "lowest" : "highest"} total wins the game.`,
    `A hand is cut short, and scored as it stands, at move ${grouped(rules.max_moves)}.`,
  ];
}
