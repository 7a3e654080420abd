"""Random rules such as a household might play: any whole deck, with any options and any ranks as action cards."""

from contextlib import suppress
from typing import Any

import numpy as np

from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.envs.cards import SUITS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.options import ODDS, RANKS_OF

SHARE_WITHOUT_EFFECTS = 0.2


def mixtures(count: int, seed: int) -> list[Rules]:
    """Asking for more leaves the first ones as they were."""
    return [_mixture(np.random.default_rng(each)) for each in game_seeds(seed, count, Purpose.MIXTURES)]


def has_whole_deck(rules: Rules) -> bool:
    """Whether training on mixtures prepares a policy for these rules."""
    return (rules.ranks, rules.suits) == (RANKS_OF[rules.deck], tuple(SUITS))


def _mixture(generator: np.random.Generator) -> Rules:
    while True:
        options = {name: _one_of(odds, generator) for name, odds in ODDS.items()}
        wild, *others = generator.permutation(RANKS_OF[options["deck"]]).tolist()
        effects = {} if generator.random() < SHARE_WITHOUT_EFFECTS else _effects(wild, others, options, generator)
        with suppress(ValueError):  # too few cards for the table
            return Rules.load("classic", **options, wild_rank=wild, effects=effects)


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
