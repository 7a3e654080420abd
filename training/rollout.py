"""PPO's rollout buffer, with each seat's trajectory kept apart."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples
from torch import Tensor

from crazy_eights.agents.learner_tables import Outcome
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.layout import MAX_PLAYERS, OBSERVATION_SIZE

NO_SAMPLE = -1  # a spare last slot, whose value stays zero: it stands for the end of the game
UNFINISHED = -2


class SeatRollout:
    """Decisions in the order made, each linked to the same seat's next one at that table.

    A decision whose sequel has not come yet is not trained on: it moves to the front of the next rollout.
    """

    def __init__(self, tables: int, steps: int, gamma: float, gae_lambda: float, device: torch.device) -> None:
        self.gamma, self.gae_lambda, self.device = gamma, gae_lambda, device
        self.wanted = tables * steps
        slots = self.wanted + tables * (1 + MAX_PLAYERS) + 1
        self._stored = {
            "observations": torch.empty((slots, OBSERVATION_SIZE), dtype=torch.uint8, device=device),
            "action_masks": torch.empty((slots, ACTIONS), dtype=torch.bool, device=device),
            "actions": torch.empty(slots, dtype=torch.int64, device=device),
            "old_values": torch.zeros(slots, device=device),
            "old_log_prob": torch.empty(slots, device=device),
        }
        self._rewards = np.zeros(slots, np.float32)
        self._sequels = np.full(slots, UNFINISHED)
        self._latest = np.full((tables, MAX_PLAYERS), NO_SAMPLE)
        self._edges = [0, 0]  # where each step's samples start; the first step is what was carried over

    @property
    def full(self) -> bool:
        return self._edges[-1] - self._edges[1] >= self.wanted

    def reset(self) -> None:
        waiting = self._latest != NO_SAMPLE
        carried = self._latest[waiting]
        places = torch.as_tensor(carried, device=self.device)
        for tensor in self._stored.values():
            tensor[: len(carried)] = tensor[places]
        self._rewards[: len(carried)] = self._rewards[carried]
        self._rewards[len(carried) :] = 0
        self._sequels[:] = UNFINISHED
        self._latest[waiting] = np.arange(len(carried))
        self._edges = [0, len(carried)]

    def add(self, rows: np.ndarray, seats: np.ndarray, **tensors: Tensor) -> None:
        start, stop = self._edges[-1], self._edges[-1] + len(rows)
        for name, tensor in tensors.items():
            self._stored[name][start:stop] = tensor
        self._sequels[self._latest[rows, seats]] = self._latest[rows, seats] = np.arange(start, stop)
        self._edges.append(stop)

    def pay(self, outcome: Outcome) -> None:
        paid = np.flatnonzero(outcome.rewards != 0)
        self._rewards[self._latest.ravel()[paid]] += outcome.rewards.ravel()[paid]
        self._sequels[self._latest[outcome.ended]] = NO_SAMPLE
        self._latest[outcome.ended] = NO_SAMPLE

    def finish(self) -> None:
        """Generalized advantage estimation, backwards along each seat's links."""
        values = self._stored["old_values"].cpu().numpy()
        advantages = np.zeros_like(values)
        for start, stop in reversed(list(pairwise(self._edges))):
            sequels = self._sequels[start:stop]
            ahead = self.gamma * (values[sequels] + self.gae_lambda * advantages[sequels])
            advantages[start:stop] = (self._rewards[start:stop] + ahead - values[start:stop]) * (sequels != UNFINISHED)
        self.ready = np.flatnonzero(self._sequels[: self._edges[-1]] != UNFINISHED)
        self.values, self.returns = values[self.ready], (values + advantages)[self.ready]
        self._advantages = torch.as_tensor(advantages, device=self.device)

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        order = torch.as_tensor(self.ready, device=self.device)[torch.randperm(len(self.ready), device=self.device)]
        # Equal batches: a small last one would take a full, noisy step.
        for places in order.tensor_split(max(1, round(len(order) / batch_size))):
            batch = {name: tensor.index_select(0, places) for name, tensor in self._stored.items()}
            advantages = self._advantages[places]
            yield MaskableRolloutBufferSamples(**batch, advantages=advantages, returns=batch["old_values"] + advantages)
