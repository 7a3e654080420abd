"""PPO on sb3-contrib's MaskablePPO, from the rollout to the gradient.

1. `RolloutBuffer.fill` samples decisions at the tables, and `finish` estimates their advantages.
2. `PPO.update` takes a gradient step for each minibatch. On the torch back end that is MaskablePPO's own `train`.
3. On the compiled one it is `PPO._train_compiled`, with `clipped_loss` between the network's two passes.
   `tests/training/algorithms/test_ppo.py` holds its weights and figures to MaskablePPO's.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import ClassVar, NamedTuple

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.buffers import MaskableRolloutBufferSamples
from stable_baselines3.common.utils import FloatSchedule, explained_variance, update_learning_rate
from torch import Tensor

from crazy_eights.agents.networks.compiled.autograd import compiled_threads
from crazy_eights.agents.networks.compiled.choices import draw_rows, log_total_and_entropy
from crazy_eights.agents.networks.compiled.machine import Loss, Machine
from crazy_eights.agents.networks.live import sample_actions
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, NeedsTorch, PlainFeatures
from crazy_eights.agents.tables.learner_tables import LearnerTables, Outcome
from crazy_eights.common.buffers import aligned_empty
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.engine.native.bits import lowest
from crazy_eights.envs.engine.native.jit import compiled
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.layout import Layout
from crazy_eights.training.algorithm import Figures
from crazy_eights.training.algorithms.sb3 import MuonWithAdam, NetworkPolicy, SB3Algorithm
from crazy_eights.training.algorithms.settings import PPOSettings
from crazy_eights.training.budget import Status

# In place of a link to the seat's next decision. Both index spare slots at the end, whose values stay zero.
NO_SAMPLE, UNFINISHED = -1, -2
# A sample's columns in the compiled loss: four that are given, and then its part in each figure
ACTION, LOG_CHANCE, ADVANTAGE, RETURN, POLICY_LOSS, VALUE_LOSS, ENTROPY_LOSS, KL, CLIPPED = range(9)
FIGURES = ("policy_gradient_loss", "value_loss", "entropy_loss", "approx_kl", "clip_fraction")


class Samples(NamedTuple):
    """Decisions as the policy made them."""

    features: AnyFeatures
    actions: Tensor
    values: Tensor
    log_chances: Tensor


class RolloutBuffer:
    """Decisions in the order made, each linked to the same seat's next one at that table.

    A decision whose next one has not come yet is not trained on: it moves to the front of the next rollout.
    """

    def __init__(self, network: BaseNetwork, tables: int, steps: int, gamma: float, gae_lambda: float) -> None:
        self.network, self.gamma, self.gae_lambda, self.wanted = network, gamma, gae_lambda, tables * steps
        self._parts: list[Samples] = []
        self._edges = [0, 0]  # where each step's samples start; the first step is what was carried over
        self._rewards = np.zeros(self.wanted + tables * (1 + MAX_PLAYERS) + 1, np.float32)
        self._next = np.full(len(self._rewards), UNFINISHED)
        self._latest = np.full((tables, MAX_PLAYERS), NO_SAMPLE)
        # A compiled network reads the observations where the tables write them: a copy costs as much as its layers.
        layout = network.layout
        self._rows = aligned_empty((len(self._rewards), layout.size), layout.dtype) if network.machine() else None

    @property
    def full(self) -> bool:
        return self._edges[-1] - self._edges[1] >= self.wanted

    def fill(self, tables: LearnerTables, precision: torch.dtype = torch.float32) -> None:
        network, kept = self.network, self._rows
        if kept is not None and self._parts:
            kept[: self._edges[1]] = self._parts[0].features.observations.numpy()
        while not self.full:
            rows, seats, observations, masks = tables.raw_decisions(None if kept is None else kept[self._edges[-1] :])
            actions = rows  # none, while every table waits for an opponent
            if len(rows):
                with torch.no_grad():
                    features = network.features(*network.inputs(observations, masks, tables.history(rows)))
                    if "observations" not in features._fields:  # which keep their precision, as they do in play
                        features = features._make(x.to(precision) if x.is_floating_point() else x for x in features)
                    scores, values = network.judge(features, precision)
                drawn, log_chances = draw_actions(scores, features.masks)
                self.add(rows, seats, Samples(features, drawn, values, log_chances))
                actions = drawn.cpu().numpy()
            outcome = tables.act(rows, actions)
            self.pay(outcome)
            tables.restart(outcome.ended)
        self.finish()

    def add(self, rows: np.ndarray, seats: np.ndarray, samples: Samples) -> None:
        start, stop = self._edges[-1], self._edges[-1] + len(rows)
        self._next[self._latest[rows, seats]] = self._latest[rows, seats] = np.arange(start, stop)
        self._parts.append(samples)
        self._edges.append(stop)

    def pay(self, outcome: Outcome) -> None:
        paid = np.flatnonzero(outcome.rewards != 0)
        self._rewards[self._latest.ravel()[paid]] += outcome.rewards.ravel()[paid]
        self._next[self._latest[outcome.ended]] = self._latest[outcome.ended] = NO_SAMPLE

    def finish(self) -> None:
        """Generalized advantage estimation, backwards along each seat's links."""
        features, *rest = zip(*self._parts, strict=True)
        if self._rows is None:
            joined = features[0]._make(map(torch.cat, zip(*features, strict=True)))
        else:
            masks = torch.cat([part.masks for part in features])
            joined = PlainFeatures(masks, torch.from_numpy(self._rows[: len(masks)]))
        self.samples = Samples(joined, *map(torch.cat, rest))
        values = np.append(self.samples.values.cpu().numpy(), np.zeros(2, np.float32))
        advantages = np.zeros_like(values)
        for start, stop in reversed(list(pairwise(self._edges))):
            later = self._next[start:stop]
            ahead = self.gamma * (values[later] + self.gae_lambda * advantages[later])
            advantages[start:stop] = (self._rewards[start:stop] + ahead - values[start:stop]) * (later != UNFINISHED)
        self.ready = np.flatnonzero(self._next[: self._edges[-1]] != UNFINISHED)
        self.values, self.returns = values[self.ready], (values + advantages)[self.ready]
        self.advantages = torch.as_tensor(advantages[:-2], device=self.network.device)

        waiting = self._latest != NO_SAMPLE
        carried = self._latest[waiting]
        self._parts, self._edges = [self._pick(torch.as_tensor(carried, device=self.network.device))], [0, len(carried)]
        self._rewards[: len(carried)], self._rewards[len(carried) :] = self._rewards[carried], 0
        self._next[:], self._latest[waiting] = UNFINISHED, np.arange(len(carried))

    def minibatches(self, batch_size: int) -> tuple[Tensor, ...]:
        """The rows of the finished samples, in equal batches: a small last one would take a full, noisy step."""
        device = self.network.device
        order = torch.as_tensor(self.ready, device=device)[torch.randperm(len(self.ready), device=device)]
        batches = min(round(len(order) / batch_size), len(order) // 2)  # advantages are normalized, which takes two
        return order.tensor_split(max(1, batches))

    def get(self, batch_size: int) -> Iterator[MaskableRolloutBufferSamples]:
        for rows in self.minibatches(batch_size):
            batch, advantages = self._pick(rows), self.advantages[rows]
            returns = batch.values + advantages
            yield MaskableRolloutBufferSamples(*batch, advantages, returns, batch.features.masks)

    def _pick(self, rows: Tensor) -> Samples:
        features, *rest = self.samples
        return Samples(self.network.pick(features, rows), *(part.index_select(0, rows) for part in rest))


def draw_actions(scores: Tensor, masks: Tensor) -> tuple[Tensor, Tensor]:
    """An action for each row, and the log of its chance. Few are legal, so on a CPU a loop over those beats torch."""
    if scores.is_cpu and scores.dtype == torch.float32 and scores.shape == masks.shape:
        drawn = scores.new_empty(len(masks), dtype=torch.int64), scores.new_empty(len(masks))
        given = scores, masks, torch.rand(len(masks), dtype=torch.float32), *drawn
        draw_rows(*(each.contiguous().numpy() for each in given))
        return drawn
    actions = sample_actions(scores)
    return actions, scores.log_softmax(1).gather(1, actions[:, None])[:, 0]


class ActorCritic(NetworkPolicy):
    """The network as MaskablePPO calls it. The stock masked distribution costs as much as the network."""

    def __init__(self, ppo: "PPO") -> None:
        super().__init__(ppo)
        # `auto` keeps float32 on a CPU: with layers this narrow, converting costs more than bfloat16 saves.
        is_native = ppo.device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)
        auto = torch.bfloat16 if is_native else torch.float32
        self.precision = auto if ppo.settings.precision == "auto" else getattr(torch, ppo.settings.precision)
        if ppo.settings.optimizer == "muon":
            self.optimizer = MuonWithAdam(self.network.parameters())

    def evaluate_actions(self, features: AnyFeatures, actions: Tensor, action_masks: Tensor) -> tuple[Tensor, ...]:
        scores, values = self.network.judge(features, self.precision)
        log_chances = scores.log_softmax(1)
        entropy = -(scores.softmax(1) * log_chances).sum(1)
        return values, log_chances.gather(1, actions[:, None])[:, 0], entropy


