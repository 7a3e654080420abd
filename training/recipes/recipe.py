"""A recipe: everything that decides how a run trains. Importing this loads no torch."""

import os
from collections.abc import Mapping
from functools import cached_property
from statistics import fmean
from typing import Annotated, Any, Literal, Self, TypeAlias

import numpy as np
import yaml
from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, SerializeAsAny, model_validator

from crazy_eights.agents.loading import built_in_name
from crazy_eights.agents.networks import read_architecture
from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.agents.own_settings import class_name
from crazy_eights.agents.play_style import Briskness
from crazy_eights.agents.protocol import Agent, require_readable
from crazy_eights.agents.spec import read_agents, read_lineup, read_weights
from crazy_eights.agents.tables.opponents import SELF, require_fit
from crazy_eights.common.formats import RECIPE_VERSION
from crazy_eights.common.limits import MAX_GAMES, MAX_SEED, MAX_STEPS, MAX_THREADS, MAX_VARIATIONS
from crazy_eights.common.parsing import Minutes, Options, Seconds, is_none, match_name, quote
from crazy_eights.envs.layout import Layout
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.solving.deals import require_few_deals
from crazy_eights.training.algorithms import ALGORITHMS
from crazy_eights.training.algorithms.settings import CustomSettings, DQNSettings, PPOSettings
from crazy_eights.training.recipes.rule_grid import expand_rules, name_of_variations

POOL, CUSTOM = "pool", "custom"
ANY_GPU = ("cuda", "gpu")
ALGO_SECTIONS = (*ALGORITHMS, CUSTOM)
# These say where and how safely a run trains, not what it learns, so a resumed run may change them.
MACHINE_SETTINGS = ("threads", "device", "backend", "checkpoint_seconds", "ppo.precision")
# A stored recipe leaves these values out, since a sweep's folders may be named by its digest. They never change.
OMITTED = {
    "mixtures": 0,
    "partner": None,
    "forgetful": 0,
    "brisk": False,
    "briskness.waits": 0,
    "fit_chance": False,
    "backend": "auto",
    "ppo.optimizer": "adam",
    "ppo.control_variates": False,
    "ppo.subsample": 1.0,
    "ppo.critic": None,
    "ppo.critic_learning_rate": 1e-3,
    "pool.keep": False,
    "evaluation.rules": None,
    "evaluation.validation": False,
    "evaluation.exploitability": False,
}

OpponentNames: TypeAlias = str | list[str] | dict[str, float]


def _agent_name(name: object) -> str:
    if not isinstance(name, str | os.PathLike) or not (text := os.fspath(name).strip()):
        raise ValueError(f"expected an agent's name or path, not {quote(name)}")
    return text.lower() if text.lower() in (SELF, POOL) else built_in_name(text) or text


def _read_opponents(opponents: object) -> OpponentNames:
    if isinstance(opponents, str | list | tuple):
        opponents = read_lineup(opponents)
    if isinstance(opponents, list | tuple) and opponents:
        return [_agent_name(name) for name in opponents]
    if not isinstance(opponents, Mapping):
        return _agent_name(opponents)
    weights = dict(zip(map(_agent_name, opponents), read_weights(opponents.values()), strict=True))
    if len(weights) < len(opponents):
        raise ValueError("an opponent is given twice")
    return weights


def _read_names(names: Any) -> Any:
    return [] if is_none(names) else read_agents(names) if isinstance(names, str) else names


AgentName = Annotated[str, PlainValidator(_agent_name)]
AgentNames = Annotated[list[AgentName], BeforeValidator(_read_names)]
Opponents = Annotated[Any, PlainValidator(_read_opponents)]
Network = Annotated[SerializeAsAny[BaseArchitecture], BeforeValidator(read_architecture)]
Variations = Annotated[
    list[Rules],
    PlainValidator(lambda source: expand_rules(source)),
    PlainSerializer(lambda rules: [each.to_dict() for each in rules]),
]


def read_algo(name: object) -> str:
    if isinstance(name, str) and name.strip().lower().endswith(".py"):
        raise ValueError(f"name the class as well, as in {name.strip()}:MyAlgorithm")
    return class_name(name) or match_name(name, ALGORITHMS, "algo")


def section_of(algo: str) -> str:
    """Where an algorithm's settings stand."""
    return algo if algo in ALGORITHMS else CUSTOM


