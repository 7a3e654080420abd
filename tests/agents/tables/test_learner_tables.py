"""Arenas, opponents, and the tables that learners play at."""

import pickle

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.seating import NOBODY, advance
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.tables.opponents import LEARNER_PLACE, Opponents
from tests.support.seats import CUSTOM, HURRIED, Lowest, LowestInBatches, play_alone


@pytest.mark.parametrize("name", ["greedy", Lowest(), LowestInBatches()])
def test_an_arena_plays_the_games_that_agents_play_alone(name):
    rules, rows = [CUSTOM, HURRIED], np.arange(6)
    arena = Arena(rules, 6, [ce.load_agent(name)])
    arena.start(rows, np.zeros((6, 5), int), seeds=rows + 100)
    while arena.ask_agents():
        pass
    assert (arena.waiting_for == NOBODY).all()
    for row in rows:
        game, totals, _ = play_alone(rules[row % 2], row + 100, ce.load_agent(name) if name == "greedy" else Lowest())
        assert arena.tables["scores"][row, : len(totals)].tolist() == game.scores
        assert arena.rewards[row, : len(totals)] == pytest.approx(totals)


@pytest.mark.parametrize("lock_step", [True, False])
@pytest.mark.parametrize("opponents", ["self", Lowest(), {"self": 1, LowestInBatches(): 1}])
@pytest.mark.parametrize(("rules", "reward"), [(HURRIED, "win"), (CUSTOM, "points")])
def test_each_of_the_learners_seats_decides_and_is_paid_exactly_once(rules, reward, opponents, lock_step):
    size = 12
    tables = LearnerTables(rules, size, opponents, reward=reward, lock_step=lock_step)
    tables.reset(0, seeds=np.arange(size))
    paid, asked = np.zeros((size, 7)), [[] for _ in range(size)]
    while (tables.arena.waiting_for != NOBODY).any():
        rows, seats, observations, masks = tables.decisions()
        for row, seat, observation in zip(rows, seats, observations, strict=True):
            asked[row].append((seat, observation.tobytes()))
        rewards, _ = tables.act(rows, masks.argmax(axis=1))
        for row, seat in np.argwhere(rewards * (tables.arena.seatings["lineup"] == LEARNER_PLACE)):
            assert seat in dict(asked[row]), "a reward needs a decision to belong to"
        paid += rewards

    forced_steps = 0
    for row in range(size):
        _, totals, decisions = play_alone(rules, row, Lowest(), reward)
        assert paid[row, : rules.players] == pytest.approx(totals, abs=1e-5)
        for seat in np.flatnonzero(tables.arena.seatings["lineup"][row, : rules.players] == LEARNER_PLACE):
            real, met = ([seen for who, seen in each if who == seat] for each in (decisions, asked[row]))
            assert met == real if real else len(met) == 1
            forced_steps += not real
    assert forced_steps or rules is CUSTOM


def test_the_learner_moves_one_seat_up_and_each_opponent_keeps_its_place_after_it():
    tables = LearnerTables(ce.Rules.load(players=4), 8, ["greedy", "random", "uniform"])
    tables.reset(0)
    assert np.bincount(tables.learner_seats).tolist() == [2, 2, 2, 2]
    for _ in range(4):
        before = tables.learner_seats.copy()
        tables.restart(np.arange(8))
        assert (tables.learner_seats == (before + 1) % 4).all()
        for seat, lineup in zip(tables.learner_seats, tables.arena.seatings["lineup"], strict=True):
            names = [tables.arena.players[lineup[(seat + up) % 4]].name for up in (1, 2, 3)]
            assert names == ["greedy", "random", "uniform"]


def test_weighted_opponents_are_drawn_in_proportion():
    opponents = Opponents({"greedy": 3, "random": 1, "uniform": 0})
    opponents.seat([ce.Rules()])
    others = opponents.lineups(np.zeros(4000, int), np.zeros(4000, int), np.random.default_rng(0))[:, 1]
    assert np.bincount(others, minlength=4) / 4000 == pytest.approx([0, 0.75, 0.25, 0], abs=0.025)


@pytest.mark.parametrize(
    ("opponents", "message"),
    [(["greedy", "random"], "2 opponents do not fit 2 players"), ({"greedy": -1}, "weights"), ("gredy", "greedy")],
)
def test_opponents_that_make_no_sense_are_refused(opponents, message):
    with pytest.raises(ValueError, match=message):
        LearnerTables("classic", 2, opponents)


