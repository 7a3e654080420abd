// Cards are `suit * 13 + rank`, and 52 for a joker. Actions are cards, suits, draw, pass, call and catch.

import { ACTION_NAMES, JOKER, NAME_SUIT, RANKS, SUITS } from "./constants.mjs";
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

const RANK_SPELLINGS = new Map([...RANKS.map((name, rank) => [name, rank]), ["T", 9]]);
const SUIT_SPELLINGS = new Map(
  [...SUITS].flatMap((letter, suit) =>
    [letter, "♣♦♥♠"[suit], ACTION_NAMES[NAME_SUIT + suit].toUpperCase()].map((name) => [name, suit]),
  ),
);
const CARD_SPELLINGS = new Map([
  ["JK", JOKER],
  ["JOKER", JOKER],
  ...[...RANK_SPELLINGS].flatMap(([rankName, rank]) =>
    [...SUIT_SPELLINGS].map(([suitName, suit]) => [rankName + suitName, suit * 13 + rank]),
  ),
]);

const ACTION_SPELLINGS = new Map([
  ...CARD_SPELLINGS,
  ...[...SUIT_SPELLINGS].map(([name, suit]) => [name, NAME_SUIT + suit]),
  ...ACTION_NAMES.map((name, action) => [name.toUpperCase(), action]),
]);

/** Ignores case, spaces and the selector that makes a suit an emoji. */
function lookUp(spellings, text) {
  if (typeof text !== "string") return undefined;
  return spellings.get(text) ?? spellings.get(text.toUpperCase().replace(/[\s\ufe0e\ufe0f]/g, ""));
}

export const findRank = (text) => lookUp(RANK_SPELLINGS, typeof text === "number" ? String(text) : text);
export const findCard = (text) => lookUp(CARD_SPELLINGS, text);

/** From an action's number or name, with cards and suits in any spelling. */
export function findAction(move) {
  if (typeof move === "number") return move in ACTION_NAMES ? move : undefined;
  return lookUp(ACTION_SPELLINGS, move);
}

export const readRank = (text, field) => findRank(text) ?? expected(field, `one of ${RANKS.join(", ")}`, text);
export const readCard = (text, field) => findCard(text) ?? expected(field, 'a card such as "8H" or "10S"', text);
export const readSuit = (text, field) => lookUp(SUIT_SPELLINGS, text) ?? expected(field, "C, D, H or S", text);
