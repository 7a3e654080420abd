"""What the options of every environment's `reset` ask of the next games."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from crazy_eights.common.parsing import normalise
from crazy_eights.envs.fields import checked_seat, split_cards
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules

Script = Mapping[str, Any]  # keywords of `Game`


class Openings(NamedTuple):
    """Both by row, for the tables that have one."""

    scripts: dict[int, Script]
    seats: dict[int, int]  # the learner's


def read_script(options: Mapping[str, Any] | None, rules: Sequence[Rules]) -> Script:
    """The options `dealer` and `stock`, checked against all the rules before any table is touched."""
    script = {name: value for name in ("dealer", "stock") if (value := _option(options, name)) is not None}
    if "stock" in script:
        script["stock"] = split_cards(script["stock"])
    for each in rules if script else ():
        Game(each, 0, **script)
    return script


def read_openings(options: Sequence[Mapping[str, Any] | None], rules: Sequence[Rules]) -> Openings:
    """From each table's `dealer`, `stock` and `seat`."""
    openings, distinct = Openings({}, {}), {id(each): each for each in filter(None, options)}
    scripts = {key: read_script(each, rules) for key, each in distinct.items()}
    for row, each in enumerate(options if distinct else ()):
        if script := scripts.get(id(each)):
            openings.scripts[row] = script
        if (seat := _option(each, "seat")) is not None:
            openings.seats[row] = checked_seat(seat, rules[row % len(rules)].players)
    return openings


def deal_again(tables: np.ndarray, rules: Sequence[Rules], scripts: Mapping[int, Script]) -> None:
    """Give tables that have just been dealt their scripted deals, by row. Their seeds stay."""
    for row, script in scripts.items():
        variation = tables["variation"][row]
        tables[row] = Game(rules[variation], tables["seed"][row], **script).to_table()[0]
        tables["variation"][row] = variation


def _option(options: Mapping[str, Any] | None, name: str) -> Any:
    """Others are left alone, since wrappers pass their own options down."""
    return next((value for key, value in (options or {}).items() if normalise(key) == name), None)
