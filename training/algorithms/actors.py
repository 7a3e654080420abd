"""Samples a learner's actions on either back end, and keeps what its network will need to learn from them."""

from typing import Any

import numpy as np
import torch

from crazy_eights.agents.networks.compiled.autograd import compiled_threads
from crazy_eights.agents.networks.compiled.choices import drawn_action, log_total_and_entropy
from crazy_eights.agents.networks.compiled.machine import Head
from crazy_eights.agents.networks.live import next_step
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, PlainFeatures
from crazy_eights.agents.states import States
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.common.buffers import aligned_empty
from crazy_eights.common.threads import share_out
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered

ACTION, LOG_CHANCE, VALUE = range(3)  # the first columns of a sample


class TorchActor:
    """It keeps the features, which cost as much as a small network."""

    def __init__(self, network: BaseNetwork) -> None:
        self._network, self._states = network, States(network.state_size)
        self._parts: list[AnyFeatures] = []

    def start_with(self, rows: np.ndarray) -> None:
        """Begin a rollout, and keep only these decisions of the last, which are in order."""
        self._parts = [self.features(rows)] if self._parts else []

    @torch.no_grad()
    def decide(self, tables: LearnerTables, samples: np.ndarray, precision: torch.dtype) -> tuple[np.ndarray, ...]:
        """Fill the first `samples` for the tables that wait, and return their rows and seats."""
        network, (rows, seats, observations, masks) = self._network, tables.raw_decisions()
        if len(rows):  # every table may wait for an opponent
            features = network.features(*network.inputs(observations, masks, tables.history(rows)))
            if "observations" not in features._fields:  # which keep their precision, as they do in play
                features = features._make(x.to(precision) if x.is_floating_point() else x for x in features)
            outputs: Any
            if network.state_size:
                features, outputs = next_step(network, features, self._states, tables.arena.context(rows), precision)
            else:
                outputs = network.judge(features, precision)
            self._parts.append(features)
            scores, values = (each.float().cpu().contiguous().numpy() for each in outputs[:2])
            if (scores.shape, values.shape) != (masks.shape, rows.shape):  # compiled code checks no bounds
                raise ValueError(f"for {len(rows)} decisions, the network gave {scores.shape} and {values.shape}")
            draw(masks, scores, values, _with_dice(samples[: len(rows)]), np.empty(0))
        return rows, seats

    def features(self, rows: np.ndarray) -> AnyFeatures:
        if len(parts := self._parts) > 1:
            self._parts = [parts[0]._make(map(torch.cat, zip(*parts, strict=True)))]
        return self._network.pick(self._parts[0], torch.as_tensor(rows, device=self._network.device))


class CompiledActor:
    """The same. It keeps the observations where the tables write them, since a copy costs as much as the layers."""

    def __init__(self, network: BaseNetwork, most: int) -> None:
        self._network, self._size = network, 0
        self._observations = aligned_empty((most, network.layout.size), network.layout.dtype)
        self._masks = np.empty((most, ACTIONS), np.int8)

    def start_with(self, rows: np.ndarray) -> None:
        kept, self._size = self._observations, len(rows)
        early = int(rows.searchsorted(len(rows)))  # only these could be written over before they are read
        kept[:early], self._masks[: len(rows)] = kept[rows[:early]], self._masks.take(rows, 0)
        later = kept[len(rows) :], rows[early:] - len(rows), kept[early:]
        share_out(_copy_rows, len(rows) - early, compiled_threads(), *later, work=4)
        self._machine, self._packed = self._network.packed()

    def decide(self, tables: LearnerTables, samples: np.ndarray, precision: torch.dtype) -> tuple[np.ndarray, ...]:
        rows, seats, observations, masks = tables.raw_decisions(self._observations[self._size :])
        self._masks[self._size : self._size + len(rows)] = masks
        self._size += len(rows)
        head = Head(draw, _with_dice(samples[: len(rows)]))
        self._machine.apply(self._packed, observations, masks, head, compiled_threads())
        return rows, seats

    def inputs(self) -> tuple[np.ndarray, np.ndarray]:
        """The observations and the masks of the rollout."""
        return self._observations[: self._size], self._masks[: self._size].view(bool)

    def features(self, rows: np.ndarray) -> AnyFeatures:
        return PlainFeatures(*(torch.from_numpy(each.take(rows, 0)) for each in reversed(self.inputs())))


def _copy_rows(start: int, stop: int, source: np.ndarray, rows: np.ndarray, target: np.ndarray) -> None:
    source.take(rows[start:stop], 0, out=target[start:stop], mode="clip")  # the default mode copies twice


def _with_dice(samples: np.ndarray) -> np.ndarray:
    samples[:, ACTION] = torch.rand(len(samples), dtype=torch.float32).numpy()
    return samples


@compiled
def draw(masks: np.ndarray, scores: np.ndarray, values: np.ndarray, samples: np.ndarray, _: np.ndarray) -> None:
    """Each sample comes with a uniform random number in place of its action."""
    for row in range(len(masks)):
        sample, legal = samples[row], gathered(masks[row])
        log_total, _entropy = log_total_and_entropy(scores[row], legal)
        action = drawn_action(scores[row], legal, log_total, sample[ACTION] + 0.0)
        sample[ACTION], sample[LOG_CHANCE], sample[VALUE] = action, scores[row, action] - log_total, values[row]
