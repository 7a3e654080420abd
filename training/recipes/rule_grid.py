"""The rules of a run: one variation, a list of them, or a grid."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pydantic import Field

from crazy_eights.agents.spec import read_agents
from crazy_eights.common.commas import is_one_count, require_no_decimal_comma
from crazy_eights.common.limits import MAX_VARIATIONS, checked_count
from crazy_eights.common.parsing import Options, match_keys, normalise, prefixed, whole_number
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.kept import LIST_OPTIONS
from crazy_eights.envs.rules.options import CARD_TABLES
from crazy_eights.evaluation.suites import TEST, load_suite

LONGEST_LIST = 40  # letters of names in a label


class _SuitePart(Options):
    """The rule sets of a benchmark, as in `{suite: unseen, split: train, first: 10}`."""

    suite: str
    split: str | None = None
    first: int | None = Field(None, ge=1)

    def rules(self) -> list[Rules]:
        if (suite := load_suite(self.suite, self.split, usual="train")).split == TEST:
            raise ValueError(f"the test split of {suite.name} is for `benchmark` alone; use train or validation")
        if (self.first or 0) > len(suite.rules):
            raise ValueError(f"first is {self.first}, but there are only {len(suite.rules)} rule sets")
        return [*suite.rules.values()][: self.first]


def expand_rules(source: object, **overrides: Any) -> list[Rules]:
    """Every variation that `source` stands for. One that is listed twice stays twice, and so gets more tables.

    >>> len(expand_rules({"base": ["online", "classic"], "players": [2, 3, 4]}))
    6
    """
    cells = list(itertools.islice(_cells(source), MAX_VARIATIONS + 1))
    if not cells:
        raise ValueError("the list is empty")
    if len(cells) > MAX_VARIATIONS:
        raise ValueError(f"a run takes at most {MAX_VARIATIONS:,} variations")
    return [Rules.load(base, **options | overrides) for base, options in cells]


def name_of_variations(rules: Sequence[Rules], beside: Iterable[Sequence[Rules]] = ()) -> str:
    """Such as `online, switch and 6 more`. Where some are left out, it keeps those that the lists `beside` lack."""
    counts = Counter(rules)
    weighted = len(set(counts.values())) > 1
    names = {each: f"{each.name} ×{count}" if weighted and count > 1 else each.name for each, count in counts.items()}
    shown = list(names.values())
    if len(", ".join(shown)) > LONGEST_LIST and len(shown) > 2:
        elsewhere = Counter(pair for others in beside for pair in Counter(others).items())
        rarest = [names[each] for each in sorted(names, key=lambda each: elsewhere[each, counts[each]])]
        ends = itertools.accumulate(len(name) + 2 for name in rarest)
        fitting = max(1, sum(end <= LONGEST_LIST for end in ends))
        shown = [*rarest[:fitting], f"{len(names) - fitting} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def read_axis(name: str, values: object, whole: bool) -> list[Any]:
    """The values along one axis of a grid: a list, one value, or text such as `2, 3`. `whole` ones are no fractions."""
    if isinstance(values, list | tuple | range):
        return list(values)
    if not isinstance(values, str) or (text := values.strip()).startswith(("'", '"')):
        return [values]
    with prefixed(f"{name}: "):
        if is_one_count(text, whole):
            return [text]
        require_no_decimal_comma(text, whole)
        return read_agents(text)


def _cells(source: Any) -> Iterator[tuple[Any, dict[str, Any]]]:
    if isinstance(source, list | tuple):
        for item in source:
            yield from _cells(item)
    elif isinstance(source, Mapping) and "suite" in map(normalise, source):
        yield from ((rules, {}) for rules in _SuitePart.parse(source).rules())
    elif isinstance(source, Mapping) and _is_grid(source):
        grid = match_keys(source, ("base", "preset", "presets", "weight", *Rules.option_names()))
        with prefixed("weight: "):
            weight = checked_count(whole_number(grid.pop("weight", 1)), "it", MAX_VARIATIONS)
        presets = {key: grid.pop(key) for key in ("preset", "presets") if key in grid}
        if presets and "base" in grid:
            raise ValueError("give base or presets, not both")
        bases = grid.pop("base", presets)
        axes = [read_axis(name, values, True) if _is_axis(name, values) else [values] for name, values in grid.items()]
        if bases == [] or not math.prod(map(len, axes)):
            raise ValueError("a grid has an empty list")
        for base, options in _cells(bases):
            for values in itertools.product(*axes):
                yield from [(base, options | dict(zip(grid, values, strict=True)))] * weight
    else:
        yield source, {}


def _is_grid(options: Mapping[Any, Any]) -> bool:
    named = ((normalise(key), value) for key, value in options.items())
    return any(name in ("base", "weight") or _is_axis(name, value) for name, value in named)


def _is_axis(name: str, value: object) -> bool:
    """A list of presets is none: as in a rules file, they are joined. Ranks and suits take a list of lists."""
    if isinstance(value, str):
        return "," in value and name not in ("preset", "presets", "description", *CARD_TABLES, *LIST_OPTIONS)
    if not isinstance(value, list | tuple) or name in ("preset", "presets"):
        return False
    return name not in LIST_OPTIONS or any(isinstance(each, list | tuple) for each in value)
