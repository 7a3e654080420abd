"""Gathers the decisions that an on-policy algorithm learns from, so that a new one needs only its loss."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.training.algorithms.privileged import Privileged
from crazy_eights.training.algorithms.rollout_buffer import REWARD, RolloutBuffer


class Batch(NamedTuple):
    features: AnyFeatures  # `network.judge(features)` gives the scores and the values
    actions: Tensor
    values: Tensor  # these two are as they were when the action was chosen
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    masks: Tensor


class Sequences(NamedTuple):
    """A `Batch` whose rows are in order: one seat's decisions in one game, and then the next such sequence."""

    features: AnyFeatures
    actions: Tensor
    values: Tensor
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    masks: Tensor
    lengths: Tensor  # of each sequence, so that `actions.split(lengths.tolist())` parts them
    rewards: Tensor
    tables: Tensor
    seats: Tensor
    first: Tensor  # true at a seat's first decision of a game
    hidden_hands: Tensor  # (N, 7, 53) the copies of each card in each hand, upwards from the seat's own


class Rollout:
    """Collects on-policy decisions, with GAE for each seat. A rollout has `steps` decisions a table."""

    def __init__(self, network: BaseNetwork, steps: int = 8, gamma: float = 1.0, gae_lambda: float = 0.7) -> None:
        self._network, self._settings = network, (steps, gamma, gae_lambda)
        self._buffer: RolloutBuffer | None = None

    def collect(self, tables: LearnerTables) -> None:
        if not self._buffer:
            self._buffer = RolloutBuffer(self._network, tables.size, *self._settings)
            self._buffer.privileged = Privileged(tables, len(self._buffer.samples), self._network.device)
        self._buffer.fill(tables)

    def batches(self, size: int) -> Iterator[Batch]:
        """One shuffled pass over what was last collected."""
        if (buffer := self._buffer) and len(buffer.ready) > 1:
            yield from (Batch(*buffer.batch(*each)) for each in buffer.shuffled(size))

    def sequences(self, size: int) -> Iterator[Sequences]:
        """The same pass in whole sequences, of about `size` decisions a batch."""
        if (buffer := self._buffer) and (privileged := buffer.privileged) and len(buffer.ready) > 1:
            for rows, places in buffer.sequences(size):
                lengths = np.diff(np.flatnonzero(places == 0), append=len(rows))
                about = lengths, buffer.samples[rows, REWARD], *privileged.context(rows)
                tensors = (torch.as_tensor(each, device=self._network.device) for each in about)
                yield Sequences._make([*buffer.batch(rows, places), *tensors, privileged.hidden_hands(rows)])