class PPO(SB3Algorithm, MaskablePPO):
    own_settings: ClassVar = {"tables", "final_ent_coef", "draw_bias", "precision", "optimizer"}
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
        update_learning_rate(self.policy.optimizer, rate)
        weights = self.network.machine_weights()
        gradient, learns = _share_one_gradient(weights)
        arrays, settings = [each.detach().numpy() for each in weights], [clip_range, self.vf_coef, self.ent_coef]
        (features, actions, values, log_chances), advantages = rollout.samples, rollout.advantages
        given = torch.stack([actions, log_chances, advantages, values + advantages], 1)
        all_samples = torch.nn.functional.pad(given, (0, len(FIGURES))).numpy()
        inputs, threads = (features.observations.numpy(), features.masks.numpy()), compiled_threads()

        measured = []
        for _ in range(self.n_epochs):
            batches = [rows.numpy() for rows in rollout.minibatches(self.settings.batch_size)]
            for rows in batches:
                samples = all_samples.take(rows, 0)
                raw = samples[:, ADVANTAGE].copy()
                samples[:, ADVANTAGE] = (raw - raw.mean()) / (raw.std(ddof=1) + 1e-8)
                loss = Loss(clipped_loss, samples, np.array(settings, float))
                with np.errstate(all="ignore"):  # the training loop reports divergence
                    gradient[:] = learns * machine.loss_gradient(machine.pack(arrays), inputs, rows, loss, threads)
                    norm = torch.from_numpy(gradient).norm().item() / len(rows)
                    gradient *= min(self.max_grad_norm / (norm + 1e-6), 1) / len(rows) if norm < np.inf else np.nan
                    measured.append(samples.T[POLICY_LOSS:].copy().mean(1))
                self.policy.optimizer.step()

        policy_loss, value_loss, entropy_loss, *_ = measured[-1]
        return dict(zip(FIGURES, np.mean(measured, 0), strict=True)) | {
            "approx_kl": np.mean(measured[-len(batches) :], 0)[KL - POLICY_LOSS],  # of the last epoch
            "loss": policy_loss + self.ent_coef * entropy_loss + self.vf_coef * value_loss,
            "explained_variance": explained_variance(rollout.values, rollout.returns),
            "clip_range": clip_range,
            "learning_rate": rate,
        }


