"""The Gymnasium environments."""

import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import crazy_eights as ce
from crazy_eights.agents.tables.gym_env import CrazyEightsVectorEnv
from crazy_eights.envs.adapters.illegal_actions import IllegalActionWarning
from tests.support.seats import CUSTOM, ENV_ID, HURRIED, PRESETS_AND_LAYOUTS, Lowest, play_alone

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*forfeits the game")


def play_out(env):
    """The steps of a learner that always takes its lowest legal action."""
    steps = [env.step(env.action_masks().argmax())]
    while not steps[-1][2]:
        steps.append(env.step(env.action_masks().argmax()))
    return [(observation.tobytes(), reward, info.get("is_success")) for observation, reward, *_, info in steps]


@pytest.mark.parametrize(("preset", "observation"), PRESETS_AND_LAYOUTS)
def test_gymnasium_accepts_every_preset(preset, observation):
    version = "v0" if observation == "v0" else "v1"
    env = gymnasium.make(
        f"CrazyEights-{version}", rules=preset, **({"observation": observation} if observation == "memory" else {})
    )
    assert env.unwrapped.tables.layout.name == observation
    check_env(env)


@pytest.mark.parametrize(("rules", "reward"), [(HURRIED, "win"), (CUSTOM, "points")])
def test_the_learner_gets_its_own_seats_result_from_every_seat_in_turn(rules, reward):
    env = gymnasium.make(ENV_ID, rules=rules, opponents=Lowest(), reward=reward)
    seats = []
    for number in range(2 * rules.players):
        observation, info = env.reset(seed=None if number else 1)
        seats.append(seat := info["seat"])
        assert np.array_equal(info["action_mask"], env.action_masks())
        assert np.array_equal(env.view().observe()[0], observation)
        game, totals, _ = play_alone(rules, env.tables.arena.tables["seed"][0], Lowest(), reward)
        steps = play_out(env)
        assert sum(paid for _, paid, _ in steps) == pytest.approx(totals[seat], abs=1e-5)
        assert steps[-1][0] == game.observe(seat)[0].tobytes()
        assert steps[-1][2] == (seat in game.winners) / len(game.winners)
    assert (np.diff(seats) % rules.players == 1).all()


@pytest.mark.parametrize(("players", "reward", "loss"), [(2, "win", -1), (5, "win", -0.25), (2, "points", -5.08)])
def test_an_illegal_action_loses_and_says_so(players, reward, loss):
    env = gymnasium.make(ENV_ID, rules={"players": players}, reward=reward)
    env.reset(seed=0)
    with pytest.warns(IllegalActionWarning, match=r"60 \(catch\) is not legal, so it forfeits") as caught:
        _, paid, terminated, truncated, info = env.step(ce.CATCH)
    assert caught[0].filename == __file__
    assert (paid, terminated, truncated) == (pytest.approx(loss), True, False)
    assert (info["illegal_action"], info["is_success"]) == (True, 0)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(ce.DRAW)
    env.reset()
    with warnings.catch_warnings(action="error"):
        assert env.step(ce.CATCH)[1] == paid


@pytest.mark.parametrize(("illegal", "action"), [("raise", ce.CATCH), ("lose", 61), ("lose", -1), ("lose", "nothing")])
def test_an_action_that_raises_changes_nothing(illegal, action):
    env = gymnasium.make(ENV_ID, illegal=illegal)
    env.reset(seed=0)
    untouched = copy.deepcopy(env)
    with pytest.raises(ce.IllegalAction, match=r"57 \(draw\)$"):
        env.step(action)
    assert play_out(env) == play_out(untouched)


@pytest.mark.parametrize("skip_forced", [True, False])
def test_forced_moves_are_skipped_unless_wanted(skip_forced):
    env = gymnasium.make(ENV_ID, rules="online", skip_forced=skip_forced)
    env.reset(seed=0)
    choices, over = [], False
    while not over:
        choices.append(env.action_masks().sum())
        over = env.step(env.action_masks().argmax())[2]
    assert (min(choices) > 1) == skip_forced


def test_a_pickle_made_in_mid_game_plays_on_alike():
    env = gymnasium.make(ENV_ID, rules=CUSTOM, opponents=["random", Lowest()])
    env.reset(seed=np.int64(3))
    env.step(env.action_masks().argmax())
    twin = pickle.loads(pickle.dumps(env))
    assert play_out(twin) == play_out(env)
    assert np.array_equal(twin.reset()[0], env.reset()[0])
    twin.reset(seed=4)
    assert twin.view().rules == CUSTOM


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_the_native_batch_steps_as_gymnasiums_own_does(mode):
    settings = {"rules": HURRIED, "opponents": "random"}
    native = gymnasium.make_vec(ENV_ID, 3, autoreset_mode=mode, **settings)
    looped = gymnasium.make_vec(ENV_ID, 1, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(native, CrazyEightsVectorEnv)
    assert np.array_equal(native.reset(seed=2)[0][:1], looped.reset(seed=2)[0])
    endings = set()
    for step in range(150):
        actions = native.action_masks().argmax(axis=1)
        if step % 11 == 0:
            actions[0] = ce.CATCH
        (*ours, our_info), (*theirs, their_info) = native.step(actions), looped.step(actions[:1])
        assert ours[0] in native.observation_space
        assert all(np.array_equal(one[:1], other) for one, other in zip(ours, theirs, strict=True))
        assert np.array_equal(our_info["action_mask"], native.action_masks())
        if "final_obs" in their_info:
            assert np.array_equal(our_info["final_obs"][0], their_info["final_obs"][0])
            our_info, their_info = our_info["final_info"], their_info["final_info"]
        assert all(np.array_equal(our_info[name][:1], values) for name, values in their_info.items())
        endings |= {bool(illegal) for illegal in their_info.get("illegal_action", ())}
    assert endings == {True, False}


def test_it_must_be_reset_first_and_refuses_self_play():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make(ENV_ID).step(ce.DRAW)
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make_vec(ENV_ID, 2).step([ce.DRAW, ce.DRAW])
    with pytest.raises(ValueError, match="self-play"):
        gymnasium.make(ENV_ID, opponents="self")
