"""The PettingZoo environment."""

import copy
import pickle
import random
import warnings
from functools import partial

import numpy as np
import pettingzoo
import pytest
from gymnasium.spaces import Discrete
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.test.state_test import test_state_space as check_state_space
from pettingzoo.utils import BaseWrapper

import crazy_eights as ce
from tests.support.seats import CUSTOM, PRESETS_AND_LAYOUTS

pytestmark = pytest.mark.filterwarnings("error")


def play_out(env, seed=0):
    """Everything that `last` reports until the game is over."""
    chance, seen = random.Random(seed), []
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, info = env.last()
        seen.append((agent, observation["observation"].tobytes(), reward, terminated, truncated, info))
        env.step(None if terminated else chance.choice(np.flatnonzero(observation["action_mask"])))
    return seen


def scripted(rules, hands, starter, render_mode=None, reward="win"):
    cards = [hand.split() for hand in hands]
    env = ce.env(ce.Rules.load(rules, players=len(hands), hand_size=len(cards[0])), render_mode, reward=reward)
    stock = [card for one_each in zip(*cards, strict=True) for card in one_each]
    env.reset(seed=0, options={"dealer": len(hands) - 1, "stock": [*stock, starter]})
    return env


@pytest.mark.parametrize(("preset", "observation"), PRESETS_AND_LAYOUTS)
def test_pettingzoo_accepts_every_preset(preset, observation):
    make = partial(ce.env, preset, observation=observation)
    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=30)
    render_test(make)
    check_state_space(env := make())
    assert env.state() in env.state_space


def test_it_is_registered():
    env = pettingzoo.make("aec", "CrazyEights-v0", rules="big_table")
    assert env.possible_agents == [f"player_{seat}" for seat in range(6)]
    assert env.unwrapped.game.rules == ce.Rules.load("big_table")


@pytest.mark.parametrize(("reward", "expected"), [("win", [1, -0.5, -0.5]), ("points", [0.6, -0.3, -0.3])])
def test_seats_that_never_acted_are_paid_once(reward, expected):
    env = scripted("classic", ["2H", "8S", "KC"], "7H", reward=reward)
    env.step("2H")
    paid = {agent: paid for agent, _, paid, *_ in play_out(env)}
    assert [paid[agent] for agent in env.possible_agents] == pytest.approx(expected)
    assert env.agents == []
    with pytest.raises(ValueError, match="call reset"):
        env.step(None)


def test_points_over_many_hands_add_up_to_the_scores():
    env = ce.env(ce.Rules.load("action_cards+penalty_scoring", players=4, target=400), reward="points")
    env.reset(seed=1)
    seen = play_out(env)
    scores = np.array(env.game.scores)
    totals = [sum(step[2] for step in seen if step[0] == agent) for agent in env.possible_agents]
    assert env.game.hand_number > 1
    assert totals == pytest.approx(((scores.sum() - scores) / 3 - scores) / 100)
    assert seen[-1][-1] == {"winners": env.game.winners, "scores": env.game.scores, "cut_short": False}


def test_the_move_limit_terminates():
    env = ce.env(ce.Rules.load(max_moves=3))
    *_, terminated, truncated, info = play_out(env)[-1]
    assert (terminated, truncated, info["cut_short"]) == (True, False, True)


@pytest.mark.parametrize("action", ["9C", ce.PASS, 61, -1, None, 2.5])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env = scripted("classic", ["2H 9C", "8S KC"], "7H")
    untouched = copy.deepcopy(env)
    with pytest.raises(ValueError, match=r"legal actions are 27 \(2H\), 57 \(draw\)"):
        env.step(action)
    assert play_out(env) == play_out(untouched)


def test_only_the_seat_to_act_has_a_mask():
    env = scripted("classic", ["2H 9C", "8S KC"], "7H")
    assert [env.observe(agent)["action_mask"].sum() for agent in env.agents] == [2, 0]


def test_actions_are_sampled_as_gymnasium_samples_them():
    ours, theirs = ce.env().action_space("player_0"), Discrete(61, seed=1)
    ours.seed(1)
    masks = [None, *(np.random.default_rng(0).random((200, 61)) < 0.04).astype(np.int8)]
    assert ours == theirs
    assert [ours.sample(mask) for mask in masks] == [theirs.sample(mask) for mask in masks]


def test_the_state_shows_every_hand():
    env = scripted("classic", ["2H 9C", "8S KC"], "7H")
    hands = ce.unpack(env.state().reshape(2, -1))["hand"]
    assert env.state() in env.state_space
    assert [np.flatnonzero(hand).tolist() for hand in hands] == [env.game.hand(0), env.game.hand(1)]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_in_mid_game_plays_on_alike(duplicate):
    env = ce.env(CUSTOM, reward="points")
    env.reset(seed=np.int64(5))
    for _ in range(9):
        env.step(env.game.legal_actions()[0])
    twin = duplicate(env)
    assert play_out(twin) == play_out(env)
    env.reset()
    twin.reset()
    assert play_out(twin) == play_out(env)
    twin.reset(seed=6)
    assert twin.game.rules == CUSTOM


