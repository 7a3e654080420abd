"""What the options of a `reset` ask of a learner's next games."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from crazy_eights.common.parsing import quote
from crazy_eights.envs.adapters.scripted_deal import Script, option, read_script
from crazy_eights.envs.rules import Rules


class Openings(NamedTuple):
    """Both by row, for the tables that have one."""

    scripts: dict[int, Script]
    seats: dict[int, int]  # the learner's


def read_openings(options: Sequence[Mapping[str, Any] | None], rules: Sequence[Rules]) -> Openings | None:
    """From each table's `dealer`, `stock` and `seat`."""
    if not any(options):
        return None
    openings, read = Openings({}, {}), {}
    for row, each in enumerate(options):
        variation = rules[row % len(rules)]
        if id(each) not in read:
            read[id(each)] = read_script(each, rules)
        if script := read[id(each)]:
            openings.scripts[row] = script
        if (seat := option(each, "seat")) is not None:
            if not hasattr(seat, "__index__") or not 0 <= seat < variation.players:
                raise ValueError(f"seat must be from 0 to {variation.players - 1}, not {quote(seat)}")
            openings.seats[row] = operator.index(seat)
    return openings
