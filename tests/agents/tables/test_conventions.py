"""What tools built on Gymnasium and Stable-Baselines3 expect, with those libraries' own classes as the yardstick."""

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecNormalize

import crazy_eights as ce
from tests.support.seats import ENV_ID

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*forfeits the game")

RULES = ce.Rules.load("classic", hand_size=2)
SCRIPT = {"dealer": 1, "stock": ["2H", "3S", "KD", "4S", "9H"]}
FIRST_SEAT = ce.Game(RULES, 0, **SCRIPT).observe(0)[0]


def batch(size=8, mode="vector_entry_point", autoreset=AutoresetMode.NEXT_STEP, **options):
    where = {"autoreset_mode": autoreset}
    return gymnasium.make_vec(ENV_ID, size, mode, **({"vector_kwargs": where} if mode == "sync" else where), **options)


@pytest.mark.parametrize("make", [lambda: gymnasium.make(ENV_ID, rules=RULES), lambda: batch(rules=RULES)])
def test_options_script_one_deal(make):
    env = make()
    for seed in (3, None):
        assert (env.reset(seed=seed, options=SCRIPT | {"seat": 0, "a_wrappers_own": 1})[0] == FIRST_SEAT).all()
    assert not (env.reset()[0] == FIRST_SEAT).all(axis=-1).any()


def test_the_other_batches_take_the_same_options():
    tables, sb3 = ce.vector_env(RULES, 4), ce.sb3_env(RULES, 4)
    tables.reset(seed=0, options=SCRIPT)
    sb3.set_options(SCRIPT | {"seat": 0})
    assert (tables.last()[0]["observation"] == FIRST_SEAT).all() and (sb3.reset() == FIRST_SEAT).all()
    assert not (sb3.reset() == FIRST_SEAT).all()


@pytest.mark.parametrize(
    "options", [{"dealer": 2}, {"stock": ["2H", "2H"]}, {"stock": "2X"}, {"seat": 2}, {"seat": "a"}]
)
def test_a_bad_option_changes_nothing(options):
    env = gymnasium.make(ENV_ID)
    env.reset(seed=0)
    before = env.unwrapped.view().to_json()
    with pytest.raises(ValueError):
        env.reset(options=options)
    assert env.unwrapped.view().to_json() == before


@pytest.mark.parametrize("make", [lambda: gymnasium.make(ENV_ID), batch])
def test_a_new_generator_decides_the_next_games(make):
    def games(first_seed, generator_seed):
        env = make()
        env.reset(seed=first_seed)
        env.np_random = np.random.default_rng(generator_seed)
        return [env.reset()[0].tobytes() for _ in range(2)]

    assert games(1, 7) == games(2, 7) != games(1, 8)


def shape_of(info):
    """The keys, types and shapes, and which flags are set."""
    return {
        name: shape_of(value) if isinstance(value, dict) else value.tolist() if name[0] == "_" else value.shape
        for name, value in info.items()
    }


@pytest.mark.parametrize("autoreset", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_limits_and_flags_are_those_of_gymnasiums_own_batch(autoreset):
    """Tables 0 and 1 draw until they are truncated, and 2 and 3 lose by an illegal action now and then."""
    ours, theirs = (batch(4, mode, autoreset, max_episode_steps=3) for mode in ("vector_entry_point", "sync"))
    assert ours.autoreset_mode == ours.metadata["autoreset_mode"] == theirs.autoreset_mode
    assert shape_of(ours.reset(seed=0)[1]) == shape_of(theirs.reset(seed=0)[1])
    truncations = 0
    for step in range(12):
        actions = np.array(
            [ce.DRAW, ce.DRAW, ce.CATCH if step % 2 else ce.DRAW, ce.CATCH if step % 3 == 2 else ce.DRAW]
        )
        (_, *outcome, info), (_, *expected, expected_info) = ours.step(actions), theirs.step(actions)
        np.testing.assert_array_equal(outcome, expected)
        assert shape_of(info) == shape_of(expected_info)
        truncations += outcome[2].sum()
    assert truncations > 4


class Lowest:
    def predict(self, observations, state, action_masks, **_):
        return action_masks.argmax(axis=1), state


def test_evaluate_policy_gives_the_games_own_rewards_under_normalisation():
    plain, normalised = (
        evaluate_policy(Lowest(), wrap(ce.sb3_env("online", 8, seed=0)), 40, return_episode_rewards=True)[0]
        for wrap in (lambda env: env, VecNormalize)
    )
    assert normalised == plain and {-1, 1} <= set(plain) <= {-1, 0, 1}


@pytest.mark.parametrize(
    "make",
    [
        ce.LearnerTables,
        lambda **settings: gymnasium.make(ENV_ID, **settings).tables,
        lambda **settings: gymnasium.make_vec(ENV_ID, 2, **settings).tables,
        lambda **settings: ce.sb3_env(**settings).tables,
    ],
    ids=["tables", "gymnasium", "batch", "sb3"],
)
def test_without_rules_a_trained_opponent_plays_its_own(make, capsys):
    assert make(opponents="greedy").arena.rules == [ce.Rules.load("classic")]
    assert make(rules="switch").arena.rules == [ce.Rules.load("switch")]
    assert "Using the rules" not in capsys.readouterr().err
    assert make(opponents={"hard_v1": 1, "greedy": 1}).arena.rules == [ce.Rules.load("online")]
    assert "Using the rules online" in capsys.readouterr().err
