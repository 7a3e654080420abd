"""The benchmark's suites. A released one never changes, and nor do the agents that it seats."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from crazy_eights import configs
from crazy_eights.common.parsing import match_name, prefixed
from crazy_eights.common.yaml_files import read_yaml
from crazy_eights.envs.rules import Rules

SUITES = ("presets", "unseen", "memory", "teams")
TEST = "test"


@dataclass(frozen=True)
class Suite:
    name: str
    description: str
    games: int  # of each task
    rules: Mapping[str, Rules]  # by the names that results give them
    opponents: tuple[str, ...]
    partners: tuple[str | None, ...] = (None,)  # none is a copy of the agent
    hides_past: bool = False
    split: str | None = None

    @property
    def tasks(self) -> list[tuple[str, str | None, str]]:
        """Each is the name of its rules, a partner and an opponent."""
        return list(product(self.rules, self.partners, self.opponents))


def load_suite(name: str, split: str | None = None, usual: str = TEST) -> Suite:
    """`usual` is the split to take by default, of a suite that has several."""
    return _loaded(match_name(name, SUITES, "suite"), split, usual)


@cache
def _loaded(name: str, split: str | None, usual: str) -> Suite:
    stated = read_yaml(Path(configs.__file__).parent / "suites" / f"{name}.yaml")
    if splits := stated.get("splits"):
        with prefixed(f"{name}: "):
            split = match_name(split or usual, splits, "split")
    elif split:
        raise ValueError(f"the suite {name} has no splits")
    if splits:  # whose rules have very long names
        rules = {f"{split} {number}": Rules.load(each) for number, each in enumerate(splits[split], 1)}
    else:
        rules = {f"{each['preset']}, {each['players']} players": Rules.load(each) for each in stated["rules"]}
    partners = (None if name == "self" else name for name in stated.get("partners", ["self"]))
    seated = tuple(stated["opponents"]), tuple(partners)
    return Suite(
        name, stated["description"], int(stated["games"]), rules, *seated, bool(stated.get("hides_past")), split
    )
