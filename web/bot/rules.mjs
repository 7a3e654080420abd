// The rules in force: every option, and what it means for each card.

import { CARDS, codeOf, copiesOf, rankOf, suitOf } from "./cards.mjs";
import { DECKS, JOKER, JOKER_POINTS, RANKS, SUITS } from "./constants.mjs";
import { refuse } from "./fields.mjs";
import { readOptions } from "./options.mjs";

export const NO_EFFECT = { draw: 0, stacks: false, cancels: false, skip: false, reverse: false };

/** The options under their own names, with `cards` (the sorted deck) and tables by card. */
export function readRules(source, changes = {}) {
  const rules = Object.assign(readOptions(source), changes);
  rules.decks ??= rules.players <= 5 ? 1 : 2;
  rules.hand_size ??= rules.players === 2 ? 7 : 5;
  const deckRanks = RANKS.filter((_, rank) => DECKS[rules.deck].includes(rank));
  const absent = rules.ranks?.find((rank) => !deckRanks.includes(rank));
  if (absent) refuse("rules.ranks", `deck ${rules.deck} has no ${absent}`);
  if (rules.ranks?.length === deckRanks.length) rules.ranks = null;
  rules.suits ??= [...SUITS];
  const isKept = (card) =>
    card === JOKER ||
    (rules.suits.includes(SUITS[suitOf(card)]) && (rules.ranks ?? RANKS).includes(RANKS[rankOf(card)]));
  rules.cards = [];
  for (const card of DECKS[rules.deck].filter(isKept))
    for (let copy = 0; copy < rules.decks; copy++) rules.cards.push(card);
  rules.copies = copiesOf(rules.cards);
  rules.wild = CARDS.map((card) => card === JOKER || RANKS[rankOf(card)] === rules.wild_rank);
  rules.effect = CARDS.map((card) => (rules.copies[card] && effectOf(card, rules.effects)) || NO_EFFECT);
  refuseContradictions(rules);
  return rules;
}

/** A card's own entry, or else its rank's. */
function effectOf(card, effects) {
  return codeOf(card) in effects ? effects[codeOf(card)] : effects[RANKS[rankOf(card)]];
}

export function pointsOf(rules, card) {
  if (card === JOKER) return JOKER_POINTS;
  return rules.wild[card] ? rules.wild_points : Math.min(rankOf(card) + 1, 10);
}

function refuseContradictions(rules) {
  const inDeck = (key) => rules.cards.some((card) => key === codeOf(card) || key === RANKS[rankOf(card)]);
  if (!inDeck(rules.wild_rank)) refuse("rules.wild_rank", `deck ${rules.deck} has no ${rules.wild_rank}`);
  for (const [key, effect] of Object.entries(rules.effects)) {
    if (effect && !inDeck(key)) refuse(`rules.effects.${key}`, `deck ${rules.deck} has no ${key}`);
  }
  const needed = rules.players * rules.hand_size + rules.cards.filter((card) => rules.wild[card]).length + 1;
  if (rules.cards.length < needed) {
    refuse("rules.hand_size", `${rules.players} players need ${needed} cards, but there are ${rules.cards.length}`);
  }
}
