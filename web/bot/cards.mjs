// Cards are `suit * 13 + rank`, and 52 for a joker. Actions are cards, suits, draw, pass, call and catch.

import { ACTION_NAMES, JOKER, NAME_SUIT, RANK_NAMES, RANKS, SUIT_NAMES, SUITS } from "./constants.mjs";
import { expected } from "./fields.mjs";

export const CARD_KINDS = JOKER + 1;
export const CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);

/** A joker has suit 4 and rank 13. */
export const suitOf = (card) => Math.floor(card / 13);
export const rankOf = (card) => (card === JOKER ? 13 : card % 13);
export const codeOf = (card) => ACTION_NAMES[card];

/** Copies by card, as a sorted list. */
export function cardsOf(copies) {
  const cards = [];
  for (const card of CARDS) for (let copy = 0; copy < copies[card]; copy++) cards.push(card);
  return cards;
}

export function copiesOf(cards) {
  const copies = new Uint8Array(CARD_KINDS);
  for (const card of cards) copies[card] += 1;
  return copies;
}

// envs/cards.py reads the same spellings.
const RANK_WORDS = "one two three four five six seven eight nine ten".split(" ");
const numberedIn = (...lists) => lists.flatMap((names) => [...names].map((name, place) => [name.toLowerCase(), place]));

const SUIT_SPELLINGS = new Map([
  ...numberedIn(SUITS, "♣♦♥♠", "♧♢♡♤", ...SUIT_NAMES, ...SUIT_NAMES.map((names) => names.map((s) => s.slice(0, -1)))),
  ["❤", 2],
]);
const RANK_NUMBERS = RANKS.map((_, rank) => String(rank + 1));
const RANK_SPELLINGS = new Map([...numberedIn(RANKS, ...RANK_NAMES, RANK_WORDS, RANK_NUMBERS), ["t", 9]]);
const RANK_PLURALS = new Map(
  [...RANK_SPELLINGS].flatMap(([name, rank]) =>
    name.length > 2 ? [[name + (name === "six" ? "es" : "s"), rank]] : [],
  ),
);

const CARD_SPELLINGS = new Map(["jk", "joker", "jokers", ..."🃏🂿🃟"].map((name) => [name, JOKER]));
for (const [rankName, rank] of [...RANK_SPELLINGS, ["0", 9]]) {
  for (const [suitName, suit] of SUIT_SPELLINGS) {
    const names = ["of", "de", "-", "-of-"].map((joint) => rankName + joint + suitName);
    // "twos" is no spade
    if (rankName.length <= 2 || !/^[a-z]$/.test(suitName)) names.push(rankName + suitName, suitName + rankName);
    for (const name of names) CARD_SPELLINGS.set(name, suit * 13 + rank);
    // Unicode's playing cards start with spades, and have a knight between the jack and the queen.
    CARD_SPELLINGS.set(String.fromCodePoint(0x1f0d1 - 16 * suit + rank + (rank > 10)), suit * 13 + rank);
  }
}

/** Ignores case, spaces, underscores and the selector that makes a suit an emoji. */
function lookUp(spellings, text) {
  if (typeof text !== "string") return undefined;
  const folded = text.normalize("NFKC").toLowerCase();
  return spellings.get(folded.replace(/[\s_\ufe0e\ufe0f]/g, ""));
}

export const findCard = (text) => lookUp(CARD_SPELLINGS, text);
export const findSuit = (text) => lookUp(SUIT_SPELLINGS, text);

export function findRank(rank) {
  const text = typeof rank === "number" ? String(rank) : rank;
  return lookUp(RANK_SPELLINGS, text) ?? lookUp(RANK_PLURALS, text);
}

/** From an action's number or name, with cards and suits in any spelling. */
export function findAction(move) {
  if (typeof move === "number") return move in ACTION_NAMES ? move : undefined;
  const [named, suit] = [ACTION_NAMES.indexOf(move?.trim?.().toLowerCase()), findSuit(move)];
  return named >= 0 ? named : suit === undefined ? findCard(move) : NAME_SUIT + suit;
}

/** The two actions of `8S hearts`, `8♠ naming hearts` or `8♠ → hearts`. */
export function findCardAndSuit(move) {
  const parts = /^(.+?)\s*(?:\snaming\s|→|->|[\s:])\s*(\S+)$/i.exec(move?.trim?.().slice(0, 100) ?? "");
  const [card, suit] = [findCard(parts?.[1]), findSuit(parts?.[2])];
  return card === undefined || suit === undefined ? undefined : [card, NAME_SUIT + suit];
}

export const readRank = (text, field) => findRank(text) ?? expected(field, `one of ${RANKS.join(", ")}`, text);
export const readCard = (text, field) => findCard(text) ?? expected(field, 'a card such as "8H" or "10S"', text);
export const readSuit = (text, field) => findSuit(text) ?? expected(field, "C, D, H or S", text);