def _section(settings: type[Options]) -> Any:
    """Untyped, since mypy does not see a default that `Field` is given by position."""
    return Field(default_factory=settings)


class PoolSettings(Options):
    size: int = Field(4, ge=1, le=64, description="Past policies seated at a time.")
    snapshots: int = Field(40, ge=1, le=1_000, description="Past policies saved over the run.")
    keep: bool = Field(False, description="Also write them as policy files, into the run's folder `pool`.")


class BrisknessSettings(Options):
    cost: float = Field(0.004, ge=0, le=1, description="The penalty for a decision in a late hand; a win pays 1.")
    lifted: float = Field(0, ge=0, le=1, description="The share of tables at which it may still draw by choice.")
    waits: float = Field(0, ge=0, le=1, description="The share of seats there that play as `brisk=auto` does.")


class EvaluationSettings(Options):
    opponent: AgentName | None = Field(None, description="Whom to measure against; by default, those of training.")
    times: int = Field(10, ge=1, le=10_000, description="Points on the curve after the first.")
    games: int | None = Field(None, ge=10, description="Games for each point; by default, in proportion to the budget.")
    variations: int | None = Field(None, ge=1, description="Measure on a fixed sample of this many variations.")
    final_opponents: AgentNames = Field(["uniform", "random", "greedy"], description="Whom the best plays at the end.")
    final_games: int | None = Field(None, ge=10, description="Games against each; by default, as the budget allows.")
    rules: Variations | None = Field(None, description="The rules to measure on; by default, those of training.")
    validation: bool = Field(False, description="Choose the best policy on those rules too, as a validation set.")
    exploitability: bool = Field(False, description="Also measure exact exploitability, on rules that can be solved.")