def test_text_shows_the_table(capsys):
    env = scripted("classic", ["8H 9C", "2S KC"], "7H", "human")
    capsys.readouterr()
    env.step("8H")
    assert capsys.readouterr().out == (
        "player_0 to name a suit. Top card 8♥; stock 47.\n"
        "> player_0    0  9♣\n"
        "  player_1    0  K♣ 2♠\n"
        "Legal: clubs, diamonds, hearts, spades\n\n"
    )


def test_pictures_change_but_keep_their_size():
    env = scripted("jokers_wild", ["JK", "2S"], "7H", "rgb_array")
    before = env.render()
    env.step("JK")
    assert env.render().shape == before.shape
    assert (env.render() != before).any()


def test_a_mistyped_setting_is_named():
    with pytest.raises(ValueError, match="rgb_array"):
        ce.env(render_mode="rgb")
    with pytest.raises(ValueError, match="win or points"):
        ce.env(reward="score")


def steps_of(env):
    """What `last` reports at each step of players who take their highest action, which is mostly to draw."""
    env.reset(seed=0)
    seen = []
    for _ in env.agent_iter(10_000):
        observation, reward, terminated, truncated, info = env.last()
        seen.append((reward, terminated, truncated, info))
        env.step(None if terminated or truncated else np.flatnonzero(observation["action_mask"])[-1])
    assert not env.agents
    return seen


@pytest.mark.parametrize("options", [{"fixed_info": True}, {"illegal": "lose"}, {"max_cycles": 3}])
def test_pettingzoo_accepts_each_option(options):
    with warnings.catch_warnings(action="ignore"):
        api_test(pettingzoo.make("aec", "CrazyEights-v0", rules=CUSTOM, **options), 200)


def test_a_fixed_info_has_one_shape_and_says_the_same():
    fixed, plain = (steps_of(ce.env({"players": 3}, fixed_info=fixed)) for fixed in (True, False))
    shapes = {tuple((name, np.shape(value)) for name, value in info.items()) for *_, info in fixed}
    assert shapes == {(("winners", (3,)), ("scores", (3,)), ("cut_short", ()))}
    assert not fixed[0][3]["winners"].any() and plain[0][3] == {}
    assert np.flatnonzero(fixed[-1][3]["winners"]).tolist() == plain[-1][3]["winners"]


def test_max_cycles_truncates():
    steps = steps_of(ce.env({"players": 3}, max_cycles=4))
    assert [step[:3] for step in steps] == [(0, False, False)] * 12 + [(0, False, True)] * 3


@pytest.mark.parametrize("everyone", [True, False])
def test_a_wrappers_truncation_ends_the_game(everyone):
    class Impatient(BaseWrapper):
        def step(self, action):
            super().step(action)
            if action is not None and len(self.unwrapped.game.actions) == 5:
                self.truncations.update(dict.fromkeys(self.agents if everyone else [self.agent_selection], True))

    assert [step[2] for step in steps_of(Impatient(ce.env({"players": 3})))] == [False] * 5 + [True] * 3


def test_an_illegal_action_can_lose_the_game():
    env = ce.env({"players": 3}, illegal="lose")
    env.reset(seed=0)
    culprit = env.agent_selection
    with pytest.raises(ValueError):
        env.step(61)
    with pytest.raises(ce.IllegalAction, match=r"\(JK\) is not legal"):
        env.step("JK hearts")
    with pytest.warns(UserWarning, match="forfeits the game"):
        env.step("catch")
    assert env.rewards == dict.fromkeys(env.agents, 0.25) | {culprit: -0.5}
    assert all(env.terminations.values()) and env.infos[culprit]["illegal_action"]


@pytest.mark.parametrize(("reward", "paid"), [("win", 1), ("points", 0.15)])
def test_partners_are_paid_alike(reward, paid):
    env = ce.env(ce.Rules.load("partners", hand_size=1), reward=reward, observation="v1")
    env.reset(options={"dealer": 3, "stock": ["2H", "KC", "8S", "5D", "7H"]})
    env.step("2H")
    assert list(env.rewards.values()) == pytest.approx([paid, -paid, paid, -paid])
    assert all(env.terminations.values()) and env.infos["player_1"]["winners"] == [0, 2]


def test_an_illegal_action_loses_for_the_whole_team():
    env = ce.env("partners", illegal="lose", observation="v1")
    env.reset(options={"dealer": 0})
    with pytest.warns(UserWarning, match="forfeits the game"):
        env.step("catch")
    assert list(env.rewards.values()) == [1, -1, 1, -1] and env.infos["player_3"]["winners"] == [0, 2]