def test_an_illegal_action_moves_no_table():
    tables = LearnerTables("classic", 4)
    tables.reset(0)
    before = tables.decisions()
    with pytest.raises(ce.IllegalAction, match="table 3"):
        tables.act(before.rows[2:], [ce.DRAW, ce.CATCH])
    assert np.array_equal(tables.decisions().observations, before.observations)


def test_an_opponent_that_cheats_is_named():
    class Cheat:
        def act(self, view):
            return "catch"

    with pytest.raises(ce.IllegalAction, match=r"Cheat: 60 \(catch\) is not legal"):
        LearnerTables("classic", 8, Cheat()).reset(0)


def run(tables, steps):
    seen = []
    for _ in range(steps):
        rows, _, observations, masks = tables.decisions()
        rewards, ended = tables.act(rows, masks.argmax(axis=1))
        tables.restart(ended)
        seen.append((observations.tobytes(), rewards.tobytes()))
    return seen


def test_threads_change_nothing():
    one, two = (LearnerTables(HURRIED, 2100, "random", threads=threads) for threads in (1, 2))
    one.reset(4)
    two.reset(4)
    assert run(one, 8) == run(two, 8)


def test_unpickled_tables_play_on_alike_without_compiling_again():
    tables = LearnerTables(CUSTOM, 8, {"random": 1, "greedy": 1})
    tables.reset(0)
    run(tables, 5)
    twin, compiled = pickle.loads(pickle.dumps(tables)), len(advance.signatures)
    assert run(twin, 40) == run(tables, 40)
    assert len(advance.signatures) == compiled


@pytest.mark.parametrize("lock_step", [True, False])
@pytest.mark.parametrize(("rules", "reward"), [(HURRIED, "win"), (CUSTOM, "points")])
def test_each_decision_is_owed_one_reward_and_no_other_seat_is(rules, reward, lock_step):
    opponents = {"self": 1, "greedy": 1, LowestInBatches(): 1}
    tables = ce.LearnerTables(rules, 32, opponents, reward=reward, lock_step=lock_step)
    tables.reset(0)
    waiting, not_owed = np.zeros((32, 7), int), 0
    for _ in range(150):
        rows, seats, _, masks = tables.decisions()
        assert not waiting[rows, seats].any()
        waiting[rows, seats] += 1
        rewards, ended = outcome = tables.act(rows, masks.argmax(1))
        waiting -= outcome.owed
        is_learner = tables.arena.seatings["lineup"] == LEARNER_PLACE
        assert waiting.min() == 0 and not waiting[ended].any() and not rewards[is_learner & ~outcome.owed].any()
        not_owed += np.count_nonzero(rewards[~outcome.owed])
        tables.restart(ended)
    assert not_owed > 0


@pytest.mark.parametrize("name", ["greedy", "expert", "expert(save_wilds=off)", "random", "uniform"])
def test_a_bot_labels_live_tables_and_changes_no_game(name):
    labelled, plain = (ce.LearnerTables([CUSTOM, HURRIED], 16, "random", keep_logs=True) for _ in range(2))
    teacher = ce.load_agent(name, seed=0)
    for tables in (labelled, plain):
        tables.reset(0)
    for _ in range(30):
        (rows, seats, observations, masks), labels = labelled.decisions(), teacher.label(labelled)
        assert masks[np.arange(len(rows)), labels].all()
        assert (labelled.hidden_hands()[rows, seats] == observations[:, ce.SLICES["hand"]]).all()
        for row, label in zip(rows, labels, strict=True) if name[0] in "ge" else ():
            view = labelled.arena.view(row)
            assert view.decision == "over" or teacher.act(view) == label
        for tables in (labelled, plain):
            tables.restart(tables.act(rows, labels).ended)
    assert labelled.arena.tables.tobytes() == plain.arena.tables.tobytes()
    batch = ce.vector_env("switch", 8, seed=0)
    batch.step(teacher.label(batch))


def test_a_table_cannot_move_twice_in_one_call():
    tables = ce.LearnerTables("classic", 2)
    tables.reset(0)
    with pytest.raises(ValueError, match="given twice"):
        tables.act([1, -1], [ce.DRAW, ce.DRAW])
