from collections import defaultdict

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.agents.tables.learner_tables import Decisions, LearnerTables, Outcome
from crazy_eights.envs.layout import DEFAULT_LAYOUT, LAYOUTS
from crazy_eights.training.algorithms.dqn import DQN, action_values
from crazy_eights.training.algorithms.replay import ReplayBuffer, entry_type
from crazy_eights.training.algorithms.settings import DQNSettings
from crazy_eights.training.budget import Status

HUGE = 1e6


def dqn(network=None, **settings):
    """On `online`, where nobody ever catches, so that `ce.CATCH` is always illegal."""
    tables, network = LearnerTables("online", 256, "greedy", lock_step=False), network or Network(Architecture(width=8))
    tables.reset(0)
    network.backend = "compiled"
    return DQN(tables, network, DQNSettings(tables=256, **settings), seed=0)


def no_history(observations, masks):
    return observations, masks, np.empty((len(masks), 0), np.int16)


def buffer(capacity, tables):
    return ReplayBuffer(capacity, tables, DEFAULT_LAYOUT, 0)


def play(learner, steps):
    while learner.num_timesteps < steps:
        learner.collect(learner.tables, Status(learner.num_timesteps))


@pytest.fixture(autouse=True)
def _same_weights():
    torch.manual_seed(0)


def test_the_buffer_keeps_v1_in_half_precision():
    tables, replay = LearnerTables("big_table+sets", 64, observation="v1"), ReplayBuffer(64, 64, LAYOUTS[1], 0)
    tables.reset(0)
    replay.add(seen := tables.raw_decisions(), seen.masks.argmax(1), tables.history(seen.rows))
    kept = replay.transitions(np.arange(64), 1, 1).inputs[0]
    np.testing.assert_allclose(kept, seen.observations, rtol=1e-3, atol=1e-6, strict=True)
    assert entry_type(LAYOUTS[1]).itemsize < 0.6 * LAYOUTS[1].high.nbytes


def tempted(**settings):
    """A learner whose networks give an illegal action a huge value."""
    network = Network(Architecture(width=8))
    with torch.no_grad():
        network.table_out.bias[ce.CATCH - ce.DRAW] = HUGE
    learner = dqn(network, **settings)
    seen = learner.tables.decisions()
    inputs = no_history(seen.observations, seen.masks | (np.arange(61) == ce.CATCH))
    unmasked = action_values(network, learner.features(inputs))
    assert (unmasked.argmax(1) == ce.CATCH).all() and not seen.masks[:, ce.CATCH].any()
    return learner, seen


@pytest.mark.parametrize(
    ("warm_up", "epsilon", "agreement"),
    [(100, 0, (0.2, 0.6)), (0, 1, (0.2, 0.6)), (0, 0.5, (0.6, 0.8)), (0, 0, (1, 1))],
)
def test_warm_up_exploration_and_the_greedy_choice_ignore_an_illegal_action(warm_up, epsilon, agreement):
    learner, seen = tempted(learning_starts=warm_up)
    learner.exploration_rate = epsilon
    actions = learner.choose(no_history(*seen[2:]))
    assert seen.masks[np.arange(len(actions)), actions].all()
    # Between the extremes, this shows that each row has a coin of its own.
    greedy = learner.network.assess(*learner.network.inputs(seen.observations, seen.masks))[0].argmax(1).numpy()
    assert agreement[0] <= (actions == greedy).mean() <= agreement[1]


def test_the_target_ignores_an_illegal_action_and_stays_finite_at_a_games_end():
    learner, _ = tempted(learning_starts=10**6)
    play(learner, 5_000)
    batch = learner.replay.sample(1_000, 1, 1.0, np.random.default_rng(0))
    targets, ended = learner.targets(batch).numpy(), batch.discounts == 0
    assert 0 < ended.sum() < len(ended) and np.abs(targets).max() < 10
    assert (targets[ended] == batch.returns[ended]).all()


def test_the_live_network_chooses_and_the_target_network_values():
    learner = dqn(learning_starts=10**6)
    play(learner, 1_000)
    for weights in learner.target.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    batch = learner.replay.sample(200, 1, 0.9, np.random.default_rng(0))
    seen = learner.features(batch.next_inputs)
    live, frozen = (action_values(each, seen).detach().numpy() for each in (learner.network, learner.target))
    double = batch.returns + batch.discounts * frozen[np.arange(len(live)), live.argmax(1)]
    assert learner.targets(batch).numpy() == pytest.approx(double, abs=1e-4)
    assert double != pytest.approx(batch.returns + batch.discounts * frozen.max(1), abs=1e-4)


