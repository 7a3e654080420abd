"""PPO on sb3-contrib's MaskablePPO, from the rollout to the gradient.

1. `RolloutBuffer.fill` samples decisions at the tables, and `finish` estimates their advantages.
2. `PPO.update` takes a gradient step for each minibatch. On the torch back end that is MaskablePPO's own `train`.
3. On the compiled one it is `PPO._train_compiled`, with `clipped_loss` between the network's two passes.
   `tests/training/algorithms/test_ppo.py` holds its weights and figures to MaskablePPO's.
"""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import FloatSchedule, explained_variance
from torch import Tensor

from crazy_eights.agents.networks.compiled.autograd import compiled_threads
from crazy_eights.agents.networks.compiled.choices import log_total_and_entropy
from crazy_eights.agents.networks.compiled.machine import Head, Machine
from crazy_eights.agents.networks.module import AnyFeatures
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.layout import Layout
from crazy_eights.training.algorithm import Figures, under_prefix, with_prefix
from crazy_eights.training.algorithms.actors import ACTION, LOG_CHANCE, CompiledActor
from crazy_eights.training.algorithms.compiled_optimizer import CompiledOptimizer
from crazy_eights.training.algorithms.control_variates import ControlVariates
from crazy_eights.training.algorithms.critic import Critic
from crazy_eights.training.algorithms.optimizers import MuonWithAdam, adam
from crazy_eights.training.algorithms.privileged import Privileged
from crazy_eights.training.algorithms.rollout_buffer import ADVANTAGE, RETURN, WEIGHT, RolloutBuffer
from crazy_eights.training.algorithms.sb3 import NetworkPolicy, SB3Algorithm
from crazy_eights.training.algorithms.settings import PPOSettings
from crazy_eights.training.budget import Status

# `clipped_loss` leaves a sample's part in each of these in its first columns.
FIGURES = ("policy_gradient_loss", "value_loss", "entropy_loss", "approx_kl", "clip_fraction")


class _WithLoss(torch.autograd.Function):
    """Passes a tensor on, and adds a loss to whatever is then computed from it. MaskablePPO has no hook for one."""

    @staticmethod
    def forward(_: Any, passed: Tensor, _loss: Tensor) -> Tensor:
        return passed.clone()

    @staticmethod
    def backward(_: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        return gradient, gradient.new_ones(())


class ActorCritic(NetworkPolicy):
    """The network as MaskablePPO calls it. The stock masked distribution costs as much as the network."""

    def __init__(self, ppo: "PPO") -> None:
        weights, settings = ppo.network.parameters(), ppo.settings
        if ppo.network.machine():
            super().__init__(ppo, CompiledOptimizer(weights, settings.optimizer == "muon"))
        else:
            super().__init__(ppo, (MuonWithAdam if settings.optimizer == "muon" else adam)(weights))
        self.logger = ppo.logger
        # `auto` keeps float32 on a CPU: with layers this narrow, converting costs more than bfloat16 saves.
        is_native = ppo.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        auto = torch.bfloat16 if is_native else torch.float32
        self.precision = auto if settings.precision == "auto" else getattr(torch, settings.precision)

    def evaluate_actions(
        self, seen: tuple[AnyFeatures, Tensor, Any], actions: Tensor, action_masks: Tensor
    ) -> tuple[Tensor, ...]:
        features, weights, hidden_hands = seen
        if self.network.has_auxiliary_loss:
            scores, values, _, predictions = self.network.outputs(features, self.precision)
            loss = self.network.auxiliary_loss(predictions, hidden_hands).mean()  # type: ignore[operator]
            values = _WithLoss.apply(values, loss)
            self.logger.record_mean("train/auxiliary_loss", loss.item())
        else:
            scores, values = self.network.judge(features, self.precision)
        log_chances = scores.log_softmax(1)
        entropy = -(scores.softmax(1) * log_chances).sum(1)
        chosen = log_chances.gather(1, actions[:, None])[:, 0]
        # MaskablePPO's losses have no weights, so these go on the gradients.
        return tuple(each.detach() + weights * (each - each.detach()) for each in (values, chosen, entropy))


class PPO(SB3Algorithm, MaskablePPO):
    own_settings: ClassVar = {
        "tables",
        "final_ent_coef",
        "draw_bias",
        "precision",
        "optimizer",
        "control_variates",
        "subsample",
        "critic",
        "critic_learning_rate",
    }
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
        self.normalize_advantage = self.settings.subsample == 1
        if self.settings.subsample < 1 and (self.network.state_size or self.network.has_auxiliary_loss):
            raise ValueError("ppo.subsample does not go with a recurrent network, or with an auxiliary loss")
        rollout, critic = self.rollout_buffer, self.settings.critic
        if critic or self.network.has_auxiliary_loss:
            rollout.privileged = Privileged(self.tables, len(rollout.samples), self.device, observes=bool(critic))
            rollout.critic = Critic(critic, rollout.privileged) if critic else None
        self.saved_networks = {"network": self.network}

    def checkpoint(self) -> dict[str, Tensor]:
        critic = self.rollout_buffer.critic
        return super().checkpoint() | (with_prefix("critic", critic.checkpoint()) if critic else {})

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        super().restore(tensors)
        if critic := self.rollout_buffer.critic:
            critic.restore(under_prefix("critic", tensors))

    def collect(self, tables: LearnerTables, status: Status) -> None:
        self.rollout_buffer.fill(tables, self.policy.precision)

    def update(self, status: Status) -> Figures:
        self.remaining, first, final = 1 - status.progress, self.settings.ent_coef, self.settings.final_ent_coef
        self.ent_coef = final + (first - final) * self.remaining
        if len((rollout := self.rollout_buffer).ready) < 2:  # advantages are normalized, which takes two
            return {}
        figures = {}
        if rollout.critic:
            batches = rollout.minibatches(self.settings.batch_size)
            rate = self.settings.critic_learning_rate * self.remaining
            figures["train/critic_loss"] = rollout.critic.learn(batches, rollout.samples[:, RETURN], rate)
        if self.settings.subsample < 1:
            rollout.subsample(self.settings.subsample)
        if machine := self.network.machine():
            figures |= {f"train/{name}": figure for name, figure in self._train_compiled(machine).items()}
        else:
            self.logger.dump()  # which starts its means afresh
            self.train()
            figures |= {name: each for name, each in self.logger.name_to_value.items() if name != "train/n_updates"}
        return {name: float(figure) for name, figure in figures.items()}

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
                    if self.normalize_advantage:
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

        pull, bonus = 0.0 if gain > clipped_gain else sample[WEIGHT] * gain, sample[WEIGHT] * entropy_weight
        values[row] = 2 * sample[WEIGHT] * value_weight * error
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            log_chance = own[action] - log_total
            chance = math.exp(np.float32(log_chance))
            own[action] = pull * (chance - (action == chosen)) + bonus * chance * (log_chance + entropy)