class Recipe(Options):
    """Make one with `load_recipe`."""

    algo: Annotated[str, PlainValidator(read_algo)] = Field("ppo", description="`ppo`, `dqn`, or your `file.py:Class`.")
    rules: Variations = Field(description="Rules, a list of them, or a grid of options.")
    mixtures: int = Field(0, ge=0, le=MAX_VARIATIONS, description="Random rule sets to add (domain randomization).")
    opponents: Opponents = Field("greedy", description="One agent, one for each other seat, or weights.")
    partner: AgentName | None = Field(None, description="With teams, who plays with the learner; by default, itself.")
    reward: Literal["win", "points"] = Field("win", description="`win` or `points`.")
    forgetful: float = Field(
        0, ge=0, le=1, description="The share of tables with history dropout: earlier moves are hidden."
    )
    brisk: bool = Field(False, description="Train it to keep hands short. On where the rules let a hand loop.")
    briskness: BrisknessSettings = _section(BrisknessSettings)
    fit_chance: bool = Field(False, description="Calibrate the value head after training.")
    steps: int = Field(ge=1, le=MAX_STEPS, description="The budget in decisions, rounded up to whole updates.")
    minutes: Minutes | None = Field(None, gt=0, le=1_000_000, description="The budget in time spent on training.")
    seed: int = Field(0, ge=0, le=MAX_SEED, description="Fixes the run.")
    start_from: AgentName | None = Field(None, description="A policy whose network and weights to start from.")
    network: Network = Field(default_factory=lambda: read_architecture({}))
    ppo: PPOSettings = _section(PPOSettings)
    dqn: DQNSettings = _section(DQNSettings)
    custom: CustomSettings = _section(CustomSettings)
    pool: PoolSettings = _section(PoolSettings)
    evaluation: EvaluationSettings = _section(EvaluationSettings)
    checkpoint_seconds: Seconds = Field(Seconds(60), ge=0, description="The time between checkpoints.")
    threads: int | None = Field(None, ge=1, le=MAX_THREADS, description="By default, torch's choice: one a core.")
    device: str = Field("auto", description="`auto` is the CPU for a compiled network, else any CUDA device.")
    backend: Literal["auto", "compiled", "torch"] = Field("auto", description="`auto` is `compiled` where that pays.")

    @property
    def learner(self) -> PPOSettings | DQNSettings | CustomSettings:
        return getattr(self, section_of(self.algo))

    @property
    def algo_name(self) -> str:
        """Without the file of a user's class."""
        return self.algo.rpartition(":")[2][:64]

    @property
    def code_names(self) -> list[str]:
        """The user's classes that the run has to import, apart from agents."""
        critic = self.ppo.critic if self.algo == "ppo" else None
        return [name for name in (self.network.kind, self.algo, critic) if name and class_name(name)]

    @property
    def supplied_names(self) -> list[str]:
        """Whatever may be a file of the user's, and so may change under its name."""
        return [*self.code_names, *self.agent_names, *filter(None, [self.start_from])]

    @cached_property
    def seated_rules(self) -> list[Rules]:
        """Where the tables are too few, a variation that is listed twice is seated once."""
        listed = self.rules if len(self.rules) + self.mixtures <= self.tables else list(dict.fromkeys(self.rules))
        return listed + mixtures(self.mixtures, self.seed, self.network.layout.shows_house_rules)

    @property
    def measured_rules(self) -> list[Rules]:
        """Those of the curve and the final matches."""
        return self._sample(self.evaluation.rules or self.rules)

    @property
    def selection_rules(self) -> list[Rules]:
        """Those on which the best policy is chosen. Rules that are held out have no part, but as validation."""
        may_choose = self.evaluation.validation or set(self.measured_rules) <= set(self.rules)
        return self.measured_rules if may_choose else self._sample(self.rules)

    @property
    def selection_opponents(self) -> dict[tuple[str, ...], float]:
        """The line-ups against which the best policy is chosen, with their shares. `self` stands for `pool` too."""
        given = self.evaluation.opponent or self.opponents
        if isinstance(given, dict):
            lineups = [([name], weight / sum(given.values())) for name, weight in given.items() if weight]
        else:
            lineups = [([given] if isinstance(given, str) else given, 1.0)]
        shares: dict[tuple[str, ...], float] = {}
        may_seat_partner = any(rules.teams for rules in self.rules)
        for names, share in lineups:
            lineup = tuple(SELF if name == POOL else name for name in names)
            lineup = lineup[:1] if len(set(lineup)) == 1 and not may_seat_partner else lineup
            shares[lineup] = shares.get(lineup, 0) + share
        return shares

    @property
    def curve_opponent(self) -> str:
        """The one that has the most seats. A curve against itself would be flat."""
        lineups = self.selection_opponents.items()
        seats = {name: share * lineup.count(name) for lineup, share in lineups for name in lineup if name != SELF}
        return max(seats, key=seats.__getitem__, default="greedy")

    @property
    def brisk_in_play(self) -> Briskness:
        """A brisk policy that has had tables at which to learn to draw by choice holds back only where it must."""
        has_learnt = self.briskness.lifted and any(each.voluntary_draw for each in self.seated_rules)
        return "auto" if self.brisk and has_learnt else self.brisk

    @property
    def tables(self) -> int:
        return self.learner.tables

    @property
    def opponent_names(self) -> list[str]:
        return [self.opponents] if isinstance(self.opponents, str) else list(self.opponents)

    @property
    def named_partner(self) -> str | None:
        return None if self.partner == SELF else self.partner

    @property
    def seated_names(self) -> list[str]:
        """The agents at the tables of training that are no version of the learner."""
        opponents = [name for name in self.opponent_names if name not in (SELF, POOL)]
        return [*opponents, *filter(None, [self.named_partner])]

    @property
    def agent_names(self) -> list[str]:
        """The agents that the run has to load."""
        return list(dict.fromkeys([*self.seated_names, self.curve_opponent, *self.evaluation.final_opponents]))

    @property
    def rules_name(self) -> str:
        return name_of_variations(self.rules)

    @property
    def fair_share(self) -> float:
        return fmean(1 / rules.sides for rules in self.measured_rules)

    @property
    def label(self) -> str:
        given, played = set(self.evaluation.rules or self.rules), self.measured_rules
        name = name_of_variations(played) if len(played) == len(given) else f"{len(played)} of {len(given)} variations"
        measured = "" if set(played) == set(self.rules) else f", measured on {name}"
        learner = self.algo.upper() if self.algo in ALGORITHMS else self.algo_name
        return f"{learner}{f' with {self.partner}' if self.named_partner else ''} on {self.rules_name}{measured}"

    def require_shown(self, layout: Layout) -> None:
        """Refuse rules, of training or of evaluation, that the network's layout cannot show."""
        remedy = "start from a policy on v1" if self.start_from else "set network to cards, which reads v1"
        remedy = 'give the class observation = "v1"' if self.network.is_own else remedy
        variations = [*self.rules, *(self.evaluation.rules or ())]
        layout.require_shown(*variations, reader=f"the network {self.network.kind}", remedy=remedy)

    def require_readable(self, agents: Mapping[str, Agent]) -> None:
        """The same for the agents that it names, so that none is refused only after the training."""
        for name in self.seated_names:
            require_readable(agents[name], *self.rules)
        for name in (self.curve_opponent, *self.evaluation.final_opponents):
            require_readable(agents[name], *self.measured_rules)

    def to_dict(self) -> dict[str, Any]:
        """Every setting in force, as JSON-ready data that `load_recipe` reads."""
        unused = {*ALGO_SECTIONS} - {section_of(self.algo)}
        settings = self.model_dump(mode="json", exclude=unused if self.brisk else {*unused, "briskness"})
        for key, value in OMITTED.items():
            section, _, name = key.rpartition(".")
            within = settings.get(section, {}) if section else settings
            if name in within and within[name] == value:
                del within[name]
        return {"version": RECIPE_VERSION, **settings}

    def to_yaml(self) -> str:
        return as_yaml(self.to_dict())

    def with_first_defaults(self) -> "Recipe":
        """As it was read for a run of version 1."""
        given = self.evaluation
        filled = {"opponent": given.opponent or "greedy", "variations": given.variations or 6}
        return self.model_copy(update={"evaluation": given.model_copy(update=filled)})

    def differences(self, newer: "Recipe") -> list[str]:
        """What `newer` changes, apart from the machine's settings, as `steps: 10 -> 20`."""
        old, new = self._flat(), newer._flat()
        # Another algorithm or network has other keys, and is difference enough.
        alike = (self.algo, self.network.kind) == (newer.algo, newer.network.kind)
        keys = [key for key in old | new if alike or (key in old and key in new)]
        return [
            f"{key}: {_show(old.get(key))} -> {_show(new.get(key))}" for key in keys if old.get(key) != new.get(key)
        ]

    def _sample(self, rules: list[Rules]) -> list[Rules]:
        distinct = list(dict.fromkeys(rules))
        count = min(len(distinct), self.evaluation.variations or len(distinct))
        return [distinct[index] for index in sorted(np.random.default_rng(0).choice(len(distinct), count, False))]

    def _flat(self) -> dict[str, Any]:
        flat = dotted(self.to_dict()) | {"rules": self.rules, "evaluation.rules": self.evaluation.rules}
        return {name: value for name, value in flat.items() if name not in MACHINE_SETTINGS}

    @model_validator(mode="after")
    def _refuse_contradictions(self) -> Self:
        if self.tables < (seated := len(set(self.rules)) + self.mixtures):
            raise ValueError(f"{section_of(self.algo)}.tables is {self.tables}, too few for {seated} variations")
        if not self.network.is_own:
            self.require_shown(self.network.layout)
        if self.evaluation.validation and not self.evaluation.rules:
            raise ValueError("evaluation.validation needs evaluation.rules, the rules on which to choose")
        measured = len(self.measured_rules)
        for name in ("games", "final_games"):
            if (games := getattr(self.evaluation, name) or 0) > MAX_GAMES * measured:
                raise ValueError(f"evaluation.{name} is {games:,}, and the limit is {MAX_GAMES:,} for each variation")
        for each in self.measured_rules if self.evaluation.exploitability else ():
            require_few_deals(each)
        if (opponents := len(self.opponents) if isinstance(self.opponents, list) else 1) > 1 or self.named_partner:
            require_fit(opponents, *self.seated_rules, names_partner=bool(self.named_partner))
        return self


SECTIONS: dict[str, type[Options]] = {
    name: field.annotation
    for name, field in Recipe.model_fields.items()
    if isinstance(field.annotation, type) and issubclass(field.annotation, Options)
}


def as_yaml(settings: dict[str, Any]) -> str:
    return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)


def dotted(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Settings with their sections flattened, as in `ppo.tables`."""
    flat: dict[str, Any] = {}
    for name, value in settings.items():
        flat |= {f"{name}.{key}": setting for key, setting in value.items()} if name in SECTIONS else {name: value}
    return flat


def _show(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_show, value[:6]))}{f', and {len(value) - 6} more' if len(value) > 6 else ''}]"
    return "none" if value is None else str(value)
