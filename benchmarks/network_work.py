"""One side of `benchmarks.network`. It runs in either tree, and so uses only the first release's public names."""

import json
import random
import signal
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.loading import NAMED

THREADS = 2
FINAL_GAMES = 50_000
GOAL, CLOSE_CURVE = 0.65, {"times": 30, "games": 20_000}
FIRST_HARD = "hard_v1" if "hard_v1" in NAMED else "hard"  # the same recipe and policy on both sides


def whole_run(recipe: str, seed: int, **settings: Any) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as out:
        final = {"final_opponents": "greedy", "final_games": FINAL_GAMES}
        run = ce.train(recipe, out=out, seed=seed, threads=THREADS, progress=False, **{"evaluation": final} | settings)
    wins = run.final["greedy"]["win_rate"] if run.final else None
    return {"rate": run.steps / run.seconds, "wins": wins, "points": run.curve["points"]}


def default_run(seed: int) -> dict[str, Any]:
    """Also when it reached the goal. Its own curve is too rough to tell, so the same run is made again."""
    run = whole_run("default", seed)
    steps, seconds = ([point[name] for point in run["points"]] for name in ("steps", "seconds"))
    return run | {"seconds_to_goal": float(np.interp(steps_to_goal(seed), steps, seconds, right=np.inf))}


def steps_to_goal(seed: int) -> float:
    """At the first point of a close curve that reaches it. The run is stopped there, as by Ctrl-C."""
    with tempfile.TemporaryDirectory() as out:
        curve, over = Path(out, "curve.json"), threading.Event()

        def first() -> float:
            points = json.loads(curve.read_bytes())["points"] if curve.exists() else []
            return next((point["steps"] for point in points if point["win_rate"] >= GOAL), np.inf)

        def watch() -> None:
            while not over.wait(0.5):
                if first() < np.inf:
                    return signal.raise_signal(signal.SIGINT)

        threading.Thread(target=watch).start()
        try:
            with suppress(KeyboardInterrupt):
                ce.train(out=out, seed=seed, threads=THREADS, progress=False, evaluation=CLOSE_CURVE)
        finally:
            over.set()
        return first()


def self_play(seed: int, steps: int = 400_000) -> float:
    """The recipe `hard_v1`, whose check-ups take next to none of a full run's time."""
    return whole_run(FIRST_HARD, seed, steps=steps, evaluation={"times": 1, "games": 10, "variations": 1})["rate"]


def evaluation(seed: int, games: int = 20_000) -> float:
    started = time.perf_counter()
    ce.evaluate(FIRST_HARD, "greedy", "online", games, seed)
    return games / (time.perf_counter() - started)


def single_moves(seed: int, games: int = 100) -> float:
    """Every real decision of random games, each on a view that nothing has looked at yet."""
    agent, choose, views = ce.load_agent(FIRST_HARD), random.Random(seed).choice, []
    for number in range(games):
        game = ce.Game("online", seed * games + number)
        while not game.done:
            legal = game.legal_actions()
            views += [game.view()] * (len(legal) > 1)
            game.apply(choose(legal))
    started = time.perf_counter()
    for view in views:
        agent.act(view)
    return len(views) / (time.perf_counter() - started)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts without it
    for line in sys.stdin:
        print(json.dumps(eval(line)), flush=True)
