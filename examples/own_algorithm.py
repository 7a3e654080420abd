"""Magnetic mirror descent: `crazy-eights train --algo examples/own_algorithm.py:MagneticMirrorDescent`.

Each update follows the advantages, while two KL terms pull the policy towards what it just was and towards a magnet,
here the uniform policy. The method is from Sokota and others, "A Unified Approach to Reinforcement Learning, Quantal
Response Equilibria, and Two-Player Zero-Sum Games" (2023).
"""

import copy

import torch

import crazy_eights as ce
from crazy_eights.training.algorithms.on_policy import Rollout
from crazy_eights.training.budget import Status


class MagneticMirrorDescent:
    def __init__(
        self,
        network: torch.nn.Module,
        learning_rate: float = 6e-3,
        magnet: float = 0.05,
        proximity: float = 0.5,
        steps: int = 8,
        batch_size: int = 2048,
    ) -> None:
        self.network, self.rollout = network, Rollout(network, steps)
        self.learning_rate, self.magnet, self.proximity = learning_rate, magnet, proximity
        self.batch_size = batch_size
        # Like any attribute with a `state_dict`, these two go into the run's checkpoints.
        self.previous = copy.deepcopy(network).requires_grad_(False)
        self.optimizer = torch.optim.Adam(network.parameters(), eps=1e-5)

    def collect(self, tables: ce.LearnerTables, status: Status) -> None:
        self.rollout.collect(tables)

    def update(self, status: Status) -> dict[str, torch.Tensor]:
        """What this returns goes to TensorBoard."""
        remaining, figures = 1 - status.progress, {}
        self.optimizer.param_groups[0]["lr"] = self.learning_rate * remaining
        self.previous.load_state_dict(self.network.state_dict())
        for batch in self.rollout.batches(self.batch_size):
            scores, values = self.network.judge(batch.features)
            now, before = scores.log_softmax(1), self.previous.judge(batch.features)[0].log_softmax(1)
            ratios = (now.gather(1, batch.actions[:, None])[:, 0] - batch.log_chances).exp()
            advantages = (batch.advantages - batch.advantages.mean()) / (batch.advantages.std() + 1e-8)

            gain = (ratios * advantages).mean()
            chances = scores.softmax(1)
            to_previous = (chances * (now - before)).sum(1).mean()
            to_magnet = ((chances * now).sum(1) + batch.masks.sum(1).log()).mean()
            value_loss = (values - batch.returns).square().mean()
            loss = -gain + self.proximity * to_previous + self.magnet * remaining * to_magnet + 0.5 * value_loss

            self.optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 0.5)
            self.optimizer.step()
            figures = {"train/to_previous": to_previous, "train/to_magnet": to_magnet, "train/value_loss": value_loss}
        return figures
