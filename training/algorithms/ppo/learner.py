"""sb3-contrib's MaskablePPO, fed straight from the compiled tables."""

from collections.abc import Mapping
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from stable_baselines3.common.policies import BasePolicy
from stable_baselines3.common.utils import FloatSchedule, update_learning_rate
from torch import Tensor

from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.sb3_env import SB3VecEnv
from crazy_eights.envs.layout import OBSERVATION_SIZE
from crazy_eights.training.algorithm import Figures
from crazy_eights.training.algorithms.muon import MuonWithAdam
from crazy_eights.training.algorithms.ppo.compiled_update import train_compiled
from crazy_eights.training.algorithms.ppo.rollout import SeatRollout
from crazy_eights.training.algorithms.ppo.settings import PPOSettings
from crazy_eights.training.algorithms.sb3 import SB3Algorithm, policy_name
from crazy_eights.training.algorithms.tensors import (
    optimizer_tensors,
    restore_optimizer,
    training_precision,
    under_prefix,
    with_prefix,
)
from crazy_eights.training.budget import Status


class ActorCritic(BasePolicy):
    """The network as MaskablePPO calls it. The stock masked distribution costs as much as the network."""

    def __init__(
        self, env_spaces: tuple[spaces.Space, spaces.Space], network: BaseNetwork, precision: torch.dtype
    ) -> None:
        super().__init__(*env_spaces)
        self.network, self.precision = network, precision
        self.optimizer = torch.optim.Adam(network.parameters(), eps=1e-5, fused=True)

    def evaluate_actions(self, features: AnyFeatures, actions: Tensor, action_masks: Tensor) -> tuple[Tensor, ...]:
        scores, values = self.network.judge(features, self.precision)
        log_chances = scores.log_softmax(1)
        entropy = -(scores.softmax(1) * log_chances).sum(1)
        return values, log_chances.gather(1, actions[:, None])[:, 0], entropy

    def _predict(self, observation: Any, deterministic: bool = False) -> Tensor:
        raise TypeError("this policy needs action masks: play it through NetworkAgent or a saved policy")


class PPO(SB3Algorithm, MaskablePPO):
    def __init__(
        self, env: SB3VecEnv, network: BaseNetwork, settings: PPOSettings, *, seed: int = 0, device: str = "cpu"
    ) -> None:
        self.settings, self.tables = settings, env.tables
        self.network = network
        own = {"tables", "final_ent_coef", "draw_bias", "precision", "optimizer"}
        super().__init__(policy_name(env), env, seed=seed, device=device, **settings.model_dump(exclude=own))

    @classmethod
    def memory(cls, settings: PPOSettings, steps: int) -> dict[str, int]:
        """A rollout is held twice while it is joined up, and no network's features are smaller than an observation."""
        decisions = settings.tables * settings.n_steps
        return {f"ppo.tables times ppo.n_steps ({decisions:,})": 2 * OBSERVATION_SIZE * decisions}

    def _setup_model(self) -> None:
        super()._setup_model()
        self.lr_schedule = lambda _: self.settings.learning_rate * self.remaining
        self.clip_range = FloatSchedule(self.clip_range)
        precision = training_precision(self.settings.precision, self.device)
        self.actor = ActorCritic((self.observation_space, self.action_space), self.network.to(self.device), precision)
        if self.settings.optimizer == "muon":
            self.actor.optimizer = MuonWithAdam(self.network.parameters())
        self.policy = self.actor  # type: ignore[assignment]
        self.rollout = SeatRollout(self.n_envs, self.n_steps, self.gamma, self.gae_lambda, self.device)
        self.rollout_buffer = self.rollout  # type: ignore[assignment]

    def collect(self, tables: LearnerTables, status: Status) -> None:
        self.set_progress(status.progress)
        self.num_timesteps = status.steps + self.rollout.fill(tables, self.network, self.actor.precision)

    def update(self, status: Status) -> Figures:
        self.train()
        return self.logged()

    def train(self) -> None:
        first, final = self.settings.ent_coef, self.settings.final_ent_coef
        self.ent_coef = final + (first - final) * self.remaining
        if len(self.rollout.ready) < 2:  # advantages are normalized, which takes two
            return
        if not (machine := self._machine()):
            super().train()
            return
        rate, clip_range = self.lr_schedule(self.remaining), FloatSchedule(self.clip_range)(self.remaining)
        update_learning_rate(self.policy.optimizer, rate)
        for name, figure in (train_compiled(self, machine, self.rollout, clip_range) | {"learning_rate": rate}).items():
            self.logger.record(f"train/{name}", figure)

    def _machine(self) -> Machine | None:
        """None if a program has changed anything that only MaskablePPO's own update heeds."""
        is_usual = (
            type(self.policy) is ActorCritic
            and "evaluate_actions" not in vars(self.policy)
            and _steps_in_place(self.policy.optimizer)
            and self.rollout_buffer is self.rollout
            and (self.normalize_advantage, self.clip_range_vf, self.target_kl) == (True, None, None)
        )
        machine = self.network.machine() if is_usual else None
        return machine if machine and _need_no_autograd(self.network.machine_weights()) else None

    def checkpoint(self) -> dict[str, Tensor]:
        optimizer = optimizer_tensors(self.policy.optimizer)
        return with_prefix("network", self.network.state_dict()) | with_prefix("optimizer", optimizer)

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        self.network.load_state_dict(under_prefix("network", tensors))
        restore_optimizer(self.policy.optimizer, under_prefix("optimizer", tensors))


def _steps_in_place(optimizer: torch.optim.Optimizer) -> bool:
    return type(optimizer) is MuonWithAdam or type(optimizer).__module__.startswith("torch.optim.")


def _need_no_autograd(weights: list[Tensor]) -> bool:
    """Whether none is tied to another, derived, frozen or hooked. Torch has no public way to ask for hooks."""
    return len(set(weights)) == len(weights) and all(
        each.is_leaf and each.requires_grad and not (each._backward_hooks or each._post_accumulate_grad_hooks)
        for each in weights
    )
