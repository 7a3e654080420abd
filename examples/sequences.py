"""An algorithm that learns from ordered sequences: `crazy-eights train --algo examples/sequences.py:OneStep`.

It is an actor-critic whose value targets are worked out along each seat's own decisions, with the current weights.
"""

import torch

import crazy_eights as ce
from crazy_eights.training.algorithms.on_policy import Rollout
from crazy_eights.training.budget import Status


class OneStep:
    def __init__(self, network: torch.nn.Module, learning_rate: float = 3e-3) -> None:
        self.network, self.rollout = network, Rollout(network, steps=16)
        self.optimizer = torch.optim.Adam(network.parameters(), learning_rate)

    def collect(self, tables: ce.LearnerTables, status: Status) -> None:
        self.rollout.collect(tables)

    def update(self, status: Status) -> None:
        for batch in self.rollout.sequences(1024):
            scores, values = self.network.judge(batch.features)
            # The row below is the same seat's next decision. A sequence's last row keeps the rollout's own return.
            targets, last = batch.rewards + values.detach().roll(-1), batch.lengths.cumsum(0) - 1
            targets[last] = batch.returns[last]
            chosen = scores.log_softmax(1).gather(1, batch.actions[:, None])[:, 0]
            self.optimizer.zero_grad()
            ((values - targets).square() - chosen * (targets - values.detach())).mean().backward()
            self.optimizer.step()
