"""PPO on sb3-contrib's MaskablePPO, from the rollout to the gradient.

1. `RolloutBuffer.fill` samples decisions at the tables, and `finish` estimates their advantages.
2. `PPO.update` takes a gradient step for each minibatch. On the torch back end that is MaskablePPO's own `train`.
3. On the compiled one it is `PPO._train_compiled`, with `clipped_loss` between the network's two passes.
   `tests/training/algorithms/test_ppo.py` holds its weights and figures to MaskablePPO's.
"""

import math
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples
from stable_baselines3.common.utils import FloatSchedule, explained_variance
from torch import Tensor

from crazy_eights.agents.networks.compiled.autograd import compiled_threads
from crazy_eights.agents.networks.compiled.choices import log_total_and_entropy
from crazy_eights.agents.networks.compiled.machine import Head, Machine
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.layout import Layout
from crazy_eights.training.algorithm import Figures
from crazy_eights.training.algorithms.actors import ACTION, LOG_CHANCE, VALUE, CompiledActor, TorchActor
from crazy_eights.training.algorithms.compiled_optimizer import CompiledOptimizer
from crazy_eights.training.algorithms.control_variates import ControlVariates
from crazy_eights.training.algorithms.optimizers import MuonWithAdam, adam
from crazy_eights.training.algorithms.sb3 import NetworkPolicy, SB3Algorithm
from crazy_eights.training.algorithms.settings import PPOSettings
from crazy_eights.training.budget import Status

NO_SAMPLE, UNFINISHED = -1, -2  # in place of a link to the seat's next decision
REWARD, ADVANTAGE, RETURN = range(3, COLUMNS := 6)  # of a sample, after those that its actor writes
# `clipped_loss` leaves a sample's part in each of these in its first columns.
FIGURES = ("policy_gradient_loss", "value_loss", "entropy_loss", "approx_kl", "clip_fraction")


