"""Picks a compiled player by number: passing functions as arguments would defeat Numba's cache."""

from typing import Any

import numpy as np

from crazy_eights.agents.bots.baselines import greedy, random, uniform
from crazy_eights.envs.actions import PASS
from crazy_eights.envs.engine.native.addresses import call_for_number
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.rng import happens
from crazy_eights.envs.engine.state import CALLING, CATCHING, GAME_OVER, Table, Variation

# Compiled code waits for the two negative kinds: an agent in Python, and the caller's own learner.
LEARNER, EXTERNAL, UNIFORM, RANDOM, GREEDY, STRATEGY = range(-2, 4)

BOT = np.dtype(
    [
        ("kind", np.int64),
        ("address", np.int64),  # of a `STRATEGY`, which so is compiled only for those who seat it
        ("setting", np.int64),  # its last argument
        ("forget_call", np.float64),  # probabilities
        ("miss_catch", np.float64),
    ]
)


@inlined
def choose(table: Table, rules: Variation, bot: Any) -> int:
    if lapses(table, bot):
        return PASS
    if bot.kind == GREEDY:
        return greedy(table, rules)
    if bot.kind == STRATEGY:
        return call_for_number(bot.address, (table, rules, bot.setting))
    if bot.kind == RANDOM:
        return random(table)
    return uniform(table)


@inlined
def lapses(table: Table, bot: Any) -> bool:
    """Whether the player forgets this call or misses this catch."""
    if table.phase == CALLING:
        return happens(table.bot_stream, bot.forget_call)
    return table.phase == CATCHING and happens(table.bot_stream, bot.miss_catch)


@compiled
def choose_for(
    tables: np.ndarray,
    variations: np.ndarray,
    rows: np.ndarray,
    bots: np.ndarray,
    stream: np.ndarray,
    actions: np.ndarray,
) -> None:
    """What the one bot would do at these tables, by its own random stream, so that asking changes no game."""
    for place in range(len(rows)):
        table = tables[rows[place]]
        tables_own, table.bot_stream[0] = table.bot_stream[0], stream[0]
        actions[place] = PASS if table.phase == GAME_OVER else choose(table, variations[table.variation], bots[0])
        stream[0], table.bot_stream[0] = table.bot_stream[0], tables_own
