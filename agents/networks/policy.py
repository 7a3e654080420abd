"""Plays a trained policy without torch."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from crazy_eights.agents.asking import Context, Extra, LatestViews, Needs, act_on_view
from crazy_eights.agents.networks.compiled.player import Packer, Player, engine_player, plays_in_the_engine
from crazy_eights.agents.networks.graph import Session, with_weights
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import Briskness, PlayStyle
from crazy_eights.agents.protocol import require_turn
from crazy_eights.agents.states import States
from crazy_eights.common.files import PathLike
from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout
from crazy_eights.envs.record import Level
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.mixtures import beyond_mixtures
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View

ROWS_AT_ONCE = 1024  # keeps the working arrays in the processor's cache


class UntrainedRulesWarning(UserWarning):
    """A policy is playing rules that it was not trained on."""


class ScoringAgent(ABC):
    """Plays by the scores that a model gives the moves, in its `style`."""

    knows_mixtures = False

    def __init__(
        self,
        rules: list[Rules],
        history_length: int,
        seed: int | None,
        sample: bool,
        name: str,
        layout: Layout = DEFAULT_LAYOUT,
        state_size: int = 0,
    ) -> None:
        """`rules` are those that it was trained on, if that is known."""
        self.trained_on, self.history_length, self.name = rules, history_length, name
        self.layout, self.observation = layout, layout.name
        self.style = PlayStyle(sample=bool(sample))
        self.state_size, self._states, self._latest = state_size, States(state_size), LatestViews()
        self.needs = Needs(history_length, context=True, moves=True) if state_size else None
        self._checked_rules: set[Rules] = set()
        self.seed(seed)

    @abstractmethod
    def _assess(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        """Masked scores and values, from rows of its layout, masks and any history. States come last, in and out."""

    @property
    def brisk(self) -> Briskness:
        return self.style.holds_back

    def styled(self, level: Level = "hard", brisk: Briskness | None = None) -> Self:
        """Change its style, and return it. None leaves its briskness as it is."""
        self.style = replace(self.style, level=level, brisk=self.style.brisk if brisk is None else brisk)
        return self

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(seed)

    def knows(self, rules: Rules) -> bool:
        """Whether it is known to have been trained on them, or on random mixtures of their like."""
        if self.knows_mixtures and not beyond_mixtures(rules) and self.layout.shows(rules):
            return True
        ways = (True, False) if self.brisk == "auto" else (self.brisk,)
        trained = (_as_observed(each, brisk) for each in self.trained_on for brisk in ways)
        return _as_observed(rules, self.brisk is True) in trained

    def check_rules(self, rules: Rules) -> None:
        """Refuses rules that its observation cannot show, and warns once of others that it was not trained on."""
        if rules in self._checked_rules:
            return
        self.layout.require_shown(rules, reader=self.name)
        self._checked_rules.add(rules)
        if self.trained_on and not self.knows(rules):
            first, *others = self.trained_on
            listed = f"{first.name} and {len(others)} more" if others else first.name
            listed = "ordinary games with whole decks" if self.knows_mixtures else listed
            message = f"{self.name} was trained on {listed}, not on {rules.name}; it may play badly"
            warnings.warn(message, UntrainedRulesWarning, stacklevel=3)

    def assess(
        self, observations: Any, masks: np.ndarray, history: Extra = None, moves: Extra = None, **recurrent: Context
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each action's score, hugely negative if it is never played, and each position's expected reward.

        `moves` are the actions of each hand so far. Without them, a brisk v0 policy takes every hand to be young.
        A recurrent policy needs the `context`, and takes each row as that player's next decision.
        """
        observations, masks = self.style.apply(self._rows(observations), masks, moves)
        scores, values = np.empty(masks.shape, np.float32), np.empty(len(masks), np.float32)
        inputs = [observations, masks, *([self._checked_history(history, len(masks))] if self.history_length else [])]
        outputs = [scores, values]
        if self.state_size:
            inputs.append(states := self._states.of(recurrent.get("context")))
            outputs.append(states)
        for start in range(0, len(masks), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            for output, found in zip(outputs, self._assess(*(part[rows] for part in inputs)), strict=True):
                output[rows] = found
        if self.state_size:
            self._states.keep(recurrent["context"], states)
        return scores, values

    def act_batch(
        self, observations: Any, masks: np.ndarray, history: Extra = None, moves: Extra = None, **recurrent: Context
    ) -> np.ndarray:
        scores, _ = self.assess(observations, masks, history, moves, **recurrent)
        return self.style.choose(scores, self._rows(observations), masks, self._generator)

    def probabilities_batch(
        self, observations: Any, masks: np.ndarray, history: Extra = None, moves: Extra = None, **recurrent: Context
    ) -> np.ndarray:
        scores, _ = self.assess(observations, masks, history, moves, **recurrent)
        return self.style.probabilities(scores, self._rows(observations), masks)

    def act(self, view: View) -> int:
        self.check_rules(view.rules)
        return act_on_view(self, view, self._latest)

    def __repr__(self) -> str:
        return f"<agent {self.name}>"

    def _rows(self, observations: Any) -> np.ndarray:
        rows = self.layout.rows_of(observations)
        if isinstance(rows, Mapping) or np.shape(rows)[-1:] != (self.layout.size,):
            given = "a dictionary" if isinstance(rows, Mapping) else f"an array of shape {np.shape(rows)}"
            raise ValueError(f'{self.name} takes observations from observation="{self.observation}", not {given}')
        return rows

    def _checked_history(self, history: Any, rows: int) -> np.ndarray:
        if np.ndim(history) != 2 or len(history) != rows or np.shape(history)[1] < self.history_length:
            raise ValueError(f"{self.name} also needs the history, of shape {rows, self.history_length}")
        return np.asarray(history)[:, -self.history_length :]


@plays_in_the_engine
class PolicyAgent(ScoringAgent):
    """A trained policy as an agent. It plays its likeliest move, or draws from its probabilities if `sample` is set."""

    def __init__(self, policy: Policy, seed: int | None = None, sample: bool = False, name: str = "policy") -> None:
        self.policy, self._session = policy, _session_of(policy, name) if policy.architecture.is_own else None
        self._packer, self.knows_mixtures = Packer(), policy.mixtures > 0
        history_length = (self._session or policy.architecture).history_length
        super().__init__(
            policy.rules,
            history_length,
            seed,
            sample,
            name,
            policy.architecture.layout,
            self._session.state_size if self._session else 0,
        )
        self.style = replace(policy.style, sample=bool(sample))

    @classmethod
    def load(cls, source: PathLike, seed: int | None = None, sample: bool = False) -> "PolicyAgent":
        return cls(Policy.load(source), seed, sample, name=str(source))

    def act(self, view: View) -> int:
        if not (player := engine_player(self)):
            return super().act(view)
        self.check_rules(view.rules)
        require_turn(view)
        return player.choose(view.to_table(), variation_of(view.rules))

    def engine_player(self) -> Player | None:
        """None if it mixes its moves, which then come from its own seed and not from the table's."""
        return self._player() if self.style.is_deterministic else None

    def _assess(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        if self._session:
            return self._session.assess(*inputs)
        if player := self._player():
            return player.machine.assess(player.packed, inputs[0], inputs[1])
        return self.policy.architecture.assess(self.policy.weights, *inputs)

    def _player(self) -> Player | None:
        if not (machine := self.policy.architecture.machine()):
            return None
        weights = [self.policy.weights[name] for name in machine.program.shapes]
        return self._packer.player(machine, weights, self.style.flags)


def _session_of(policy: Policy, name: str) -> Session:
    if policy.graph is None:
        raise ValueError(
            f"{name} holds only the weights of {policy.architecture.kind}, which could not be written as ONNX; "
            "to play them, load them into that class inside an agent of your own"
        )
    with prefixed(f"{name}: "):
        return Session(with_weights(policy.graph, policy.weights).SerializeToString(), policy.architecture.layout)


@lru_cache(maxsize=2048)
def _as_observed(rules: Rules, brisk: bool) -> Rules:
    """Another move limit, which hardly a hand reaches, makes no other game for a policy."""
    max_moves = Rules.model_fields["max_moves"].default
    return Rules.load(rules, max_moves=max_moves, voluntary_draw=rules.voluntary_draw and not brisk)