class RolloutBuffer:
    """Decisions in the order made, each linked to the same seat's next one at that table.

    A decision whose next one has not come yet is not trained on: it moves to the front of the next rollout.
    """

    luck: ControlVariates | None = None

    def __init__(self, network: BaseNetwork, tables: int, steps: int, gamma: float, gae_lambda: float) -> None:
        self.network, self.gamma, self.gae_lambda, self.wanted = network, gamma, gae_lambda, tables * steps
        most = self.wanted + tables * (1 + MAX_PLAYERS)
        self.actor = CompiledActor(network, most) if network.machine() else TorchActor(network)
        self.samples, self._size = np.zeros((most, COLUMNS), np.float32), 0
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
            if self.luck:
                self.luck.before_step(first, rows)
            outcome = tables.act(rows, self.samples[first : self._size, ACTION].astype(np.int64))
            if self.luck:
                self.luck.after_step(self._latest)
            _pay(*outcome, self._latest, self._next, self.samples)
            tables.restart(outcome.ended)
        self.finish()

    def finish(self) -> None:
        self.ready = np.flatnonzero(self._next[: self._size] != UNFINISHED)
        if self.luck:
            gains = self.luck.gains(self.ready, self.samples[self.ready, VALUE])
            self.samples[self.ready, REWARD] -= gains
        estimate_advantages(self.ready, self._next, self.samples, self.gamma, self.gae_lambda)
        if self.luck:
            self.luck.fit(self.samples[self.ready, ADVANTAGE] + gains)
        self.values, self.returns = (self.samples[:, column][self.ready] for column in (VALUE, RETURN))

    def minibatches(self, batch_size: int) -> list[np.ndarray]:
        """The rows of the finished samples, in equal batches: a small last one would take a full, noisy step."""
        order = self.ready[torch.randperm(len(self.ready)).numpy()]
        batches = min(round(len(order) / batch_size), len(order) // 2)  # advantages are normalized, which takes two
        return np.array_split(order, max(1, batches))

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        for rows in self.minibatches(batch_size):
            features, columns = self.actor.features(rows), self.samples[rows].T.copy()
            actions, log_chances, values, _, advantages, returns = torch.as_tensor(columns, device=self.network.device)
            yield MaskableRolloutBufferSamples(
                features, actions.long(), values, log_chances, advantages, returns, features.masks
            )

    def _carry_over(self) -> None:
        carried = np.flatnonzero(self._next[: self._size] == UNFINISHED)
        for keeper in filter(None, (self.actor, self.luck)):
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


class ActorCritic(NetworkPolicy):
    """The network as MaskablePPO calls it. The stock masked distribution costs as much as the network."""

    def __init__(self, ppo: "PPO") -> None:
        weights, settings = ppo.network.parameters(), ppo.settings
        if ppo.network.machine():
            super().__init__(ppo, CompiledOptimizer(weights, settings.optimizer == "muon"))
        else:
            super().__init__(ppo, (MuonWithAdam if settings.optimizer == "muon" else adam)(weights))
        # `auto` keeps float32 on a CPU: with layers this narrow, converting costs more than bfloat16 saves.
        is_native = ppo.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        auto = torch.bfloat16 if is_native else torch.float32
        self.precision = auto if settings.precision == "auto" else getattr(torch, settings.precision)

    def evaluate_actions(self, features: AnyFeatures, actions: Tensor, action_masks: Tensor) -> tuple[Tensor, ...]:
        scores, values = self.network.judge(features, self.precision)
        log_chances = scores.log_softmax(1)
        entropy = -(scores.softmax(1) * log_chances).sum(1)
        return values, log_chances.gather(1, actions[:, None])[:, 0], entropy


class PPO(SB3Algorithm, MaskablePPO):
    own_settings: ClassVar = {"tables", "final_ent_coef", "draw_bias", "precision", "optimizer", "control_variates"}
    policy: ActorCritic  # type: ignore[assignment]
    rollout_buffer: RolloutBuffer  # type: ignore[assignment]

    @classmethod
    def memory(cls, settings: PPOSettings, steps: int, layout: Layout) -> dict[str, int]:
        """A rollout is held twice while it is joined up, and no network's features are smaller than an observation."""
        decisions = settings.tables * settings.n_steps
        return {f"ppo.tables times ppo.n_steps ({decisions:,})": 2 * layout.high.nbytes * decisions}

    def _setup_model(self) -> None:
        super()._setup_model()
        self.policy, self.clip_range = ActorCritic(self), FloatSchedule(self.clip_range)
        self.rollout_buffer = RolloutBuffer(self.network, self.n_envs, self.n_steps, self.gamma, self.gae_lambda)
        if self.settings.control_variates:
            self.rollout_buffer.luck = ControlVariates(self.tables.arena, len(self.rollout_buffer.samples))
        self.saved_networks = {"network": self.network}

    def collect(self, tables: LearnerTables, status: Status) -> None:
        self.rollout_buffer.fill(tables, self.policy.precision)

    def update(self, status: Status) -> Figures:
        self.remaining, first, final = 1 - status.progress, self.settings.ent_coef, self.settings.final_ent_coef
        self.ent_coef = final + (first - final) * self.remaining
        if len(self.rollout_buffer.ready) < 2:  # advantages are normalized, which takes two
            return {}
        if machine := self.network.machine():
            return {f"train/{name}": float(figure) for name, figure in self._train_compiled(machine).items()}
        self.train()
        return {name: float(figure) for name, figure in self.logger.name_to_value.items() if name != "train/n_updates"}

    def _train_compiled(self, machine: Machine) -> Figures:
        """`MaskablePPO.train`, in which a compiled network would spend more time than in its own passes."""
        rollout, rate, clip_range = self.rollout_buffer, self.lr_schedule(self.remaining), self.settings.clip_range
        optimizer = self.policy.optimizer
        assert isinstance(optimizer, CompiledOptimizer) and isinstance(rollout.actor, CompiledActor)
        inputs, threads = rollout.actor.inputs(), compiled_threads()
        settings = np.array([clip_range, self.vf_coef, self.ent_coef])

        measured = []
        with optimizer.stepping(self.network) as weights, np.errstate(all="ignore"):  # the loop reports divergence
            for _ in range(self.n_epochs):
                for rows in (batches := rollout.minibatches(self.settings.batch_size)):
                    samples = rollout.samples.take(rows, 0)
                    raw = samples[:, ADVANTAGE] - samples[:, ADVANTAGE].sum() / len(rows)
                    samples[:, ADVANTAGE] = raw / (math.sqrt(raw @ raw / (len(rows) - 1)) + 1e-8)
                    loss = Head(clipped_loss, samples, settings)
                    gradient = machine.loss_gradient(machine.pack(weights), inputs, rows, loss, threads)
                    optimizer.step(gradient / len(rows), rate, self.max_grad_norm, threads)
                    measured.append(np.full(len(rows), 1 / len(rows), np.float32) @ samples[:, : len(FIGURES)])

        policy_loss, value_loss, entropy_loss, *_ = measured[-1]
        return dict(zip(FIGURES, np.mean(measured, 0), strict=True)) | {
            "approx_kl": np.mean(measured[-len(batches) :], 0)[FIGURES.index("approx_kl")],  # of the last epoch
            "loss": policy_loss + self.ent_coef * entropy_loss + self.vf_coef * value_loss,
            "explained_variance": explained_variance(rollout.values, rollout.returns),
            "clip_range": clip_range,
            "learning_rate": rate,
        }


@compiled
def clipped_loss(
    masks: np.ndarray, scores: np.ndarray, values: np.ndarray, samples: np.ndarray, settings: np.ndarray
) -> None:
    """Replace each sample with its `FIGURES`, and its scores and its value with their gradients."""
    clip_range, value_weight, entropy_weight = settings[0], settings[1], settings[2]
    for row in range(len(masks)):
        own, sample, legal = scores[row], samples[row], gathered(masks[row])
        log_total, entropy = log_total_and_entropy(own, legal)
        chosen, advantage, error = int(sample[ACTION]), sample[ADVANTAGE], values[row] - sample[RETURN]
        log_ratio = own[chosen] - log_total - sample[LOG_CHANCE]
        ratio = math.exp(log_ratio)
        gain, clipped_gain = advantage * ratio, advantage * min(max(ratio, 1 - clip_range), 1 + clip_range)
        sample[0], sample[1], sample[2] = -min(gain, clipped_gain), error * error, -entropy
        sample[3], sample[4] = ratio - 1 - log_ratio, abs(ratio - 1) > clip_range

        pull = 0.0 if gain > clipped_gain else gain
        values[row] = 2 * value_weight * error
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            log_chance = own[action] - log_total
            chance = math.exp(np.float32(log_chance))
            own[action] = pull * (chance - (action == chosen)) + entropy_weight * chance * (log_chance + entropy)
