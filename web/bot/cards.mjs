// Cards are `suit * 13 + rank`, and 52 for a joker. Actions are cards, suits, draw, pass, call and catch.

import {
  ACTION_NAMES,
  CARD_PATTERN,
  CARD_SPELLINGS,
  JOKER,
  NAME_SUIT,
  RANK_SPELLINGS,
  RANKS,
  SUIT_SPELLINGS,
} from "./constants.mjs";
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

/** Without case, spaces, underscores or the selector that makes a suit an emoji. */
function plain(text) {
  const folded = typeof text === "string" ? text.normalize("NFKC").toLowerCase() : "";
  return folded.replace(/[\s_\ufe0e\ufe0f]/g, "");
}

const lookUp = (spellings, name) => (Object.hasOwn(spellings, name) ? spellings[name] : undefined);
export const findSuit = (text) => lookUp(SUIT_SPELLINGS, plain(text));
export const findRank = (rank) => lookUp(RANK_SPELLINGS, plain(typeof rank === "number" ? String(rank) : rank));

export function findCard(text) {
  const name = plain(text);
  const parts = !Object.hasOwn(CARD_SPELLINGS, name) && name.match(CARD_PATTERN);
  if (!parts) return lookUp(CARD_SPELLINGS, name);
  return 13 * SUIT_SPELLINGS[parts[2] ?? parts[3]] + (RANK_SPELLINGS[parts[1] ?? parts[4]] ?? 9);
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
