"""PPO's buffer keeps each seat's trajectory apart, whatever the order of play."""

from collections import defaultdict

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.features import features_of
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.training.algorithms.ppo import RolloutBuffer, Samples

GAMMA, LAMBDA = 0.9, 0.7


def estimates(values, rewards):
    """Textbook advantages along one finished trajectory."""
    advantages, ahead = [], 0.0
    for value, reward in zip(reversed(values), reversed(rewards), strict=True):
        advantages.append(reward + ahead - value)
        ahead = GAMMA * (value + LAMBDA * advantages[-1])
    return advantages[::-1]


class Recording:
    """Fills a buffer with random play, numbering the samples through their `actions`."""

    def __init__(self, players, opponents, steps, **options):
        rules = ce.Rules.load(
            "action_cards+last_card", players=players, hand_size=2, target=options.pop("target", None)
        )
        self.tables = LearnerTables(rules, 8, opponents, lock_step=False, **options)
        self.tables.reset(seed=1)
        self.rollout = RolloutBuffer(Network(Architecture(width=1)), 8, steps, GAMMA, LAMBDA)
        self.generator = np.random.default_rng(2)
        self.seen, self.values, self.rewards, self.finished = [], [], [], []
        self.under_way = defaultdict(list)

    def collect(self):
        while not self.rollout.full:
            self.step()
        self.rollout.finish()
        return list(self.rollout.get(50))

    def step(self):
        rows, seats, observations, masks = self.tables.decisions()
        numbers = torch.arange(len(rows)) + len(self.values)
        values = torch.tensor(self.generator.normal(size=len(rows)), dtype=torch.float32)
        features = features_of(torch, torch.tensor(observations), torch.tensor(masks).bool())
        self.rollout.add(rows, seats, Samples(features, numbers, values, values))
        self.seen += zip(observations, masks, strict=True)
        self.values += values.tolist()
        self.rewards += [0.0] * len(rows)
        for row, seat, number in zip(rows, seats, numbers.tolist(), strict=True):
            self.under_way[row, seat].append(number)

        outcome = self.tables.act(rows, (masks * self.generator.uniform(1, 2, masks.shape)).argmax(1))
        self.rollout.pay(outcome)
        for (row, seat), trajectory in list(self.under_way.items()):
            self.rewards[trajectory[-1]] += outcome.rewards[row, seat]
            if row in outcome.ended:
                self.finished.append(self.under_way.pop((row, seat)))
        self.tables.restart(outcome.ended)


@pytest.mark.parametrize(
    ("players", "opponents", "options"),
    [
        (2, "self", {}),
        (7, "self", {}),
        (4, {"self": 1, "greedy": 1}, {}),
        (3, "self", {"reward": "points", "target": 40}),
    ],
)
def test_advantages_follow_each_seat_through_skips_and_reverses(players, opponents, options):
    run = Recording(players, opponents, steps=150, **options)
    found = {}
    for batch in run.collect():
        found |= dict(zip(batch.actions.tolist(), batch.advantages.tolist(), strict=True))
    assert len(run.finished) > 10
    for trajectory in run.finished:
        expected = estimates([run.values[n] for n in trajectory], [run.rewards[n] for n in trajectory])
        assert [found[number] for number in trajectory] == pytest.approx(expected, abs=1e-4)


def test_every_decision_is_trained_on_once_with_its_own_features():
    run = Recording(4, "self", steps=3)
    batches = [batch for _ in range(12) for batch in run.collect()]
    trained = sorted(number for batch in batches for number in batch.actions.tolist())
    waiting = {trajectory[-1] for trajectory in run.under_way.values()}
    assert trained == sorted(set(range(len(run.values))) - waiting)
    for batch in batches:
        observations, masks = zip(*(run.seen[number] for number in batch.actions.tolist()), strict=True)
        fresh = features_of(torch, torch.tensor(np.array(observations)), torch.tensor(np.array(masks)).bool())
        torch.testing.assert_close(tuple(batch.observations), tuple(fresh))
