"""The network and the algorithm of `paused_own`."""

import torch

from crazy_eights.training.algorithms.on_policy import Rollout


class Linear(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(1, 62)

    def forward(self, observations, masks):
        outputs = self.layer(observations.float().mean(1, keepdim=True))
        return outputs[:, :61], outputs[:, 61]


class Shrinker:
    def __init__(self, network):
        self.network, self.rollout, self.updates = network, Rollout(network), 0
        self.optimizer = torch.optim.Adam(network.parameters())

    def collect(self, tables, status):
        self.rollout.collect(tables)

    def update(self, status):
        self.optimizer.zero_grad()
        sum(weight.square().sum() for weight in self.network.parameters()).backward()
        self.optimizer.step()
        self.updates += 1
