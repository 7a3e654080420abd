"""Stable-Baselines3's DQN with masks everywhere, double Q, n-step returns and a duelling head."""

import copy
from collections.abc import Mapping
from typing import ClassVar

import numpy as np
import stable_baselines3
import torch
from stable_baselines3.common.utils import LinearSchedule, update_learning_rate
from torch import Tensor

from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.layout import Layout
from crazy_eights.training.algorithm import Figures, under_prefix
from crazy_eights.training.algorithms.optimizers import adam
from crazy_eights.training.algorithms.replay import Inputs, ReplayBuffer, Transitions, entry_type
from crazy_eights.training.algorithms.sb3 import NetworkPolicy, SB3Algorithm
from crazy_eights.training.algorithms.settings import DQNSettings
from crazy_eights.training.budget import Status


def action_values(network: BaseNetwork, features: AnyFeatures) -> Tensor:
    """Q: the position's value, less what each action gives up against the best legal one.

    So the policy file plays by its highest score, and its value is an expected reward, both as after PPO.
    """
    scores, values = network.judge(features)
    return values[:, None] + scores - scores.amax(1, keepdim=True)


class DQN(SB3Algorithm, stable_baselines3.DQN):
    own_settings: ClassVar = {"tables", "replay_ratio", "draw_bias"}
    policy: NetworkPolicy  # type: ignore[assignment]

    @classmethod
    def memory(cls, settings: DQNSettings, steps: int, layout: Layout) -> dict[str, int]:
        """A checkpoint holds the buffer a second time while it is written."""
        held = entry_type(layout).itemsize * min(settings.buffer_size, steps)
        return {
            f"dqn.buffer_size ({settings.buffer_size:,})": 2 * held,
            f"dqn.tables ({settings.tables:,})": TABLE.itemsize * settings.tables,
        }

    def _setup_model(self) -> None:
        super()._setup_model()
        self.policy = NetworkPolicy(self, adam(self.network.parameters()))
        self.target = copy.deepcopy(self.network).requires_grad_(False)
        self.saved_networks = {"networks.network": self.network, "networks.target": self.target}
        self.replay = ReplayBuffer(self.buffer_size, self.n_envs, self.network.layout, self.network.history_length)
        self.exploration_schedule = LinearSchedule(
            self.exploration_initial_eps, self.exploration_final_eps, self.exploration_fraction
        )
        self._generator = np.random.default_rng(self.seed)

    def collect(self, tables: LearnerTables, status: Status) -> None:
        """Play until the replay ratio calls for an update."""
        self.num_timesteps = first = status.steps
        self.remaining = 1 - status.progress
        self.exploration_rate = self.exploration_schedule(self.remaining)
        while self._updates_by(self.num_timesteps) == self._updates_by(first):
            decisions = tables.raw_decisions()
            history = tables.history(decisions.rows)
            actions = self.choose((decisions.observations, decisions.masks, history))
            self.replay.add(decisions, actions, history)
            outcome = tables.act(decisions.rows, actions)
            self.replay.pay(outcome)
            tables.restart(outcome.ended)
            self.num_timesteps += len(actions)
        self.gradient_steps = self._updates_by(self.num_timesteps) - self._updates_by(first)
        if self.num_timesteps // self.target_update_interval > first // self.target_update_interval:
            self.target.load_state_dict(self.network.plain_state())

    def update(self, status: Status) -> Figures:
        figures = {"rollout/exploration_rate": self.exploration_rate}
        if self.num_timesteps > self.learning_starts:
            self.train(self.gradient_steps, self.batch_size)
            figures |= self.logger.name_to_value
            self.logger.dump()
        return figures

    def train(self, gradient_steps: int, batch_size: int = 100) -> None:
        optimizer, rate = self.policy.optimizer, self.lr_schedule(self.remaining)
        update_learning_rate(optimizer, rate)
        self.logger.record("train/learning_rate", rate)
        for _ in range(gradient_steps):
            batch = self.replay.sample(batch_size, self.n_steps, self.gamma, self._generator)
            if not len(batch.actions):
                continue
            values = action_values(self.network, self.features(batch.inputs))
            chosen = values.gather(1, self._tensor(batch.actions)[:, None])[:, 0]
            # Not SB3's Huber loss: with returns of 1 or -1 it would lean towards the median.
            loss = torch.nn.functional.mse_loss(chosen, self.targets(batch))
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), self.max_grad_norm)
            optimizer.step()
            self.logger.record_mean("train/loss", loss.item())

    @torch.no_grad()
    def choose(self, inputs: Inputs) -> np.ndarray:
        """Epsilon-greedy among the legal actions, with a coin for each row. The warm-up only explores."""
        masks, warming_up = inputs[1], self.num_timesteps < self.learning_starts
        explores = self._generator.random(len(masks)) < (1 if warming_up else self.exploration_rate)
        actions = np.empty(len(masks), np.int64)
        actions[explores] = (masks[explores] + self._generator.random(masks[explores].shape)).argmax(1)
        if not explores.all():
            scores, _ = self.network.judge(self.features(inputs, ~explores))
            actions[~explores] = scores.argmax(1).cpu().numpy()
        return actions

    @torch.no_grad()
    def targets(self, batch: Transitions) -> Tensor:
        """Double Q: the live network picks a legal action, and the target network values it."""
        ahead = batch.discounts > 0
        targets = torch.tensor(batch.returns, device=self.device)
        if ahead.any():
            seen = self.features(batch.next_inputs, ahead)
            best = self.network.judge(seen)[0].argmax(1, keepdim=True)
            values = action_values(self.target, seen).gather(1, best)[:, 0]
            targets[self._tensor(ahead)] += self._tensor(batch.discounts[ahead]) * values
        return targets

    def checkpoint(self) -> dict[str, Tensor]:
        """Epsilon and the learning rate follow from the run's progress."""
        replay = {f"replay.{name}": torch.from_numpy(array) for name, array in self.replay.checkpoint().items()}
        return super().checkpoint() | replay

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        super().restore(tensors)
        self.replay.restore({name: tensor.numpy() for name, tensor in under_prefix("replay", tensors).items()})

    def features(self, inputs: Inputs, rows: np.ndarray | slice = slice(None)) -> AnyFeatures:
        """They cost as much as a small network, so the live one and the target share them."""
        return self.network.features(*self.network.inputs(*(part[rows] for part in inputs)))

    def _updates_by(self, steps: int) -> int:
        return int(steps * self.settings.replay_ratio / self.batch_size)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, device=self.device)
