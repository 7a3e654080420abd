"""PPO's rollout buffer, with each seat's trajectory kept apart."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples
from torch import Tensor

from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables, Outcome
from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.training.algorithms.ppo.sampling import draw_actions

NO_SAMPLE = -1  # a spare last slot, whose value stays zero: it stands for the end of the game
UNFINISHED = -2


class Samples(NamedTuple):
    """Decisions as the policy made them."""

    features: AnyFeatures
    actions: Tensor
    values: Tensor
    log_chances: Tensor


@torch.no_grad()
def decide(network: BaseNetwork, inputs: tuple[Tensor, ...], precision: torch.dtype) -> Samples:
    features = network.features(*inputs)
    features = features._make(part.to(precision) if part.is_floating_point() else part for part in features)
    scores, values = network.judge(features, precision)
    actions, log_chances = draw_actions(scores, features.masks)
    return Samples(features, actions, values, log_chances)


class _Pile:
    """Several batches of samples as one, from which any rows can be picked."""

    def __init__(self, parts: list[Samples]) -> None:
        features, *rest = zip(*parts, strict=True)
        self.all = Samples(features[0]._make(map(torch.cat, zip(*features, strict=True))), *map(torch.cat, rest))
        self._by_card = getattr(self.all.features, "by_card", ())
        if self._by_card:
            self._playable = self.all.features.masks[:, :NAME_SUIT].sum(1)
            self._ends = self._playable.cumsum(0)

    def pick(self, rows: Tensor) -> Samples:
        features, *rest = self.all
        cards = self._cards_of(rows) if self._by_card else rows
        picked = (
            part.index_select(0, cards if name in self._by_card else rows) for name, part in features._asdict().items()
        )
        return Samples(features._make(picked), *(part.index_select(0, rows) for part in rest))

    def _cards_of(self, rows: Tensor) -> Tensor:
        playable = self._playable[rows]
        shifts = (self._ends[rows] - playable.cumsum(0)).repeat_interleave(playable)
        return shifts + torch.arange(len(shifts), device=rows.device)


class SeatRollout:
    """Decisions in the order made, each linked to the same seat's next one at that table.

    A decision whose sequel has not come yet is not trained on: it moves to the front of the next rollout.
    """

    def __init__(self, tables: int, steps: int, gamma: float, gae_lambda: float, device: torch.device) -> None:
        self.gamma, self.gae_lambda, self.device = gamma, gae_lambda, device
        self.wanted = tables * steps
        slots = self.wanted + tables * (1 + MAX_PLAYERS) + 1
        self._parts: list[Samples] = []
        self._rewards = np.zeros(slots, np.float32)
        self._sequels = np.full(slots, UNFINISHED)
        self._latest = np.full((tables, MAX_PLAYERS), NO_SAMPLE)
        self._edges = [0, 0]  # where each step's samples start; the first step is what was carried over

    @property
    def full(self) -> bool:
        return self._edges[-1] - self._edges[1] >= self.wanted

    def fill(self, tables: LearnerTables, network: BaseNetwork, precision: torch.dtype = torch.float32) -> int:
        """Play a whole rollout, and return the number of decisions."""
        self.reset()
        while not self.full:
            rows, seats, *seen = tables.decisions()
            actions = rows  # none, while every table waits for an opponent
            if len(rows):
                samples = decide(network, network.inputs(seen[0], seen[1], tables.history(rows)), precision)
                self.add(rows, seats, samples)
                actions = samples.actions.cpu().numpy()
            outcome = tables.act(rows, actions)
            self.pay(outcome)
            tables.restart(outcome.ended)
        self.finish()
        return self._edges[-1] - self._edges[1]

    def reset(self) -> None:
        waiting = self._latest != NO_SAMPLE
        carried = self._latest[waiting]
        if self._edges[-1]:
            pile = _Pile(self._parts) if self._parts else self._pile
            self._parts = [pile.pick(torch.as_tensor(carried, device=self.device))]
        self._rewards[: len(carried)] = self._rewards[carried]
        self._rewards[len(carried) :] = 0
        self._sequels[:] = UNFINISHED
        self._latest[waiting] = np.arange(len(carried))
        self._edges = [0, len(carried)]

    def add(self, rows: np.ndarray, seats: np.ndarray, samples: Samples) -> None:
        start, stop = self._edges[-1], self._edges[-1] + len(rows)
        self._sequels[self._latest[rows, seats]] = self._latest[rows, seats] = np.arange(start, stop)
        self._parts.append(samples)
        self._edges.append(stop)

    def pay(self, outcome: Outcome) -> None:
        paid = np.flatnonzero(outcome.rewards != 0)
        self._rewards[self._latest.ravel()[paid]] += outcome.rewards.ravel()[paid]
        self._sequels[self._latest[outcome.ended]] = NO_SAMPLE
        self._latest[outcome.ended] = NO_SAMPLE

    def finish(self) -> None:
        """Generalized advantage estimation, backwards along each seat's links."""
        self._pile, self._parts = _Pile(self._parts), []
        values = np.append(self._pile.all.values.cpu().numpy(), np.zeros(2, np.float32))
        advantages = np.zeros_like(values)
        for start, stop in reversed(list(pairwise(self._edges))):
            sequels = self._sequels[start:stop]
            ahead = self.gamma * (values[sequels] + self.gae_lambda * advantages[sequels])
            advantages[start:stop] = (self._rewards[start:stop] + ahead - values[start:stop]) * (sequels != UNFINISHED)
        self.ready = np.flatnonzero(self._sequels[: self._edges[-1]] != UNFINISHED)
        self.values, self.returns = values[self.ready], (values + advantages)[self.ready]
        self.samples, self.advantages = self._pile.all, torch.as_tensor(advantages[:-2], device=self.device)

    def shuffled(self, batch_size: int) -> tuple[Tensor, ...]:
        """The places of the finished samples, in equal batches: a small last one would take a full, noisy step."""
        order = torch.as_tensor(self.ready, device=self.device)[torch.randperm(len(self.ready), device=self.device)]
        batches = min(round(len(order) / batch_size), len(order) // 2)  # advantages are normalized, which takes two
        return order.tensor_split(max(1, batches))

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        for places in self.shuffled(batch_size):
            features, actions, values, log_chances = self._pile.pick(places)
            advantages = self.advantages[places]
            yield MaskableRolloutBufferSamples(
                features,
                actions,
                values,
                log_chances,
                advantages,
                values + advantages,
                features.masks,
            )
