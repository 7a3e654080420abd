"""What a model's latest observations, of version 0, tell about its training, where nothing else was saved."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

import numpy as np

from crazy_eights.envs.game import Game
from crazy_eights.envs.layout.v0 import LAYOUT, RULES, SLICES, unpack
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS

RULE_BYTES = np.r_[tuple(SLICES[name] for name in RULES)]


def are_raw(observations: np.ndarray) -> bool:
    """Whether the game could have given them. Changed ones can still be whole numbers, once cast to its bytes."""
    parts = unpack(observations)
    in_range = (observations >= 0) & (observations <= LAYOUT.high) & (observations % 1 == 0)
    fit = (parts["hand"].sum(1) == parts["hand_sizes"][:, 0]) & (parts["players"][:, 0] >= 2)
    return bool(in_range.all() and fit.all())


def rules_shown(observations: np.ndarray, claimed: list[Rules]) -> list[Rules]:
    """The `claimed` rules if they account for every row. Otherwise presets that do, or else none."""
    shown = {tuple(row[RULE_BYTES]): row for row in observations}
    if shown.keys() <= set(map(_bytes_of, claimed)):
        return claimed
    found = [next((each for each in _presets_for(row) if _bytes_of(each) == key), None) for key, row in shown.items()]
    return [each for each in found if each] if all(found) else []


def _bytes_of(rules: Rules) -> tuple[int, ...]:
    return tuple(Game(rules, 0).observe()[0][RULE_BYTES])


def _presets_for(observation: np.ndarray) -> Iterator[Rules]:
    parts = unpack(observation)
    table = {"players": int(parts["players"][0]), "target": 10 * int(parts["target"][0]) or None}
    for name in [*PRESETS, *map("+".join, permutations(PRESETS, 2))]:
        with suppress(ValueError):  # too few cards for the table
            yield Rules.load(name, **table)