def test_the_best_legal_action_is_worth_what_the_position_is_worth():
    learner = dqn(Network(Architecture(width=8), draw_bias=3))
    seen = learner.tables.decisions()
    features = learner.features(no_history(*seen[2:]))
    best = action_values(learner.network, features).amax(1)
    torch.testing.assert_close(best, learner.network.judge(features)[1])


def remember(replay, seat, mark, reward=(0, 0), ends=False):
    """One decision at table 0, known by the mark in its observation."""
    seen = np.full((1, ce.OBSERVATION_SIZE), mark, np.uint8), np.eye(61, dtype=np.int8)[[mark]]
    replay.add(Decisions(np.array([0]), np.array([seat]), *seen), np.array([mark]), no_history(*seen)[2])
    replay.pay(Outcome(np.array([[*reward, 0, 0, 0, 0, 0]], np.float32), np.flatnonzero([ends])))


def test_n_step_returns_stop_at_the_end_of_a_game_or_of_what_is_known():
    replay = buffer(10, 1)
    for mark, reward in enumerate([1, 2, 4, 8, 16]):
        remember(replay, 0, mark, (reward, 0), ends=mark == 2)
    batch = replay.transitions(np.arange(4), n_steps=2, gamma=0.5)
    assert batch.returns.tolist() == [1 + 2 / 2, 2 + 4 / 2, 4, 8]
    assert batch.discounts.tolist() == [0.25, 0, 0, 0.5]
    assert batch.next_inputs[0][[0, 3], 0].tolist() == batch.next_inputs[1][[0, 3]].argmax(1).tolist() == [2, 4]
    assert set(replay.sample(200, 2, 0.5, np.random.default_rng(0)).actions) == {0, 1, 2, 3}


def test_a_decision_that_was_overwritten_is_neither_paid_nor_linked():
    replay = buffer(2, 1)
    remember(replay, 0, 0)
    remember(replay, 1, 1)
    remember(replay, 1, 2, reward=(5, 0))  # takes the place of seat 0's decision
    remember(replay, 0, 3, reward=(0, 1), ends=True)
    batch = replay.transitions(np.arange(2), 3, 1.0)
    assert (batch.actions.tolist(), batch.returns.tolist()) == ([2, 3], [1, 0])


@pytest.mark.parametrize("players", [2, 3, 7])
def test_in_self_play_with_skips_and_reverses_each_seat_keeps_its_own_trajectory(players):
    tables = LearnerTables(ce.Rules.load("online+action_cards", players=players), 8, "self", lock_step=False)
    tables.reset(1)
    replay, generator = buffer(10_000, 8), np.random.default_rng(0)
    observations, open_games, finished = [], defaultdict(list), []
    for _ in range(150):
        seen = tables.decisions()
        actions = (seen.masks + generator.random(seen.masks.shape)).argmax(1)
        replay.add(seen, actions, tables.history(seen.rows))
        for row, seat, observation in zip(seen.rows, seen.seats, seen.observations, strict=True):
            open_games[row, seat].append(len(observations))
            observations.append(observation)
        outcome = tables.act(seen.rows, actions)
        replay.pay(outcome)
        for row in outcome.ended:
            winners = int(tables.arena.tables["winners"][row])
            shares = [(winners >> seat & 1) / winners.bit_count() for seat in range(players)]
            finished += [(open_games.pop((row, seat)), share) for seat, share in enumerate(shares)]
        tables.restart(outcome.ended)

    assert len(finished) >= 8 * players
    for places, share in finished:
        whole, one_step = (replay.transitions(np.array(places), n_steps, 1.0) for n_steps in (100, 1))
        assert whole.returns == pytest.approx((players * share - 1) / (players - 1))
        assert one_step.discounts.tolist() == [1] * (len(places) - 1) + [0]
        assert all(map(np.array_equal, one_step.next_inputs[0], (observations[place] for place in places[1:])))


def test_a_decision_costs_little_more_than_its_observation():
    assert entry_type(DEFAULT_LAYOUT).itemsize <= ce.OBSERVATION_SIZE + 20


def test_the_target_network_is_copied_at_each_interval_and_at_no_other_time():
    learner, status = dqn(learning_starts=0, batch_size=128, target_update_interval=1_000), Status()
    copied_at = []
    while status.steps < 3_000:
        before = learner.target.weights()
        learner.collect(learner.tables, status)
        target, live = learner.target.weights(), learner.network.weights()
        if any((target[name] != before[name]).any() for name in target):
            copied_at.append(learner.num_timesteps)
            assert all((target[name] == live[name]).all() for name in target)
        learner.update(status)
        status.steps = learner.num_timesteps
    assert copied_at == [1_024, 2_048, 3_072]
