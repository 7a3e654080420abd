"""Every environment and every agent gets the layout that it asks for, and none gets one that hides a rule."""

import pickle
from functools import partial

import gymnasium
import numpy as np
import pettingzoo
import pytest
from numpy.testing import assert_equal

import crazy_eights as ce
from crazy_eights.agents.asking import with_act
from crazy_eights.agents.protocol import layout_read_by
from crazy_eights.agents.tables.episodes import by_row
from tests.support.seats import CUSTOM, ENV_ID, HOUSE, Lowest, LowestInBatches

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*forfeits the game")

SCRIPT = {"dealer": 3, "stock": ["2H", "3S", "KD", "4S", "2C", "5D", "6D", "7D", "9C", "10C", "QC", "3D", "2S"]}
ENVIRONMENTS = {
    "aec": ce.env,
    "vector": partial(ce.vector_env, num_envs=2),
    "tables": partial(ce.LearnerTables, size=2),
    "gymnasium": lambda rules, **settings: gymnasium.make(ENV_ID, rules=rules, **settings),
    "batch": lambda rules, **settings: gymnasium.make_vec(ENV_ID, 2, rules=rules, **settings),
    "sb3": partial(ce.sb3_env, num_envs=2),
    "game": lambda rules, **settings: ce.Game(rules, 0).observe(**settings),
}


class Watcher:
    """Plays its lowest action, and keeps what it was shown."""

    def __init__(self, observation="v1"):
        self.observation, self.seen = observation, []

    def act_batch(self, observations, masks):
        self.seen += list(by_row(observations))
        return masks.argmax(axis=1)


def decisions_alone(rules, seed, seats, observation="v1", history=0):
    """What these seats see at their choices in a plain game of lowest actions, and then at its end."""
    game, seen = ce.Game(rules, seed), []

    def note(seat):
        shown = game.observe(seat, observation)[0]
        seen.append(shown | {"history": game.history(seat, history)} if history else shown)

    while not game.done:
        if game.player in seats and len(game.legal_actions()) > 1:
            note(game.player)
        game.apply(game.legal_actions()[0])
    note(seats[0])
    return seen


@pytest.mark.parametrize("make", ENVIRONMENTS.values(), ids=ENVIRONMENTS)
def test_v0_refuses_a_house_rule_and_names_v1(make):
    for rules in ("pesten", {"preset": "switch", "starter": "plain"}, {"points": {"K": 20}}):
        with pytest.raises(ValueError, match=r'^[^\n]*cannot show[^\n]*observation="v1"$'):
            make(rules)
        make(rules, observation=" V1")
    with pytest.raises(ValueError, match="v1"):
        make("classic", observation="v7")


def test_one_house_rule_in_a_list_is_enough():
    with pytest.raises(ValueError, match="cannot show sets"):
        ce.vector_env(["online", "sets"], 2)


def test_the_ids_name_the_layouts():
    env = pettingzoo.make("aec", "CrazyEights-v1", rules="pesten")
    assert (env.metadata["name"], ce.env().metadata["name"]) == ("crazy_eights_v1", "crazy_eights_v0")
    space = gymnasium.make("CrazyEights-v1", rules="pesten").observation_space
    assert space == env.observation_space("player_0")["observation"]
    assert space == gymnasium.make_vec("CrazyEights-v1", 2).single_observation_space
    assert {name: (part.shape[:-1], part.dtype) for name, part in space.items()} == {
        name: (rows, np.float32) for name, rows in {"cards": (53,), "suits": (4,), "seats": (7,), "table": ()}.items()
    }
    assert gymnasium.make(ENV_ID).observation_space.shape == (514,)


def test_a_scripted_deal_lets_the_starter_act_in_every_environment():
    game = ce.Game(HOUSE, 0, **SCRIPT)
    assert (game.player, game.penalty, len(game.legal_actions())) == (0, 2, 3)
    aec, vector, single, batch, sb3 = (
        ENVIRONMENTS[name](HOUSE, observation="v1") for name in ("aec", "vector", "gymnasium", "batch", "sb3")
    )
    aec.reset(options=SCRIPT)
    vector.reset(options=SCRIPT)
    sb3.set_options(seated := SCRIPT | {"seat": 0})
    batches = vector.last()[0]["observation"], batch.reset(options=seated)[0], sb3.reset()
    for seen in (aec.last()[0]["observation"], single.reset(options=seated)[0], *(by_row(each)[1] for each in batches)):
        assert_equal(seen, game.observe(observation="v1")[0])


