"""Stored decisions are those of real games."""

import json
import random
import tracemalloc

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.common import arrays
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.training import collection
from tests.support.seats import CUSTOM, HOUSE, HURRIED, Lowest, LowestInBatches

COLUMNS = ("observations", "masks", "actions", "seat", "hidden_hands", "history", "returns")


def replayed(rules, seed, agent, seats, reward, layout="v0"):
    """One game's rows, from a plain game."""
    game, rows, totals = ce.Game(rules, seed), [], np.zeros(rules.players)
    while not game.done:
        action, earlier = agent.act(game.view()), game.last_hand
        if len(game.legal_actions()) > 1 and game.player in seats:
            hands = [np.bincount(game.hand(seat), minlength=53) for seat in range(rules.players)]
            rows.append(
                [
                    *game.observe(observation=layout),
                    action,
                    game.player,
                    hands,
                    game.history(length=7),
                    totals[game.player],
                ]
            )
        game.apply(action)
        totals = totals + (game.last_hand.rewards[reward] if game.last_hand is not earlier else 0)
    return [[*row[:-1], totals[row[3]] - row[-1]] for row in rows]


@pytest.mark.parametrize(("rules", "reward"), [(CUSTOM, "points"), (HURRIED, "win")])
@pytest.mark.parametrize("against_itself", [True, False])
@pytest.mark.parametrize(("agent", "size"), [("greedy", 4), (LowestInBatches(), 4), (Lowest(), 1)])
def test_every_row_is_a_real_decision(tmp_path, monkeypatch, rules, reward, against_itself, agent, size):
    for name in ("HANDS_AT_ONCE", "LONG_GAMES_AT_ONCE"):
        monkeypatch.setattr(collection, name, 4)
    monkeypatch.setattr(arrays, "BLOCK_BYTES", 5_000)  # so that a game spans several
    opponent = "self" if against_itself else agent
    data = dict(np.load(ce.collect(agent, opponent, rules, 10, 3, out=tmp_path / "a.npz", reward=reward, history=7)))
    assert (np.diff(data["game"]) >= 0).all() and ce.Rules.load(json.loads(data["rules"].item())) == rules
    for game in range(10):
        seed = game_seeds(3, 2 + size, Purpose.COLLECTION, game - game % size)[2 + game % size]
        seats = range(7) if against_itself else [game % rules.players]
        rows = replayed(rules, seed, ce.load_agent(agent) if agent == "greedy" else Lowest(), seats, reward)
        assert len(rows) == (data["game"] == game).sum()
        for name, column in zip(COLUMNS, zip(*rows, strict=True), strict=False):
            np.testing.assert_allclose(data[name][data["game"] == game], column, atol=1e-5, err_msg=name)


def test_v1_is_stored_as_its_four_arrays(tmp_path):
    data = np.load(ce.collect("expert", "self", HOUSE, 1, 3, out=tmp_path / "a.npz"))
    seed = game_seeds(3, 3, Purpose.COLLECTION, 0)[2]
    seen, *_, returns = zip(*replayed(HOUSE, seed, ce.load_agent("expert"), range(4), "win", "v1"), strict=True)
    for name in ("cards", "suits", "seats", "table"):
        np.testing.assert_array_equal(data[name], np.array([each[name] for each in seen]), strict=True)
    assert data["returns"].tolist() == list(returns)


def test_the_command_writes_a_versioned_file_without_a_pickle(tmp_path, capsys):
    files = [tmp_path / name for name in ("a.npz", "new folder/b.NPZ")]
    for file in files:
        main(["collect", "random", "greedy", "--games", "1e2", "--rules", "online", "--out", str(file)])
    first, second = (dict(np.load(file, allow_pickle=False)) for file in files)
    np.testing.assert_equal(first, second)
    assert (first["version"], first["agent"], first["opponents"].tolist()) == (1, "random", ["greedy"])
    assert f"{len(first['actions']):,} decisions from 100 games" in capsys.readouterr().out
    assert (
        set(first["returns"]) <= {-1, 0, 1} and first["masks"][np.arange(len(first["masks"])), first["actions"]].all()
    )


def test_memory_does_not_grow_with_the_games(tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "HANDS_AT_ONCE", 200)
    peaks, shown = [], []
    for games in (200, 400, 4_000):
        tracemalloc.start()
        ce.collect("greedy", "self", "draw_one", games, out=tmp_path / "a.npz", progress=lambda *now: shown.append(now))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1] and shown[-2:] == [(3_800, 4_000), (4_000, 4_000)]


def test_memory_does_not_grow_with_the_length_of_a_game(tmp_path, monkeypatch):
    monkeypatch.setattr(arrays, "BLOCK_BYTES", 100_000)
    peaks = []
    for target in (200, 200, 4_000):
        tracemalloc.start()
        ce.collect("greedy", "greedy", ce.Rules.load("online", target=target), 4, out=tmp_path / "a.npz")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.5 * peaks[1]


def test_a_failure_leaves_the_old_file(tmp_path):
    class Cheat:
        def act(self, view):
            return "catch"

    old = (file := ce.collect("greedy", games=2, out=tmp_path / "a.npz")).read_bytes()
    with pytest.raises(ValueError, match="Cheat"):
        ce.collect(Cheat(), out=file)
    with pytest.raises(ValueError, match=r"ends in \.npz"):
        ce.collect("greedy", out=tmp_path / "a.txt")
    assert list(tmp_path.iterdir()) == [file] and file.read_bytes() == old


def test_the_seed_also_holds_an_agent_that_uses_the_global_generator(tmp_path):
    class Careless:
        def act(self, view):
            return random.choice(view.legal_actions())

    first, second = (np.load(ce.collect(Careless(), games=3, out=tmp_path / name)) for name in ("a.npz", "b.npz"))
    assert first["actions"].tolist() == second["actions"].tolist()
