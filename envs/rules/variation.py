"""Turns `Rules` into the record that the engine reads."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, get_args, get_origin

import numpy as np

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, MAX_CARDS, SUITS
from crazy_eights.envs.engine.native.card_simd import LANE_OF, LANES
from crazy_eights.envs.engine.state import NO_DRAW_LIMIT
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.options import FIELDS


def load_variations(rules: RulesLike | Sequence[RulesLike]) -> tuple[list[Rules], np.ndarray]:
    """One or several rules, loaded, and their records."""
    several: Sequence[Any] = rules if isinstance(rules, list | tuple) else [rules]
    if not several:
        raise ValueError("the list of rules is empty")
    loaded = [Rules.load(each) for each in several]
    return loaded, np.array([variation_of(each)[0] for each in loaded], _record_type())


@functools.lru_cache(maxsize=1024)
def variation_of(rules: Rules) -> np.ndarray:
    """An array of one record. It is shared: never change it."""
    records = np.array([tuple(_fields(rules).values())], _record_type())
    for layout in LAYOUTS.values():
        layout.write_rules(records[0], layout.unpack(records[0][layout.template]))
    return records


def _fields(rules: Rules) -> dict[str, Any]:
    deck, every = set(rules.cards), range(CARD_KINDS)

    def cards(test: Callable[[int], object]) -> np.int64:
        return np.int64(sum(1 << card for card in deck if test(card)))

    def lanes(number: Callable[[int], float], kind: type) -> np.ndarray:
        return np.bincount(LANE_OF, [number(card) if card in deck else 0 for card in every], LANES).astype(kind)

    points = np.array([rules.points(card) if card in deck else 0 for card in every], np.int16)
    return dict(_options(rules)) | {
        "max_draws": np.int64(rules.max_draws or NO_DRAW_LIMIT),
        "penalty_scoring": np.bool_(rules.scoring == "penalty"),
        "deck_size": np.int64(len(rules.cards)),
        "namings": np.int64(sum(1 << NAME_SUIT + SUITS.index(suit) for suit in rules.suits)),  # a set of actions
        # Sets of cards
        "wild": cards(rules.is_wild),
        "special": cards(lambda card: rules.is_wild(card) or rules.effect(card)),
        "cannot_start": cards(rules.cannot_start),
        "stacks": cards(lambda card: rules.effect(card).stacks),
        "cancels": cards(lambda card: rules.effect(card).cancels),
        "skips": cards(lambda card: rules.effect(card).skip),
        "again": cards(lambda card: rules.effect(card).again),
        "reverses": cards(lambda card: rules.effect(card).reverse),
        # By card
        "points": points,
        "draw": np.array([rules.effect(card).draw for card in every], np.uint8),
        "seats_skipped": np.array([rules.effect(card).seats_skipped(rules.players) for card in every], np.uint8),
        "copies": np.bincount(rules.cards, minlength=CARD_KINDS).astype(np.uint8),
        "deck": np.array(rules.cards + (0,) * (MAX_CARDS - len(rules.cards)), np.uint8),
        "house_rules_change_play": np.bool_(not set(rules.house_rules) <= {"points"}),
        # The same in the order of SIMD lanes. The minimum with a byte of 255 or 0 keeps a count or drops it.
        "plain_lanes": lanes(lambda card: 255 * (not rules.is_wild(card)), np.uint8),
        "answer_lanes": lanes(lambda card: 255 * (rules.effect(card).stacks or rules.effect(card).cancels), np.uint8),
        "skip_lanes": lanes(lambda card: 255 * bool(rules.effect(card).seats_skipped(rules.players)), np.uint8),
        "draw_lanes": lanes(lambda card: 255 * bool(rules.effect(card).draw), np.uint8),
        "plain_by_lane": lanes(lambda card: not rules.is_wild(card), np.float32),
        "points_by_lane": lanes(rules.points, np.float32),
        **{layout.template: np.zeros(layout.size, layout.dtype) for layout in LAYOUTS.values()},
    }


def _options(rules: Rules) -> Iterator[tuple[str, np.generic]]:
    """Every switch, number and choice under its own name. None is 0, and a choice is its place among the choices."""
    for name, field in FIELDS.items():
        value = getattr(rules, name)
        if field.annotation is bool:
            yield name, np.bool_(value)
        elif field.annotation in (int, int | None):
            yield name, np.int64(value or 0)
        elif get_origin(field.annotation) is Literal and name != "deck":  # which the engine has card by card
            yield name, np.int64(get_args(field.annotation).index(value))


@functools.cache
def _record_type() -> np.dtype:
    return np.dtype([(name, value.dtype, value.shape) for name, value in _fields(Rules()).items()], align=True)
