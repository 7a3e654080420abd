"""Any rules in plain words. The sentences are in `configs/words/rules.yaml`."""

from typing import Any

from crazy_eights.envs.cards import JOKER, card_code, rank_of
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.rules.options import DECKS, JOKER_POINTS
from crazy_eights.envs.rules.phrases import Phrases


def explain(rules: RulesLike) -> dict[str, str]:
    """A paragraph for each part of the game, by heading."""
    rules = Rules.load(rules)
    phrases, deck_size = Phrases("rules", rules.deck), len(rules.cards) // rules.decks
    values = {name: getattr(rules, name) for name in Rules.option_names()} | {
        "deck_size": deck_size,
        "whole_deck": deck_size == len(DECKS[rules.deck]),
        "jokers": JOKER in rules.cards,
        "joker_points": JOKER_POINTS,
        "action_cards": _action_cards(rules),
        "penalties": any(rules.effect(card).draw for card in rules.cards),
    }
    paragraphs = phrases.book["paragraphs"].items()
    return {heading: text for heading, phrase in paragraphs if (text := phrases.say(phrase, values))}


def _action_cards(rules: Rules) -> list[dict[str, Any]]:
    """Grouped by rank and effect."""
    groups: dict[tuple[int, Effect], list[str]] = {}
    for card in sorted(set(rules.cards), key=lambda card: (rank_of(card), card)):
        effect = rules.effect(card)
        if rules.is_wild(card):  # it never answers a penalty
            effect = effect.model_copy(update={"stacks": False, "cancels": False})
        if effect:
            groups.setdefault((rank_of(card), effect), []).append(card_code(card))
    return [
        dict(effect, codes=codes, rank=codes[0][:-1], whole_rank=len(codes) == len(rules.suits))
        for (_, effect), codes in groups.items()
    ]
