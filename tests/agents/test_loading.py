import re
import sys

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents import loading
from crazy_eights.agents.spec import split_agents
from tests.support.table import deal, play

SOURCE = """
class First:
    def __init__(self, depth=1, label=None, seed=None):
        self.depth, self.label, self.given_seed = depth, label, seed

    def act(self, view):
        return view.playable[0] if view.playable else view.legal_moves[-1]

class Reseeded:
    def seed(self, seed):
        self.given_seed = seed

    act = First.act

class Broken:
    def __init__(self):
        1 / 0

class Idle:
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "my_agents.py").write_text(SOURCE)
    (tmp_path / "unfinished.py").write_text("class Half(:\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry])
    yield tmp_path
    sys.modules.pop("my_agents", None)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Greedy ", "greedy"),
        ("greedy()", "greedy"),
        ("Expert( Count-Wilds = OFF )", "expert(count_wilds=off)"),
        ("search(playouts=2,000, miss_catch=5e-1)", "search(playouts=2000, miss_catch=0.5)"),
        ("search(playouts=1e3)", "search(playouts=1000)"),
        ("my_agents:First(depth=3)", "First(depth=3)"),
    ],
)
def test_an_agent_is_named_by_what_loads_it(typed, name):
    assert ce.load_agent(typed).name == name


@pytest.mark.parametrize("place", ["my_agents", "my_agents.py", "./my_agents.py"])
def test_a_class_gets_its_options_and_a_seed(place):
    agent = ce.load_agent(f"{place}:First(depth=[1, 2.5, off], label='7')", seed=4)
    assert (agent.depth, agent.label, agent.given_seed) == ([1, 2.5, False], "7", 4)
    assert ce.load_agent(f"{place}:Reseeded", seed=5).given_seed == 5


def test_a_file_may_share_its_name_with_a_library(folder):
    (folder / "random.py").write_text(SOURCE)
    assert ce.load_agent("random.py:First").depth == 1
    assert hasattr(sys.modules["random"], "shuffle")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gredy", "did you mean greedy?"),
        ("", "choose from uniform"),
        ("expert(count_wild=off)", "did you mean count_wilds?"),
        ("expert(count_wilds=perhaps)", "count_wilds: should be true or false"),
        ("greedy(forget_call=2)", "forget_call: should be at most 1"),
        ("greedy(forget_call=0.1, forget_call=0.2)", "given twice"),
        ("greedy(forget_call=0.1", "brackets"),
        ("search(2000)", "option=value"),
        ("search(playouts=0)", "at least 1"),
        ("my_agents.py", "name the class"),
        ("my_agents:Frist", "did you mean First?"),
        ("my_agents:First(dept=2)", "did you mean depth?"),
        ("my_agents:Broken", "ZeroDivisionError: division by zero"),
        ("my_agents:First(depth=5m)", "could be minutes or millions"),
        ("my_agents:Idle", "needs a method act"),
        ("unfinished.py:Half", "SyntaxError"),
        ("absent.py:First", "no file absent.py"),
        ("absent:First", "No module named 'absent'"),
        (dict, "not an agent"),
    ],
)
def test_a_mistake_gets_one_line(typed, message):
    with pytest.raises(ValueError, match=re.escape(message)) as caught:
        ce.load_agent(typed)
    assert "\n" not in str(caught.value)


def test_hard_says_when_its_policy_is_missing(folder, monkeypatch):
    monkeypatch.setattr(loading, "HARD_POLICY", folder / "hard.safetensors")
    with pytest.raises(ValueError, match="lacks the policy"):
        ce.load_agent("hard")


def test_a_list_splits_outside_brackets():
    assert split_agents("greedy, a:B(x=[1, 2], y=3),expert") == ["greedy", "a:B(x=[1, 2], y=3)", "expert"]


@pytest.mark.parametrize("source", ["greedy", "expert", "search", "my_agents:First"])
def test_any_agent_can_lapse(source):
    agent = ce.load_agent(f"{source}(forget_call=0.2, miss_catch=0.7)", seed=0)
    game = deal("last_card", ["2H 5C", "2S 3S"], starter="9H")
    for move, chance in (("2H", 0.2), ("pass", 0.7)):
        play(game, move)
        view = game.view()
        assert np.mean([agent.act(view) == ce.PASS for _ in range(300)]) == pytest.approx(chance, abs=0.1)


def test_an_agent_that_acts_in_batches_can_lapse():
    class Loud:
        def act_batch(self, observations, masks):
            return masks.argmax(axis=1)

    masks = np.zeros((3, 61), np.int8)
    masks[[0, 1, 2], [ce.CALL, ce.CATCH, ce.DRAW]] = 1
    assert ce.load_agent(Loud(), forget_call=1).act_batch(None, masks).tolist() == [ce.PASS, ce.CATCH, ce.DRAW]


@pytest.mark.parametrize("source", ["greedy", "my_agents:First"])
def test_lapses_count_in_a_match(source):
    attentive, forgetful = (
        ce.evaluate(agent, "greedy", "mau_mau+reshuffle", 100).win_rate
        for agent in (source, f"{source}(forget_call=1)")
    )
    assert forgetful < 0.05 < attentive
