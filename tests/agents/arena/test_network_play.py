"""A compiled network plays inside the engine, and plays there as it does from Python."""

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.seating import NOBODY
from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.suits_v1.architecture import Architecture
from crazy_eights.agents.networks.suits_v1.network import Network
from crazy_eights.agents.play_style import PlayStyle

pytestmark = pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")


class FromPython:
    """The same choices, by way of `act_batch`. Like many a user's wrapper, it has all the agent's members."""

    def __init__(self, agent):
        self.agent, self.asked = agent, 0

    def act_batch(self, observations, masks):
        self.asked += len(masks)
        return self.agent.act_batch(observations, masks)

    def __getattr__(self, name):
        return getattr(vars(self)["agent"], name)


def learner(**options):
    torch.manual_seed(0)
    network = Network(Architecture(width=8), draw_bias=-1.0)
    network.backend = "compiled"
    return NetworkAgent(network, PlayStyle(**options))


def started(rules, players, size=100, **options):
    arena = Arena(rules, size, players, **options)
    arena.start(np.arange(size), np.arange(len(players)), np.arange(size))
    return arena


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        (ce.Rules.load("online+action_cards+last_card", players=4, target=60, max_moves=150), {"history": 8}),
        (ce.Rules.load("mau_mau", players=4), {"size": 2100, "threads": 2}),
    ],
)
def test_whole_games_never_leave_the_engine_and_are_those_that_python_plays(rules, options):
    hard, live, bot = ce.load_agent("hard"), learner(), ce.load_agent("random")
    inside = started(rules, [hard, live, bot, hard], **options)
    assert (inside.waiting_for == NOBODY).all() and not inside.ask_agents()

    wrapped = FromPython(hard)
    outside = started(rules, [wrapped, FromPython(live), bot, wrapped], **options)
    outside.play_on()
    assert wrapped.asked > inside.size
    for name in ("tables", "seatings", "rewards", "tokens"):
        assert np.array_equal(getattr(inside, name), getattr(outside, name)), name


def test_a_view_gets_the_move_of_a_batch():
    hard, game = ce.load_agent("hard"), ce.Game(ce.Rules.load("switch+last_card", players=3, target=100), seed=1)
    while not game.done:
        move = hard.act(game.view())
        assert move == hard.act_batch(*(part[None] for part in game.raw_observation(game.player, hard.layout)))[0]
        with pytest.raises(ValueError, match="has no move to make"):
            hard.act(game.view((game.player + 1) % 3))
        game.apply(move)
    assert game.hand_number > 0


def test_a_patch_of_the_class_is_heeded(monkeypatch):
    hard, view = ce.load_agent("hard"), ce.Game("classic", seed=3).view()
    monkeypatch.setattr(type(hard), "act_batch", lambda _, observations, masks: 60 - masks[:, ::-1].argmax(1))
    assert hard.act(view) == ce.DRAW and ce.evaluate(hard, "greedy", "classic", 100).win_rate < 0.3


def test_a_subclass_and_a_patched_agent_are_asked_for_their_own_moves():
    def draws(*inputs):
        return np.full(len(inputs[-1]), ce.DRAW)

    class Subclass(PolicyAgent):
        act_batch = draws

    patched, view = ce.load_agent("hard(brisk=on)"), ce.Game("classic", seed=3).view()
    assert patched.act(view) != ce.DRAW
    patched.act_batch = draws
    for agent in (patched, Subclass(patched.policy)):
        assert (started("classic", [agent, agent]).waiting_for != NOBODY).all()
        assert agent.act(view) == ce.DRAW


def test_a_live_network_plays_with_its_latest_weights_and_samples_by_their_softmax():
    agent, size, rules = learner(sample=True), 4000, ce.Rules.load("classic", max_moves=1)
    arena, stock = Arena(rules, size, [agent, agent], keep_logs=True), ce.Game(rules, seed=3).first_stock
    game = ce.Game(rules, seed=0, stock=stock, dealer=0)
    for bias in (-1.0, 1.0):
        agent.network.table_out.bias.data[0] = bias
        scripts = {row: {"stock": stock, "dealer": 0} for row in range(size)}
        arena.start(np.arange(size), np.arange(2), np.arange(size), scripts)
        chances = agent.network(*agent.network.inputs(*(part[None] for part in game.observe())))[0].softmax(1)[0]
        shares = np.bincount(arena.logs["action"][:, 0], minlength=61) / size
        assert shares == pytest.approx(chances.detach().numpy(), abs=0.025)
        assert 0.05 < shares[ce.DRAW] < 0.95
