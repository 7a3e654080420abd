"""The algorithm of the stored runs, with a part of each kind that a checkpoint keeps."""

from collections import deque
from types import SimpleNamespace

import numpy as np
import torch

from crazy_eights.training.algorithms.on_policy import Rollout


class Keeper:
    def __init__(self, network):
        self.network, self.rollout = network, Rollout(network)
        self.optimizers = {"all": torch.optim.Adam(network.parameters())}
        self.dice, self.counts = np.random.default_rng(0), np.zeros(2)
        self.memory = SimpleNamespace(rolls=deque(maxlen=2), seen=set())

    def collect(self, tables, status):
        self.rollout.collect(tables)

    def update(self, status):
        self.optimizers["all"].zero_grad()
        sum(weight.square().sum() for weight in self.network.parameters()).backward()
        self.optimizers["all"].step()
        self.counts += 1
        self.memory.rolls.append((b"roll", self.dice.random()))
        self.memory.seen.add(int(self.counts[0]))
