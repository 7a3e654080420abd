"""An agent that fails stops the run, and leaves a record that leads to its position."""

import sys
import tempfile

import pytest

import crazy_eights as ce

RULES = ce.Rules.load("mau_mau+reshuffle", players=3, target=200)


@pytest.fixture(autouse=True)
def records_in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


class Fails:
    """Plays on until the third hand, so that the record must span hands."""

    def __init__(self, how):
        self.how = how

    def act(self, view):
        return self.how() if view.hand_number == 2 and len(view.events) > 10 else view.legal_moves[0]


class FailsInBatches:
    def __init__(self, raises):
        self.raises = raises

    def act_batch(self, observations, masks):
        crowded = ce.unpack(observations)["hand"].sum(1) >= 12
        if self.raises and crowded.any():
            raise KeyError("too many cards")
        return masks.argmax(1) + 100 * crowded


def stopped(agent, opponents=("random(forget_call=0.5)", "uniform"), **arguments):
    with pytest.raises(ce.AgentError) as caught:
        ce.evaluate(agent, opponents, RULES, 150, **arguments)
    error = caught.value
    game = ce.Record.load(error.path).replay()
    assert error.path in str(error)
    assert str(game.view()) in str(error)
    return str(error), game


@pytest.mark.parametrize(
    ("how", "told"),
    [
        (lambda: 1 / 0, "raised ZeroDivisionError: division by zero (" + __file__),
        (sys.exit, "raised SystemExit"),
        (lambda: "JK", "52 (JK) is not legal; the legal actions are"),
        (lambda: None, "None is not an action"),
    ],
)
def test_a_failure_names_the_agent_and_replays_to_its_position(how, told):
    seen = []

    class Watcher(Fails):
        def act(self, view):
            seen.append(view)
            return super().act(view)

    message, game = stopped(Watcher(how))
    assert message.startswith("Watcher ")
    assert told in message
    assert game.hand_number == 2
    assert game.view() == seen[-1]


@pytest.mark.parametrize("raises", [True, False])
def test_the_guilty_table_of_a_batch_is_found(raises):
    message, game = stopped(FailsInBatches(raises))
    assert ("KeyError" if raises else "is not an action") in message
    assert len(game.hand(game.player)) >= 12


def test_an_opponents_failure_comes_back_from_a_worker():
    opponents = ["greedy", Fails(lambda: "JK")]
    message, game = stopped("random", opponents, workers=2)
    assert message.startswith("Fails ")
    assert game.actions == stopped("random", opponents)[1].actions


def test_a_batch_of_the_wrong_shape_is_refused():
    class Mute:
        def act_batch(self, observations, masks):
            return None

    assert "whole-number actions" in stopped(Mute())[0]


@pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")
def test_the_record_has_the_moves_of_a_network_that_played_inside_the_engine():
    message, game = stopped(FailsInBatches(raises=True), ["hard", "random"])
    assert "KeyError" in message and len(game.hand(game.player)) >= 12