@pytest.mark.parametrize("history", [0, 5])
@pytest.mark.parametrize("form", ["batch", "sb3"])
def test_a_learner_sees_its_own_game_to_the_final_observation(form, history):
    rules, settings = ["pesten", "online+sets"], {"autoreset_mode": "SameStep"} if form == "batch" else {}
    env = ENVIRONMENTS[form](rules, opponents=Lowest(), observation="v1", history=history, **settings)
    env.seed(0) if form == "sb3" else None
    observations = env.reset() if form == "sb3" else env.reset(seed=0)[0]
    seeds, seats = env.tables.arena.tables["seed"].tolist(), env.tables.learner_seats.tolist()
    seen, playing = [[], []], {0, 1}
    while playing:
        for row in playing:
            seen[row].append(by_row(observations)[row])
        observations, _, ended, *_, info = env.step(env.action_masks().argmax(axis=1))
        for row in playing & set(np.flatnonzero(ended)):
            seen[row].append(info[row]["terminal_observation"] if form == "sb3" else info["final_obs"][row])
            playing.remove(row)
    for row in range(2):
        assert_equal(seen[row], decisions_alone(rules[row], seeds[row], [seats[row]], history=history))


@pytest.mark.parametrize("observation", ["v0", "v1"])
def test_each_seat_of_a_table_gets_its_own_layout(observation):
    opponents, learner = [Watcher("v1"), Watcher("v0")], Watcher()
    tables = ce.LearnerTables(
        CUSTOM, 1, [ce.load_agent(opponents[0], miss_catch=0.1), opponents[1]], observation=observation
    )
    tables.reset(0, seeds=[4])
    while len((decisions := tables.decisions()).rows):
        tables.act(decisions.rows, learner.act_batch(decisions.observations, decisions.masks))
    for step, (player, layout) in enumerate(zip([learner, *opponents], [observation, "v1", "v0"], strict=True)):
        assert len(player.seen) > 5
        assert_equal(player.seen, decisions_alone(CUSTOM, 4, [(tables.learner_seats[0] + step) % 3], layout)[:-1])


def test_a_batch_agent_gets_the_same_from_a_view():
    game, agent = ce.Game("pesten", 0), Watcher()
    assert with_act(agent).act(game.view()) == game.legal_actions()[0]
    assert_equal(agent.seen, [game.observe(observation="v1")[0]])


@pytest.mark.parametrize(
    "seat",
    [
        lambda agent: ce.LearnerTables("sets", 2, agent, observation="v1"),
        lambda agent: ce.evaluate(agent, "greedy", "sets", 4),
        lambda agent: ce.evaluate("greedy", ce.load_agent(agent, forget_call=0.5), "sets", 4),
    ],
)
def test_only_an_agent_that_reads_v0_is_kept_from_a_house_rule(seat):
    with pytest.raises(ValueError, match=r'LowestInBatches reads .* cannot show sets .* observation = "v1"'):
        seat(LowestInBatches())
    seat(Lowest())
    seat(Watcher())


def test_an_attribute_of_that_name_may_mean_something_else():
    for other in (np.zeros(514), 514, None, print):
        assert layout_read_by(Watcher(other)).name == "v0"
    with pytest.raises(ValueError, match=r"Watcher\.observation: .*v1"):
        layout_read_by(Watcher("v11"))


def test_the_view_and_the_text_follow_a_game_under_house_rules():
    env, decisions = gymnasium.make("CrazyEights-v1", rules=HOUSE, render_mode="ansi", skip_forced=False), set()
    for seed in range(3):
        (observation, info), over = env.reset(seed=seed), False
        while not over:
            assert_equal((view := env.view()).observe("v1"), (observation, info["action_mask"]))
            assert env.render().startswith(f"player_{view.seat} to")
            decisions.add(view.decision)
            observation, _, over, _, info = env.step(env.action_masks().argmax())
    assert decisions >= {"turn", "set", "call"}


def test_a_copy_keeps_its_layout():
    env = gymnasium.make("CrazyEights-v1", rules="pesten")
    env.reset(seed=0)
    twin, action = pickle.loads(pickle.dumps(env)), env.action_masks().argmax()
    assert_equal(twin.step(action), env.step(action))
