// Any rules in plain words. The sentences are in configs/words/rules.yaml, and the twin is envs/rules/explain.py.

import { CARDS, codeOf, rankOf } from "./cards.mjs";
import { DECKS, JOKER, JOKER_POINTS, RANKS, RULE_PHRASES } from "./constants.mjs";
import { speaker } from "./phrases.mjs";

/** A paragraph for each part of the game, by heading. */
export function explain(rules) {
  const [say, deckSize] = [speaker(RULE_PHRASES, rules.deck), rules.cards.length / rules.decks];
  const values = {
    ...rules,
    ranks: RANKS.filter((_, rank) => rules.cards.some((card) => rankOf(card) === rank)),
    deck_size: deckSize,
    whole_deck: deckSize === DECKS[rules.deck].length,
    jokers: rules.copies[JOKER],
    joker_points: JOKER_POINTS,
    action_cards: actionCards(rules),
    penalties: rules.effect.some(({ draw }) => draw),
  };
  const paragraphs = Object.entries(RULE_PHRASES.paragraphs).map(([heading, phrase]) => [heading, say(phrase, values)]);
  return Object.fromEntries(paragraphs.filter(([, text]) => text));
}

/** Grouped by rank and effect. */
function actionCards(rules) {
  const groups = {};
  for (const card of CARDS.filter((card) => rules.copies[card]).sort((a, b) => rankOf(a) - rankOf(b))) {
    // A wild card never answers a penalty.
    const effect = { ...rules.effect[card], ...(rules.wild[card] && { stacks: false, cancels: false }) };
    const group = { ...effect, rank: RANKS[rankOf(card)], codes: [] };
    if (Object.values(effect).some(Boolean)) (groups[JSON.stringify(group)] ??= group).codes.push(codeOf(card));
  }
  return Object.values(groups).map((group) => ({ ...group, whole_rank: group.codes.length === rules.suits.length }));
}
