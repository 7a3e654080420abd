"""One seed gives the same games, however they are run."""

import copy
import hashlib
import itertools
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

from crazy_eights.envs.adapters.vector import VectorEnv
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from tests.support.checkout import ROOT
from tests.support.table import finish, wander

HOUSE = {"preset": "online+switch+last_card", "players": 3, "hand_size": 3, "target": 60, "effects": {"K": "reverse"}}
MIX = [HOUSE, "mau_mau+reshuffle", "big_table+jokers_wild"]


def run(batch, steps, tables=3):
    """A digest of all that the first tables show, when everyone takes the first legal action."""
    digest = hashlib.sha256()
    for _ in range(steps):
        seen, reward, terminated, _, info = batch.last()
        for array in (*seen.values(), reward, terminated, *info.values(), batch.rewards, batch.agent_selection):
            digest.update(array[:tables].tobytes())
        batch.step(seen["action_mask"].argmax(axis=1))
    return digest.hexdigest()


def fingerprint():
    return run(VectorEnv(MIX, 3, seed=7), 300) + str(finish(Game(HOUSE, seed=7)).actions)


def test_a_fresh_process_plays_the_same_games():
    script = "from tests.envs.test_determinism import fingerprint; print(fingerprint())"
    environment = os.environ | {"PYTHONHASHSEED": "123"}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=ROOT, text=True).strip()
        == fingerprint()
    )


def test_a_table_does_not_depend_on_the_size_of_its_batch():
    assert run(VectorEnv(MIX, 3, seed=7), 300) == run(VectorEnv(MIX, 100, seed=7), 300)
    assert run(VectorEnv(MIX, 3, seed=7), 300) != run(VectorEnv(MIX, 3, seed=8), 300)


def test_nor_on_the_number_of_threads():
    assert len({run(VectorEnv(MIX, 3100, seed=7, threads=threads), 40, tables=3100) for threads in (1, 2, 3)}) == 1


def test_a_seeded_reset_starts_over_with_the_same_custom_rules():
    batch = VectorEnv(HOUSE, 3, seed=7)
    first = run(batch, 200)
    batch.reset(seed=7)
    assert run(batch, 200) == first
    assert batch.rules == [Rules.load(HOUSE)]


@pytest.mark.parametrize("reward", ["win", "points"])
def test_each_table_plays_and_pays_as_a_game_with_its_seed(reward):
    batch = VectorEnv(MIX, 6, seed=1, reward=reward)
    games = [Game(MIX[table % 3], seed) for table, seed in enumerate(batch.seeds)]
    finished = 0
    for _ in range(400):
        seen, actions = batch.last()[0], batch.sample_actions()
        actions = np.where(np.arange(6) % 2, actions, seen["action_mask"].argmax(axis=1))
        seats = batch.agent_selection
        batch.step(actions)
        _, _, terminated, _, info = batch.last()
        for table, game in enumerate(games):
            observation, mask = game.observe()
            assert (observation.tobytes(), mask.tobytes()) == (
                seen["observation"][table].tobytes(),
                seen["action_mask"][table].tobytes(),
            )
            assert game.player == seats[table]
            earlier, players = game.last_hand, game.rules.players
            game.apply(actions[table])
            paid = [0] * players if game.last_hand is earlier else game.last_hand.rewards[reward]
            assert batch.rewards[table].tolist() == np.float32(paid + [0] * (6 - players)).tolist()
            assert terminated[table] == game.done
            if game.done:
                assert np.flatnonzero(info["winners"][table]).tolist() == game.winners
                assert info["scores"][table, :players].tolist() == game.scores
                games[table] = Game(game.rules, batch.seeds[table])
                finished += 1
    assert finished >= 6


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))], ids=["deepcopy", "pickle"]
)
def test_a_copy_made_in_mid_game_carries_on_alike(duplicate):
    *_, game = itertools.islice(wander(Game(HOUSE | {"target": 300}, seed=2)), 30)
    twin = duplicate(game)
    assert (twin.rules, twin.view()) == (game.rules, game.view())
    assert finish(twin).last_hand == finish(game).last_hand
    assert twin.actions == game.actions and twin.hand_number > 0

    batch = VectorEnv(MIX, 3, seed=7)
    run(batch, 30)
    assert run(duplicate(batch), 200) == run(batch, 200)


def test_a_deal_does_not_depend_on_how_earlier_hands_were_played():
    second_deals = []
    for style in range(3):
        game = next(game for game in wander(Game({"preset": "online", "target": 1000}, 5), style) if game.hand_number)
        second_deals.append((game.hand(0), game.stock))
    assert second_deals == second_deals[:1] * 3


def test_every_card_is_as_likely_as_any_other_at_every_depth():
    games = 5200
    counts = np.zeros((52, 52))
    for seed in range(games):
        counts[np.arange(52), Game("classic", seed).first_stock] += 1
    chi_square, freedom = ((counts - games / 52) ** 2 / (games / 52)).sum(), 51 * 52
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
