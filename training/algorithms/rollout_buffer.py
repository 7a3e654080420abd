"""The decisions of one rollout, each seat's in their order, with their advantages."""

from collections.abc import Iterator

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.training.algorithms.actors import ACTION, LOG_CHANCE, VALUE, CompiledActor, TorchActor
from crazy_eights.training.algorithms.control_variates import ControlVariates
from crazy_eights.training.algorithms.critic import Critic
from crazy_eights.training.algorithms.importance import draw_by_importance
from crazy_eights.training.algorithms.privileged import Privileged

NO_SAMPLE, UNFINISHED = -1, -2  # in place of a link to the seat's next decision
REWARD, ADVANTAGE, RETURN, WEIGHT = range(3, COLUMNS := 7)  # of a sample, after those that its actor writes


class RolloutBuffer:
    """Decisions in the order made, each linked to the same seat's next one at that table.

    A decision whose next one has not come yet is not trained on: it moves to the front of the next rollout.
    """

    luck: ControlVariates | None = None
    privileged: Privileged | None = None
    critic: Critic | None = None  # it needs `privileged`, and its values replace the network's

    def __init__(self, network: BaseNetwork, tables: int, steps: int, gamma: float, gae_lambda: float) -> None:
        self.network, self.gamma, self.gae_lambda, self.wanted = network, gamma, gae_lambda, tables * steps
        most = self.wanted + tables * (1 + MAX_PLAYERS)
        self.actor = CompiledActor(network, most) if network.machine() else TorchActor(network)
        self.samples, self._size = np.zeros((most, COLUMNS), np.float32), 0
        self.samples[:, WEIGHT] = 1
        self._next, self._latest = np.full(most, UNFINISHED), np.full((tables, MAX_PLAYERS), NO_SAMPLE)

    def fill(self, tables: LearnerTables, precision: torch.dtype = torch.float32) -> None:
        if tables.size != len(self._latest):  # compiled code checks no bounds
            raise ValueError(f"this rollout is for {len(self._latest)} tables, not {tables.size}")
        self._carry_over()
        goal = self._size + self.wanted
        while self._size < goal:
            rows, seats = self.actor.decide(tables, self.samples[self._size :], precision)
            first, self._size = self._size, self._size + len(rows)
            _link(first, rows, seats, self._latest, self._next, self.samples)
            for keeper in (self.luck, self.privileged):
                if keeper:
                    keeper.before_step(first, rows)
            outcome = tables.act(rows, self.samples[first : self._size, ACTION].astype(np.int64))
            if self.luck:
                self.luck.after_step(self._latest)
            _pay(*outcome, self._latest, self._next, self.samples)
            tables.restart(outcome.ended)
        self.finish()

    def finish(self) -> None:
        self.ready = np.flatnonzero(self._next[: self._size] != UNFINISHED)
        if self.critic:
            self.samples[: self._size, VALUE] = self.critic.values(self._size)
        if self.luck:
            terms = self.luck.terms(self.ready, self.samples[self.ready, VALUE])
            self.samples[self.ready, REWARD] -= (gains := self.luck.gains(self.ready, terms))
        estimate_advantages(self.ready, self._next, self.samples, self.gamma, self.gae_lambda)
        if self.luck:
            self.luck.fit(self.ready, terms, self.samples[self.ready, ADVANTAGE] + gains)
        self.values, self.returns = (self.samples[:, column][self.ready] for column in (VALUE, RETURN))

    def subsample(self, share: float) -> None:
        """Keep a draw of the finished samples, with weights that leave the gradient's mean.

        The advantages are normalized first, since those that are kept are the larger ones.
        """
        advantages, log_chances = (self.samples[:, column][self.ready] for column in (ADVANTAGE, LOG_CHANCE))
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        kept, weights = draw_by_importance(advantages, log_chances, share)
        self.ready = self.ready[kept]
        self.samples[self.ready, ADVANTAGE], self.samples[self.ready, WEIGHT] = advantages[kept], weights

    def minibatches(self, batch_size: int) -> list[np.ndarray]:
        """The rows of the finished samples, in equal batches: a small last one would take a full, noisy step."""
        order = self.ready[torch.randperm(len(self.ready)).numpy()]
        batches = min(round(len(order) / batch_size), len(order) // 2)  # advantages are normalized, which takes two
        return np.array_split(order, max(1, batches))

    def sequences(self, batch_size: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The same in whole sequences, each of one seat in one game, with every row's place in its own."""
        heads, places = np.arange(self._size), np.zeros(self._size, np.int64)
        _follow(self.ready, self._next, heads, places)
        order = self.ready[torch.randperm(len(heads)).numpy()[heads[self.ready]].argsort(kind="stable")]
        starts, batches = np.flatnonzero(places[order] == 0), max(1, round(len(order) / batch_size))
        cuts = starts[starts.searchsorted(np.arange(1, batches) * len(order) / batches, "right") - 1]
        for rows in np.split(order, cuts):
            if len(rows) > 1:
                yield rows, places[rows]

    def batch(self, rows: np.ndarray, places: np.ndarray | None = None) -> MaskableRolloutBufferSamples:
        """With `places`, a recurrent network runs through the sequences, and does not use the states of play."""
        features, columns, device = self.actor.features(rows), self.samples[rows].T.copy(), self.network.device
        if self.network.state_size and places is not None:
            features = features._replace(places=torch.as_tensor(places, device=device))
        actions, log_chances, values, _, advantages, returns, _ = torch.as_tensor(columns, device=device)
        return MaskableRolloutBufferSamples(
            features, actions.long(), values, log_chances, advantages, returns, features.masks
        )

    def shuffled(self, batch_size: int) -> Iterator[tuple[np.ndarray, np.ndarray | None]]:
        """One pass, as the network needs it: arguments for `batch`."""
        if self.network.state_size:
            return self.sequences(batch_size)
        return ((rows, None) for rows in self.minibatches(batch_size))

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        """For MaskablePPO, which hands a batch's `observations` to the policy: here with weights and hidden hands."""
        for rows, places in self.shuffled(batch_size):
            batch = self.batch(rows, places)
            targets = self.privileged.hidden_hands(rows) if self.privileged else None
            weights = torch.as_tensor(self.samples[rows, WEIGHT], device=self.network.device)
            yield batch._replace(observations=(batch.observations, weights, targets))  # type: ignore[arg-type]

    def _carry_over(self) -> None:
        carried = np.flatnonzero(self._next[: self._size] == UNFINISHED)
        for keeper in filter(None, (self.actor, self.luck, self.privileged)):
            keeper.start_with(carried)
        self._size, waiting = len(carried), np.flatnonzero(self._latest != NO_SAMPLE)
        self.samples[: self._size], self._next[carried] = self.samples.take(carried, 0), np.arange(self._size)
        self._latest.put(waiting, self._next[self._latest.take(waiting)])
        self._next[:] = UNFINISHED


@compiled
def _link(
    first: int,
    rows: np.ndarray,
    seats: np.ndarray,
    latest: np.ndarray,
    following: np.ndarray,
    samples: np.ndarray,
) -> None:
    """Put a step's samples after their seats' latest ones."""
    for place in range(len(rows)):
        own, seat = latest[rows[place]], seats[place]
        if own[seat] != NO_SAMPLE:
            following[own[seat]] = first + place
        own[seat], samples[first + place, REWARD] = first + place, 0


@compiled
def _pay(
    rewards: np.ndarray, ended: np.ndarray, latest: np.ndarray, following: np.ndarray, samples: np.ndarray
) -> None:
    """Pay a step's rewards, and close the games that it ended."""
    for row in range(len(latest)):
        for seat in range(MAX_PLAYERS):
            if rewards[row, seat] and latest[row, seat] != NO_SAMPLE:
                samples[latest[row, seat], REWARD] += rewards[row, seat]
    for row in ended:
        for seat in range(MAX_PLAYERS):
            if latest[row, seat] != NO_SAMPLE:
                following[latest[row, seat]], latest[row, seat] = NO_SAMPLE, NO_SAMPLE


@compiled
def estimate_advantages(
    ready: np.ndarray, following: np.ndarray, samples: np.ndarray, gamma: float, lam: float
) -> None:
    """Generalized advantage estimation, backwards along each seat's links."""
    for place in range(len(ready) - 1, -1, -1):
        sample, later = samples[ready[place]], following[ready[place]]
        target = sample[REWARD]
        if later != NO_SAMPLE:
            target += gamma * samples[later, VALUE]
            if following[later] != UNFINISHED:
                target += gamma * lam * samples[later, ADVANTAGE]
        sample[ADVANTAGE], sample[RETURN] = target - sample[VALUE], target


@compiled
def _follow(ready: np.ndarray, following: np.ndarray, heads: np.ndarray, places: np.ndarray) -> None:
    """Give each sample the first one of its sequence, and its own place there."""
    for sample in ready:
        later = following[sample]
        if later != NO_SAMPLE:
            heads[later], places[later] = heads[sample], places[sample] + 1
