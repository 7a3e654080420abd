// Any rules as a page needs them, and in plain words. The sentences are in configs/words/rules.yaml, and the twin is
// envs/rules/explain.py.

import { cardName, CARDS, codeOf, rankOf, suitName } from "./cards.mjs";
import { DECKS, JOKER, JOKER_POINTS, OPTIONS, RANKS, RULE_PHRASES, SUITS } from "./constants.mjs";
import { speaker } from "./phrases.mjs";
import { ownPoints, pointsOf, readRules } from "./rules.mjs";
import { copied } from "./view.mjs";

/** Every option, what each card does, and all of it in words. */
export function describeRules(source) {
  const rules = readRules(source);
  const about = (card) => ({
    name: cardName(card, rules.deck),
    wild: rules.wild[card],
    points: pointsOf(rules, card),
    effect: { ...rules.effect[card] },
  });
  return {
    options: copied(Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, rules[name]]))),
    cards: Object.fromEntries(rules.cards.map((card) => [codeOf(card), about(card)])),
    suits: Object.fromEntries(rules.suits.map((suit) => [suit, suitName(SUITS.indexOf(suit), rules.deck)])),
    words: explain(rules),
  };
}

/** A paragraph for each part of the game, by heading. */
function explain(rules) {
  const [say, deckSize] = [speaker(RULE_PHRASES, rules.deck), rules.cards.length / rules.decks];
  const wildEffects = rules.cards.filter((card) => rules.wild[card]).map((card) => workingEffect(rules, card));
  const values = {
    ...rules,
    ranks: RANKS.filter((_, rank) => rules.cards.some((card) => rankOf(card) === rank)),
    deck_size: deckSize,
    whole_deck: deckSize === DECKS[rules.deck].length,
    jokers: rules.copies[JOKER],
    joker_points: JOKER_POINTS,
    action_cards: grouped(rules, (card) => workingEffect(rules, card)),
    penalties: rules.effect.some(({ draw }) => draw),
    wild_answers: wildEffects.some(({ stacks, cancels }) => stacks || cancels),
    own_values: grouped(rules, (card) => ({ points: ownPoints(rules, card) })),
    usual_ranks: rules.cards.filter((card) => !ownPoints(rules, card)).map((card) => usualRank(rules, card)),
  };
  const paragraphs = Object.entries(RULE_PHRASES.paragraphs).map(([heading, phrase]) => [heading, say(phrase, values)]);
  return Object.fromEntries(paragraphs.filter(([, text]) => text));
}

/** Cards of one rank with the same fields, of which some are set. */
function grouped(rules, fieldsOf) {
  const groups = {};
  for (const card of CARDS.filter((card) => rules.copies[card]).sort((a, b) => rankOf(a) - rankOf(b))) {
    const group = { ...fieldsOf(card), rank: RANKS[rankOf(card)], codes: [] };
    if (Object.values(fieldsOf(card)).some(Boolean)) (groups[JSON.stringify(group)] ??= group).codes.push(codeOf(card));
  }
  return Object.values(groups).map((group) => ({ ...group, whole_rank: group.codes.length === rules.suits.length }));
}

/** A wild card answers a penalty only where any rank does. */
function workingEffect(rules, card) {
  const isNoAnswer = rules.wild[card] && rules.stacking !== "any";
  return { ...rules.effect[card], ...(isNoAnswer && { stacks: false, cancels: false }) };
}

const usualRank = (rules, card) => (card === JOKER ? "JK" : rules.wild[card] ? "wild" : RANKS[rankOf(card)]);
