"""Our side of each measurement. Choosing the random actions is always on the clock."""

import itertools
import random
import subprocess
import sys
import time
import tracemalloc

import gymnasium
import numpy as np

import crazy_eights as ce
from benchmarks.playouts import play_games
from benchmarks.timing import Work
from crazy_eights.agents.bots.builtin import bot_record
from crazy_eights.agents.bots.choice import UNIFORM
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.rules import RulesLike
from crazy_eights.envs.rules.variation import variation_of

SETTLING_STEPS = 200  # until the tables are at all stages of their games, and not all at the first move
GAMES_A_CALL = 200

FIRST_STEP = """
import sys
import crazy_eights as ce
batch = ce.vector_env("classic", 1024, seed=0)
batch.reset()
batch.step(batch.sample_actions())
assert "torch" not in sys.modules
"""


def vector_steps(rules: RulesLike = "classic", tables: int = 1024, threads: int = 1, observation: str = "v0") -> Work:
    batch = ce.vector_env(rules, tables, seed=0, threads=threads, observation=observation)
    batch.reset()

    def step() -> int:
        _held = batch.last()  # as a learner holds the observations while it steps
        batch.step(batch.sample_actions())
        return tables

    for _ in range(SETTLING_STEPS):
        step()
    return step


def playouts(rules: RulesLike = "classic") -> Work:
    loaded = ce.Rules.load(rules)
    table, variation, bots = np.zeros(1, TABLE), variation_of(loaded), bot_record(UNIFORM).repeat(loaded.players)
    games = 2 if loaded.target else GAMES_A_CALL
    firsts = itertools.count(step=games)
    return lambda: play_games(table, variation, bots, next(firsts) + np.arange(games))


def aec_steps(own_sampler: bool = False) -> Work:
    """PettingZoo's loop, choosing with Python's `random` or with the action space's `sample`."""
    env, choose = ce.env("classic"), random.Random(0).choice
    env.reset(seed=0)
    for seat, agent in enumerate(env.agents):
        env.action_space(agent).seed(seat)

    def play() -> int:
        env.reset()
        for agent in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            elif own_sampler:
                env.step(env.action_space(agent).sample(observation["action_mask"]))
            else:
                env.step(choose(observation["action_mask"].nonzero()[0]))
        return len(env.game.actions)

    return play


def learner_decisions(tables: int) -> Work:
    """Gymnasium against `greedy` on `online`, with a learner that takes its lowest legal action."""
    if tables == 1:
        env = gymnasium.make("CrazyEights-v0", rules="online")
        env.reset(seed=0)

        def play() -> int:
            (_, info), steps, over = env.reset(), 0, False
            while not over:
                _, _, over, _, info = env.step(info["action_mask"].argmax())
                steps += 1
            return steps

        return play

    batch = gymnasium.make_vec("CrazyEights-v0", tables, rules="online", autoreset_mode="SameStep")
    _, info = batch.reset(seed=0)

    def step() -> int:
        nonlocal info
        *_, info = batch.step(info["action_mask"].argmax(axis=1))
        return tables

    return step


def bytes_per_table(tables: int) -> float:
    """The peak of everything allocated in making and stepping a batch, observations included."""
    tracemalloc.start()
    try:
        batch = ce.vector_env("classic", tables, seed=0)
        for _ in range(5):
            _held = batch.last()
            batch.step(batch.sample_actions())
        return tracemalloc.get_traced_memory()[1] / tables
    finally:
        tracemalloc.stop()


def seconds_to_first_step() -> float:
    """A whole new process, from its start to its exit."""
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", FIRST_STEP], check=True)
    return time.perf_counter() - started