@compiled
def clipped_loss(
    masks: np.ndarray, scores: np.ndarray, values: np.ndarray, samples: np.ndarray, settings: np.ndarray
) -> None:
    """Note each sample's losses, and replace its scores and its value with their gradients."""
    clip_range, value_weight, entropy_weight = settings[0], settings[1], settings[2]
    for row in range(len(masks)):
        own, sample, legal = scores[row], samples[row], gathered(masks[row])
        log_total, entropy = log_total_and_entropy(own, legal)
        chosen, advantage, error = int(sample[ACTION]), sample[ADVANTAGE], values[row] - sample[RETURN]
        log_ratio = own[chosen] - log_total - sample[LOG_CHANCE]
        ratio = math.exp(log_ratio)
        gain, clipped_gain = advantage * ratio, advantage * min(max(ratio, 1 - clip_range), 1 + clip_range)
        sample[POLICY_LOSS], sample[VALUE_LOSS], sample[ENTROPY_LOSS] = -min(gain, clipped_gain), error**2, -entropy
        sample[KL], sample[CLIPPED] = ratio - 1 - log_ratio, abs(ratio - 1) > clip_range

        pull = 0.0 if gain > clipped_gain else gain
        values[row] = 2 * value_weight * error
        while legal:
            action, legal = lowest(legal), legal & legal - 1
            log_chance = own[action] - log_total
            chance = math.exp(np.float32(log_chance))
            own[action] = pull * (chance - (action == chosen)) + entropy_weight * chance * (log_chance + entropy)


def _share_one_gradient(weights: list[Tensor]) -> tuple[np.ndarray, np.ndarray]:
    """A flat array that is the `grad` of the weights, and which of its places are not frozen. Autograd has no part."""
    if len(set(weights)) < len(weights) or not all(each.is_leaf for each in weights):
        raise NeedsTorch("a weight has been tied to another, or derived from one")
    if any(each._backward_hooks or each._post_accumulate_grad_hooks for each in weights):
        raise NeedsTorch("a weight has a hook")
    sizes = [each.numel() for each in weights]
    gradient = torch.empty(sum(sizes), dtype=torch.float32)
    for each, part in zip(weights, gradient.split(sizes), strict=True):
        each.grad = part.view_as(each) if each.requires_grad else None
    return gradient.numpy(), np.repeat([each.requires_grad for each in weights], sizes)
