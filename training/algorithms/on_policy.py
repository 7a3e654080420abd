"""Gathers the decisions that an on-policy algorithm learns from, so that a new one needs only its loss."""

from collections.abc import Iterator
from typing import NamedTuple

from torch import Tensor

from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.training.algorithms.ppo import RolloutBuffer


class Batch(NamedTuple):
    features: AnyFeatures  # `network.judge(features)` gives the scores and the values
    actions: Tensor
    values: Tensor  # these two are as they were when the action was chosen
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    masks: Tensor


class Rollout:
    """Collects on-policy decisions, with GAE for each seat. A rollout has `steps` decisions a table."""

    def __init__(self, network: BaseNetwork, steps: int = 8, gamma: float = 1.0, gae_lambda: float = 0.7) -> None:
        self._network, self._settings = network, (steps, gamma, gae_lambda)
        self._buffer: RolloutBuffer | None = None

    def collect(self, tables: LearnerTables) -> None:
        self._buffer = self._buffer or RolloutBuffer(self._network, tables.size, *self._settings)
        self._buffer.fill(tables)

    def batches(self, size: int) -> Iterator[Batch]:
        """One shuffled pass over what was last collected."""
        if self._buffer and len(self._buffer.ready) > 1:
            yield from map(Batch._make, self._buffer.get(size))
