"""Agent objects that cannot be copied or pickled are played all the same."""

import threading

import pytest
import torch

import crazy_eights as ce
from tests.support.seats import Lowest


class Holding(Lowest):
    def __init__(self, thing):
        self.thing, self.moves = thing, []

    def act(self, view):
        self.moves.append(view)
        return super().act(view)


class Stubborn(Lowest):
    def __deepcopy__(self, memo):
        raise TypeError("there is only one of me")


def result(agent, **options):
    return ce.evaluate(agent, "greedy", "online", 200, **options).win_rate


@pytest.mark.parametrize("thing", [threading.Lock(), torch.ones(1, requires_grad=True) * 2], ids=["lock", "gradient"])
def test_only_the_part_that_cannot_be_copied_is_shared(thing):
    agent = Holding(thing)
    with pytest.warns(UserWarning, match="Holding's thing cannot be copied .* may not repeat") as caught:
        assert result(agent) == result(Lowest())
    assert len(caught) == 1 and not agent.moves


def test_an_agent_that_refuses_all_copies_plays_itself():
    with pytest.warns(UserWarning, match="Stubborn cannot be copied .*only one of me"):
        assert result(Stubborn()) == result(Lowest())


def test_an_agent_that_cannot_travel_plays_here():
    with pytest.warns(UserWarning) as caught:
        assert result(Holding(threading.Lock()), workers=2) == result(Lowest())
    assert "played in this process" in str(caught[-1].message)
