"""Random rules such as a household might play: any whole deck, with any options and any ranks as action cards."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.cards import SUITS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.options import HOUSE_OPTIONS, ODDS, RANKS_OF

SHARE_WITHOUT_EFFECTS, SHARE_WITH_AGAIN, SHARE_WITH_POINTS = 0.2, 0.15, 0.1
WITHIN_REACH = {"hand_size": 15, "draw": 8, "points": 150}  # half as much again as the most that a mixture has
# No preset and no mixture has all the options of an entry, so these are left for testing play under rules never seen.
HELD_OUT: tuple[dict[str, Any], ...] = (
    {"sets": True, "last_card": "mau"},
    {"sets": True, "deck": "piquet32"},
    {"teams": True, "drawn_card": "must_play"},
    {"teams": True, "finish_on_special": False},
    {"starter": "plain", "wild_on_wild": False},
    {"drawn_card": "ends_turn", "scoring": "penalty"},
    {"stacking": "any", "voluntary_draw": False, "reshuffle": False},
)


def mixtures(count: int, seed: int, house_rules: bool = False) -> list[Rules]:
    """Asking for more leaves the first ones as they were. With `house_rules`, none is held out."""
    return _drawn(count, seed, house_rules, lambda rules: not (house_rules and is_held_out(rules)))


def held_out_mixtures(count: int, seed: int) -> list[Rules]:
    return _drawn(count, seed, True, is_held_out)


def is_held_out(rules: Rules) -> bool:
    return any(all(getattr(rules, name) == value for name, value in options.items()) for options in HELD_OUT)


def beyond_mixtures(rules: Rules) -> list[str]:
    """The options for which training on mixtures does not prepare a policy. `web/bot/judge.mjs` has the twin."""
    is_beyond = {
        "ranks": rules.ranks != RANKS_OF[rules.deck],
        "suits": rules.suits != tuple(SUITS),
        "hand_size": rules.hand_size > WITHIN_REACH["hand_size"],
        "wild_points": rules.wild_points > WITHIN_REACH["points"],
        "effects": any(rules.effect(card).draw > WITHIN_REACH["draw"] for card in rules.cards),
        "points": any(points > WITHIN_REACH["points"] for _, points in rules.own_points_in_force),
    }
    return [name for name, is_so in is_beyond.items() if is_so]


def _drawn(count: int, seed: int, house_rules: bool, is_wanted: Callable[[Rules], bool]) -> list[Rules]:
    generators = map(np.random.default_rng, game_seeds(seed, count, Purpose.MIXTURES))
    return [next(filter(is_wanted, _candidates(generator, house_rules))) for generator in generators]


def _candidates(generator: np.random.Generator, house_rules: bool) -> Iterator[Rules]:
    while True:
        options = {name: _one_of(odds, generator) for name, odds in ODDS.items() if name not in HOUSE_OPTIONS}
        wild, *others = generator.permutation(RANKS_OF[options["deck"]]).tolist()
        effects = {} if generator.random() < SHARE_WITHOUT_EFFECTS else _effects(wild, others, options, generator)
        if house_rules:
            options |= {name: _one_of(odds, generator) for name, odds in ODDS.items() if name in HOUSE_OPTIONS}
            options["teams"] &= options["players"] in (4, 6)
            effects |= {others[6]: {"again": True}} if generator.random() < SHARE_WITH_AGAIN else {}
            options["points"] = dict.fromkeys(others[:3], 20) if generator.random() < SHARE_WITH_POINTS else {}
        with suppress(ValueError):  # too few cards for the table
            yield Rules.load("classic", **options, wild_rank=wild, effects=effects)


def _effects(wild: str, ranks: list[str], options: dict[str, Any], generator: np.random.Generator) -> dict[str, Any]:
    def penalty(odds: dict[int, int]) -> dict[str, Any]:
        return {"draw": _one_of(odds, generator), "stacks": bool(generator.random() < 0.6)}

    suits = generator.permutation(list(SUITS)).tolist()
    heavy, cancels = penalty({3: 1, 4: 1, 5: 2}), {"cancels": True}
    answered = {ranks[4] + suit: heavy if place < 2 else cancels for place, suit in enumerate(suits)}
    chances: list[tuple[float, dict[str, Any]]] = [
        (0.75, {ranks[0]: penalty({1: 1, 2: 6, 3: 1})}),
        (0.7, {ranks[1]: {"skip": True}}),
        (0.55, {ranks[2]: {"reverse": True}}),
        (0.2, {ranks[3] + suits[0]: heavy}),
        (0.15, answered),
        (0.1, {ranks[5]: penalty({1: 1, 3: 1, 4: 1})}),
        (0.05, {wild: {"draw": 2}}),
        (0.6 * (options["deck"] == "jokers54"), {"JK": {"draw": _one_of({2: 1, 4: 2, 5: 1}, generator)}}),
    ]
    return {
        key: effect for chance, entries in chances if generator.random() < chance for key, effect in entries.items()
    }


def _one_of(odds: dict[Any, int], generator: np.random.Generator) -> Any:
    weights = np.array(list(odds.values()))
    return list(odds)[generator.choice(len(odds), p=weights / weights.sum())]
