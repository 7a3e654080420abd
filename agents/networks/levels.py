"""For callers that have not moved to `agents/play_style.py`."""
# ruff: noqa

from crazy_eights.agents.networks.policy import ScoringAgent
from crazy_eights.agents.play_style import CARELESS, LURE_OF_A_WILD


class _IsLevel(type):
    def __instancecheck__(cls, agent):
        return isinstance(agent, ScoringAgent) and agent.style.level != "hard"


class Casual(metaclass=_IsLevel): ...
