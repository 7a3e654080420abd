// Rules as a page needs them: every option, what each card does, and all of it in words.

import { codeOf } from "./cards.mjs";
import { OPTIONS, SUITS } from "./constants.mjs";
import { explain } from "./explain.mjs";
import { cardName, suitName } from "./names.mjs";
import { pointsOf, readRules } from "./rules.mjs";

export function describeRules(source) {
  const rules = readRules(source);
  const about = (card) => ({
    name: cardName(card, rules.deck),
    wild: rules.wild[card],
    points: pointsOf(rules, card),
    effect: { ...rules.effect[card] },
  });
  return {
    options: structuredClone(Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, rules[name]]))),
    cards: Object.fromEntries(rules.cards.map((card) => [codeOf(card), about(card)])),
    suits: Object.fromEntries(rules.suits.map((suit) => [suit, suitName(SUITS.indexOf(suit), rules.deck)])),
    words: explain(rules),
  };
}
