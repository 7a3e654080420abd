"""What `crazy_eights` itself offers. It loads no torch."""

from typing import TYPE_CHECKING, Any

from crazy_eights.agents.asking import Context
from crazy_eights.agents.loading import load_agent, mixture
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.search.sampler import Sampler, sample_game
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.text.agent import TextAgent
from crazy_eights.analysis.decision_loss import decision_loss
from crazy_eights.analysis.review import review
from crazy_eights.analysis.review_games import review_games
from crazy_eights.analysis.values import analyse
from crazy_eights.envs.actions import (
    CALL,
    CATCH,
    DRAW,
    NAME_SUIT,
    PASS,
    Action,
    Card,
    IllegalAction,
    action_name,
    parse_action,
)
from crazy_eights.envs.adapters.aec import CrazyEightsAEC
from crazy_eights.envs.adapters.vector import VectorEnv
from crazy_eights.envs.cards import card_code, parse_card
from crazy_eights.envs.engine.tokens import HISTORY_TOKENS, token_name
from crazy_eights.envs.game import Game, HandResult
from crazy_eights.envs.layout import OBSERVATION_SIZE
from crazy_eights.envs.layout.v0 import SLICES, could_hold, unpack
from crazy_eights.envs.layout.v1 import CHANNELS
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules import Effect, Rules
from crazy_eights.envs.views.information import Event
from crazy_eights.envs.views.position import position
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.benchmark import benchmark
from crazy_eights.evaluation.luck import luck_of
from crazy_eights.evaluation.match import compare, evaluate
from crazy_eights.evaluation.referee import AgentError
from crazy_eights.evaluation.rule_sets import compare_rules
from crazy_eights.evaluation.tournament import tournament
from crazy_eights.solving.equilibrium import solve
from crazy_eights.solving.exact import best_response, exact_win_rate
from crazy_eights.training.callbacks import LiveRun
from crazy_eights.training.collection import collect
from crazy_eights.training.launch import train
from crazy_eights.training.runs import Run
from crazy_eights.training.sweeps import sweep

if TYPE_CHECKING:
    from crazy_eights.agents.tables.sb3_env import SB3VecEnv

env = CrazyEightsAEC
vector_env = VectorEnv


def sb3_env(*args: Any, **kwargs: Any) -> "SB3VecEnv":
    """A Stable-Baselines3 `VecEnv` against opponents. It takes the parameters of `SB3VecEnv`, and loads torch."""
    from crazy_eights.agents.tables.sb3_env import SB3VecEnv

    return SB3VecEnv(*args, **kwargs)


__all__ = [
    "CALL",
    "CATCH",
    "CHANNELS",
    "DRAW",
    "HISTORY_TOKENS",
    "NAME_SUIT",
    "OBSERVATION_SIZE",
    "PASS",
    "SLICES",
    "Action",
    "Agent",
    "AgentError",
    "Card",
    "Context",
    "Effect",
    "Event",
    "Game",
    "HandResult",
    "IllegalAction",
    "LearnerTables",
    "LiveRun",
    "Record",
    "Rules",
    "Run",
    "Sampler",
    "TextAgent",
    "VectorEnv",
    "View",
    "action_name",
    "analyse",
    "benchmark",
    "best_response",
    "card_code",
    "collect",
    "compare",
    "compare_rules",
    "could_hold",
    "decision_loss",
    "env",
    "evaluate",
    "exact_win_rate",
    "load_agent",
    "luck_of",
    "mixture",
    "parse_action",
    "parse_card",
    "position",
    "review",
    "review_games",
    "sample_game",
    "sb3_env",
    "solve",
    "sweep",
    "token_name",
    "tournament",
    "train",
    "unpack",
    "vector_env",
]
