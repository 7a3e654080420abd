"""PPO's buffer keeps each seat's trajectory apart, whatever the order of play."""

from collections import defaultdict
from functools import partial

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.training.algorithms.actors import LOG_CHANCE, VALUE
from crazy_eights.training.algorithms.rollout_buffer import RolloutBuffer

GAMMA, LAMBDA = 0.9, 0.7


def estimates(values, rewards):
    """Textbook advantages along one finished trajectory."""
    advantages, ahead = [], 0.0
    for value, reward in zip(reversed(values), reversed(rewards), strict=True):
        advantages.append(reward + ahead - value)
        ahead = GAMMA * (value + LAMBDA * advantages[-1])
    return advantages[::-1]


class Recording:
    """Fills a buffer with random play, numbering the samples through their log chances."""

    def __init__(self, players, opponents, steps, backend="torch", **options):
        rules = ce.Rules.load(
            "action_cards+last_card", players=players, hand_size=2, target=options.pop("target", None)
        )
        self.tables = LearnerTables(rules, 8, opponents, lock_step=False, **options)
        self.tables.reset(seed=1)
        self.tables.act = self.act
        network = Network(Architecture(width=1))
        network.backend = backend
        self.rollout = RolloutBuffer(network, 8, steps, GAMMA, LAMBDA)
        self.rollout.actor.decide = partial(self.decide, self.rollout.actor.decide)
        self.generator = np.random.default_rng(2)
        self.seen, self.values, self.rewards, self.finished = [], [], [], []
        self.under_way = defaultdict(list)

    def collect(self):
        self.rollout.fill(self.tables)
        return list(self.rollout.get(50))

    def decide(self, decide, tables, samples, precision):
        self.seen += zip(*tables.decisions()[2:], strict=True)
        rows, seats = decide(tables, samples, precision)
        numbers = np.arange(len(rows)) + len(self.values)
        samples[: len(rows), LOG_CHANCE], samples[: len(rows), VALUE] = numbers, self.generator.normal(size=len(rows))
        self.values += samples[: len(rows), VALUE].tolist()
        self.rewards += [0.0] * len(rows)
        for row, seat, number in zip(rows, seats, numbers.tolist(), strict=True):
            self.under_way[row, seat].append(number)
        return rows, seats

    def act(self, rows, actions):
        outcome = LearnerTables.act(self.tables, rows, actions)
        for (row, seat), trajectory in list(self.under_way.items()):
            self.rewards[trajectory[-1]] += outcome.rewards[row, seat]
            if row in outcome.ended:
                self.finished.append(self.under_way.pop((row, seat)))
        return outcome


def numbers_of(batch):
    return batch.old_log_prob.int().tolist()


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
        found |= dict(zip(numbers_of(batch), batch.advantages.tolist(), strict=True))
    assert len(run.finished) > 10
    for trajectory in run.finished:
        expected = estimates([run.values[n] for n in trajectory], [run.rewards[n] for n in trajectory])
        assert [found[number] for number in trajectory] == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("backend", ["torch", "compiled"])
def test_every_decision_is_trained_on_once_with_its_own_features(backend):
    run = Recording(4, "self", steps=3, backend=backend)
    batches = [batch for _ in range(12) for batch in run.collect()]
    trained = sorted(number for batch in batches for number in numbers_of(batch))
    waiting = {trajectory[-1] for trajectory in run.under_way.values()}
    assert trained == sorted(set(range(len(run.values))) - waiting)
    for batch in batches:
        observations, masks = zip(*(run.seen[number] for number in numbers_of(batch)), strict=True)
        fresh = run.rollout.network.features(torch.tensor(np.array(observations)), torch.tensor(np.array(masks)).bool())
        torch.testing.assert_close(tuple(batch.observations[0]), tuple(fresh))


def test_other_tables_than_its_own_are_refused():
    buffer = RolloutBuffer(Network(Architecture()), 4, 2, GAMMA, LAMBDA)
    with pytest.raises(ValueError, match="is for 4 tables, not 64"):
        buffer.fill(LearnerTables("online", 64, opponents="greedy"))
