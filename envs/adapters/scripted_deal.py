"""A scripted deal, as every environment's `reset` takes it in its options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from crazy_eights.common.parsing import normalise
from crazy_eights.envs.fields import split_cards
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules

Script = Mapping[str, Any]  # keywords of `Game`


def option(options: Mapping[str, Any] | None, name: str) -> Any:
    """Others are left alone, since wrappers pass their own options down."""
    return next((value for key, value in (options or {}).items() if normalise(key) == name), None)


def read_script(options: Mapping[str, Any] | None, rules: Iterable[Rules]) -> Script:
    """The options `dealer` and `stock`, checked against all the rules before any table is touched."""
    script = {name: value for name in ("dealer", "stock") if (value := option(options, name)) is not None}
    if "stock" in script:
        script["stock"] = split_cards(script["stock"])
    for each in rules if script else ():
        Game(each, 0, **script)
    return script


def deal_again(tables: np.ndarray, rules: Sequence[Rules], scripts: Mapping[int, Script]) -> None:
    """Give tables that have just been dealt their scripted deals, by row. Their seeds stay."""
    for row, script in scripts.items():
        variation = tables["variation"][row]
        tables[row] = Game(rules[variation], tables["seed"][row], **script).to_table()[0]
        tables["variation"][row] = variation


def at_every_table(script: Script, tables: int) -> dict[int, Script]:
    return dict.fromkeys(range(tables), script) if script else {}
