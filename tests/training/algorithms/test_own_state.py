"""What a user's algorithm keeps comes back after a checkpoint, or the run says at its start that it cannot."""

import copy
import enum
import itertools
import json
import random
from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.training.algorithm import with_prefix
from crazy_eights.training.algorithms.on_policy import Rollout
from crazy_eights.training.algorithms.own import OwnAlgorithm
from crazy_eights.training.learners import make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.runs.checkpoint import load_checkpoint, save_checkpoint
from tests.support.tiny import TINY

Phase = enum.Enum("Phase", "WARMING STEADY")


@dataclass
class Episode:
    rewards: np.ndarray


class Memory:
    def __init__(self, owner):
        self.owner, self.step = owner, namedtuple("Step", "number episode")
        self.steps, self.scratch = deque(maxlen=2), np.full(3, np.nan)


class Hoarder:
    def __init__(self, network, folder="here"):
        self.network, self.rollout, self.rules, self.folder = network, Rollout(network), ce.Rules.load(), folder
        self.critics, self.temperatures = [torch.nn.Linear(2, 1)], {"policy": torch.ones(1, requires_grad=True)}
        self.weights = [*network.parameters(), *self.critics[0].parameters(), self.temperatures["policy"]]
        self.optimizers = {"all": torch.optim.Adam(self.weights, 0.1)}
        self.schedules = (torch.optim.lr_scheduler.MultiStepLR(self.optimizers["all"], [1, 4]), lambda step: step)
        self.averages = {weight: weight.detach().clone() for weight in self.weights}
        self.dice = np.random.default_rng(0), random.Random(0), torch.Generator().manual_seed(0)
        self.memory, self.league, self.visits = Memory(self), [], defaultdict(lambda: defaultdict(int))
        self.sums, self.seen, self.phase, self.mood = [torch.zeros(1)] * 2, set(), Phase.WARMING, "calm"

    def collect(self, tables, status):
        pass

    def update(self, status):
        rolls = self.dice[0].random(), self.dice[1].random(), torch.rand(1, generator=self.dice[2]).item()
        self.optimizers["all"].zero_grad()
        sum(((weight - sum(rolls)) ** 2).sum() for weight in self.weights).backward()
        self.optimizers["all"].step()
        self.schedules[0].step()
        for weight in self.weights:
            self.averages[weight] = (self.averages[weight] + weight.detach()) / 2
        self.league.append(copy.deepcopy(self.network))
        self.memory.steps.append(self.memory.step(np.int8(len(self.league)), Episode(np.array(rolls))))
        self.visits[b"state", len(self.league) % 2]["draw"] += 1
        self.sums = [self.sums[0] + 1, self.sums[1] + 2]
        self.seen.add(self.sums[0].shape)
        self.phase, self.mood = Phase.STEADY, "keen"

    def summary(self):
        assert self.memory.owner is self
        numbers = [*self.weights, *self.averages.values(), *self.sums, *(each.value_out.bias for each in self.league)]
        steps = [(step.number, step.episode.rewards.tolist()) for step in self.memory.steps]
        return [each.tolist() for each in numbers], steps, self.visits, self.seen, self.phase, self.mood


def algorithm(kind, seed=0, **settings):
    torch.manual_seed(seed)
    network = make_network(load_recipe(TINY))
    return OwnAlgorithm(kind(network, **settings), network)


def test_a_resumed_algorithm_goes_on_exactly_as_one_that_never_stopped(tmp_path):
    first, resumed = algorithm(Hoarder), algorithm(Hoarder, seed=1, folder="there")
    for _ in range(3):
        first.update(None)
    save_checkpoint(tmp_path / "file", {}, {"learner": first.checkpoint()})
    resumed.restore(load_checkpoint(tmp_path / "file")[1]["learner"])
    assert resumed.own.summary() == first.own.summary() and resumed.own.folder == "there"
    for each in [first, resumed] * 2:
        each.update(None)
    assert resumed.own.summary() == first.own.summary()


class Viewer:
    def __init__(self, network):
        self.head, self.weights = network.value_out, [weight.data for weight in network.value_out.parameters()]
        self.earlier, self.table = network.value_out.bias.detach(), np.zeros((2, 2))
        self.column = self.table[:, 0]

    def collect(self, tables, status):
        pass

    def update(self, status):
        self.earlier = self.head.bias.detach() - 5
        self.weights[1] += 1
        self.column += 1


def test_views_of_one_tensor_or_array_stay_so_and_those_that_have_parted_stay_apart(tmp_path):
    steady, resumed = algorithm(Viewer), algorithm(Viewer)
    for seed in (1, 2, 3):
        for each in (steady, resumed):
            each.update(None)
        save_checkpoint(tmp_path / "file", {}, {"learner": resumed.checkpoint()})
        (resumed := algorithm(Viewer, seed)).restore(load_checkpoint(tmp_path / "file")[1]["learner"])
    assert resumed.network.value_out.bias == steady.network.value_out.bias and resumed.own.earlier == steady.own.earlier
    assert resumed.own.table.tolist() == [[3, 0], [3, 0]]


class Plain:
    def __init__(self, network):
        self.critic, self.counts, self.updates = torch.nn.Linear(1, 1, bias=False), np.zeros(2), 0

    def collect(self, tables, status):
        pass

    def update(self, status):
        pass


def test_a_checkpoint_of_version_1_is_restored():
    outline = {"critic": {"dict": [["weight", {"tensor": "0"}]]}, "counts": {"array": "1"}, "updates": 5}
    stored = {"0": torch.tensor([[3.0]]), "1": torch.ones(2)}
    stored["outline"] = torch.tensor(list(json.dumps(outline).encode()), dtype=torch.uint8)
    resumed = algorithm(Plain)
    resumed.restore(with_prefix("network", resumed.network.state_dict()) | with_prefix("own", stored))
    assert (resumed.own.critic.weight.item(), resumed.own.counts.tolist(), resumed.own.updates) == (3, [1, 1], 5)


class Counting(Plain):
    def __init__(self, network):
        self.parts = {"steps": itertools.count()}


class Lazy(Plain):
    def __init__(self, network):
        self.network, self.optimizer = network, None

    def update(self, status):
        assert self.optimizer is None, "it was let go on"
        self.optimizer = torch.optim.Adam(self.network.parameters())


class OneWay(Plain):
    def checkpoint(self):
        return {}


class Numbers(OneWay):
    def checkpoint(self):
        return {"updates": self.updates}

    def restore(self, tensors):
        pass


@pytest.mark.parametrize(
    ("kind", "reason", "has_begun"),
    [
        (Counting, "cannot keep self.parts['steps'] of Counting, as its type is count", False),
        (OneWay, "needs a method restore", False),
        (Lazy, "cannot keep self.optimizer of Lazy, as __init__ did not make that Adam", True),
        (Numbers, "must return tensors by name", True),
    ],
)
def test_what_cannot_be_kept_is_refused_at_the_start(kind, reason, has_begun, tmp_path):
    with pytest.raises(ValueError) as caught:
        ce.train(TINY, algo=kind, out=tmp_path / "run", progress=False)
    assert reason in str(caught.value) and (tmp_path / "run").exists() == has_begun
