"""Turns `Rules` into the small tables that the engine reads."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from crazy_eights.envs import layout
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, RANKS, SUITS
from crazy_eights.envs.engine.state import CATCH_RULE, MAU_RULE, NO_CALL, VARIATION
from crazy_eights.envs.rules import Effect, Rules, RulesLike

NO_DRAW_LIMIT = MAX_CARDS + 1
SAME_NAMED_OPTIONS = ("players", "wild_on_wild", "voluntary_draw", "reshuffle", "finish_on_special")


def load_variations(rules: RulesLike | Sequence[RulesLike]) -> tuple[list[Rules], np.ndarray]:
    """One or several rules, loaded, and their records."""
    several: Sequence[Any] = rules if isinstance(rules, list | tuple) else [rules]
    if not several:
        raise ValueError("the list of rules is empty")
    loaded = [Rules.load(each) for each in several]
    variations = np.zeros(len(loaded), VARIATION)
    variations[:] = [variation_of(each)[0] for each in loaded]
    return loaded, variations


@functools.lru_cache(maxsize=1024)
def variation_of(rules: Rules) -> np.ndarray:
    """An array of one `VARIATION` record. It is shared: never change it."""
    deck = set(rules.cards)
    effects = [rules.effect(card) if card in deck else Effect() for card in range(CARD_KINDS)]

    def cards(test: Callable[[int], bool]) -> int:
        return sum(1 << card for card in deck if test(card))

    records = np.zeros(1, VARIATION)
    record = records[0]
    for option in (*SAME_NAMED_OPTIONS, "hand_size", "max_moves"):
        record[option] = getattr(rules, option)
    record["max_draws"] = rules.max_draws or NO_DRAW_LIMIT
    record["target"] = rules.target or 0
    record["last_card"] = {"none": NO_CALL, "catch": CATCH_RULE, "mau": MAU_RULE}[rules.last_card]
    record["penalty_scoring"] = rules.scoring == "penalty"
    record["namings"] = sum(1 << NAME_SUIT + SUITS.index(suit) for suit in rules.suits)
    record["wild"] = cards(rules.is_wild)
    record["special"] = cards(lambda card: rules.is_wild(card) or effects[card] != Effect())
    record["stacks"] = cards(lambda card: effects[card].stacks)
    record["cancels"] = cards(lambda card: effects[card].cancels)
    record["skips"] = cards(lambda card: effects[card].skip)
    record["reverses"] = cards(lambda card: effects[card].reverse)
    record["draw"] = [effect.draw for effect in effects]
    record["points"] = [rules.points(card) if card in deck else 0 for card in range(CARD_KINDS)]
    record["copies"] = np.bincount(rules.cards, minlength=CARD_KINDS)
    record["deck_size"] = len(rules.cards)
    record["deck"][: len(rules.cards)] = rules.cards
    _describe(rules, effects, record["copies"], layout.unpack(record["blank_observation"]))
    return records


def _describe(rules: Rules, effects: list[Effect], copies: np.ndarray, part: dict[str, np.ndarray]) -> None:
    """Write the rules in force into an observation's parts."""
    for option in SAME_NAMED_OPTIONS:
        part[option][0] = getattr(rules, option)
    part["effects"][:] = [
        min(effect.draw, layout.DRAW_BITS)
        + layout.STACKS_BIT * effect.stacks
        + layout.CANCELS_BIT * effect.cancels
        + layout.SKIP_BIT * effect.skip
        + layout.REVERSE_BIT * effect.reverse
        for effect in effects
    ]
    by_suit = copies[:JOKER].reshape(4, 13)
    part["copies"][:] = [*by_suit.max(0), copies[JOKER]]
    part["discards"][:JOKER] = (by_suit.max(0) - by_suit).ravel()
    part["wild_rank"][RANKS.index(rules.wild_rank)] = 1
    part["wild_points"][0] = min(rules.wild_points, 255)
    part["max_draws"][0] = rules.max_draws or 0
    part["last_card"][:] = rules.last_card == "catch", rules.last_card == "mau"
    part["penalty_scoring"][0] = rules.scoring == "penalty"
    part["target"][0] = min(((rules.target or 0) + 9) // 10, 255)
