"""The true chance that an agent gives each action, at an arena's tables."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena import Arena, plays_in_python, reads_views
from crazy_eights.agents.asking import OnViews, stated_chances
from crazy_eights.agents.bots.choice import RANDOM, UNIFORM, choose_for
from crazy_eights.agents.bots.lapses import Lapsing
from crazy_eights.agents.protocol import CompiledBot, Mixed, StatesBatchProbabilities, StatesProbabilities, Styled, has
from crazy_eights.envs.actions import ACTIONS, CALL, CATCH, DRAW, PASS


def chances_of(agent: Any, arena: Arena, rows: np.ndarray, soft: bool = False) -> np.ndarray:
    """(rows, 61). An agent that does not state them is taken to be deterministic.

    With `soft`, a policy gives its probabilities even if it always plays its likeliest move.
    """
    if has(agent, Mixed):  # as at a game's first decision
        parts = zip(agent.members, agent.weights, strict=True)
        return np.sum([weight * chances_of(member, arena, rows, soft) for member, weight in parts], axis=0)
    masks = arena.masks(rows)
    if isinstance(agent, Lapsing):
        lapses = agent.lapses
        return _lapsed(chances_of(agent.agent, arena, rows, soft), masks, lapses.forget_call, lapses.miss_catch)
    if not plays_in_python(agent):
        chances = _of_a_bot(agent.bot, arena, rows, masks)
    elif _states_batches(agent) or (soft and has(agent, StatesBatchProbabilities)):
        chances = agent.probabilities_batch(*arena.batch_for(agent, rows), **arena.extras(agent, rows))
    elif has(agent, StatesProbabilities):
        chances = np.array([stated_chances(agent, arena.view(row)) for row in rows])
    else:
        chances = np.eye(ACTIONS)[arena.answers(agent, rows)]
    if has(agent, CompiledBot):
        return _lapsed(chances, masks, agent.bot["forget_call"][0], agent.bot["miss_catch"][0])
    return chances


def needs_views(agent: Any) -> bool:
    if has(agent := _within(agent), Mixed):
        return any(map(needs_views, agent.members))
    return reads_views(agent) or (has(agent, StatesProbabilities) and not _states_batches(agent))


def states_its_chances(agent: Any) -> bool:
    """Whether `chances_of` is sure to be right, as it is for every agent of the package but `search`."""
    if has(agent := _within(agent), Mixed):
        return all(map(states_its_chances, agent.members))
    return not plays_in_python(agent) or has(agent, StatesProbabilities) or has(agent, StatesBatchProbabilities)


def _within(agent: Any) -> Any:
    return _within(agent.agent) if isinstance(agent, Lapsing | OnViews) else agent


def _states_batches(agent: Any) -> bool:
    return has(agent, StatesBatchProbabilities) and not (has(agent, Styled) and agent.style.is_deterministic)


def _lapsed(chances: np.ndarray, masks: np.ndarray, forget_call: float, miss_catch: float) -> np.ndarray:
    silent = (masks[:, CALL] * forget_call + masks[:, CATCH] * miss_catch)[:, None]
    return (1 - silent) * chances + silent * (np.arange(ACTIONS) == PASS)


def _of_a_bot(bot: np.ndarray, arena: Arena, rows: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """Without its lapses."""
    attentive, actions = bot.copy(), np.empty(len(rows), np.int64)
    attentive["forget_call"] = attentive["miss_catch"] = 0
    choose_for(arena.tables, arena.variations, rows, attentive, np.zeros(1, np.uint64), actions)
    drawn_from = {UNIFORM: ACTIONS, RANDOM: DRAW}.get(int(bot["kind"][0]), 0)  # the actions below this one
    options = masks * (np.arange(ACTIONS) < drawn_from) + np.eye(ACTIONS)[actions] > 0
    return options / options.sum(1, keepdims=True)
