"""The speed of this checkout as a ratio to a released commit's, at the work of `speed` and `learning`.

    python -m benchmarks.release [COMMIT] [--rounds 12] [--only WORDS]

Each side runs in a process of its own, and they take turns. It needs git, and an idle machine.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.speed import machine, per_second, table
from benchmarks.timing import FEWEST_ROUNDS, summary
from benchmarks.trees import CHECKOUT, LATEST_RELEASE, by_turns, side, tree_of

# Runs in either tree, and so uses only what both have. It answers each line with the rate of that work.
SIDE = """
import sys, tempfile
import crazy_eights as ce
from benchmarks import learning, timing, workloads

def kept(make, *arguments, **options):
    work = make(*arguments, **options)
    return lambda: timing.rate(work, 0.3)

def one_update():
    recipe = learning.load_recipe("default")
    network = learning.make_network(recipe)
    agents = {"greedy": ce.load_agent("greedy")}
    return learning.one_update(learning.make_learner(recipe, network, agents, None, seed=0), threads=2)

def self_play():
    recipe = learning.load_recipe("hard_v1")
    network = learning.make_network(recipe)
    network.load_weights(ce.load_agent("hard_v1").policy.weights)
    agents = {name: ce.load_agent(name) for name in recipe.agent_names}
    return learning.one_update(learning.make_learner(recipe, network, agents, None, seed=0), threads=2)

def whole_run(algo, steps):
    with tempfile.TemporaryDirectory() as out:
        run = ce.train(algo=algo, steps=steps, out=out, progress=False, threads=2, evaluation={"final_opponents": None})
    return run.steps / run.seconds

for line in sys.stdin:
    if line.startswith("="):
        measure = eval(line[1:])
    print(measure(), flush=True)
"""
WORKS = {
    "vectorized steps, 1,024 tables": "kept(workloads.vector_steps)",
    "the same, 16,384 tables on two threads": "kept(workloads.vector_steps, tables=16_384, threads=2)",
    "the same, 100,000 tables, far outside the cache": "kept(workloads.vector_steps, tables=100_000)",
    "playout actions": "kept(workloads.playouts)",
    "AEC steps": "kept(workloads.aec_steps)",
    "Gymnasium decisions, one table": "kept(workloads.learner_decisions, 1)",
    "Gymnasium decisions, 1,024 tables": "kept(workloads.learner_decisions, 1024)",
    "starts of a process": "lambda: 1 / workloads.seconds_to_first_step()",
    "decisions in `benchmarks.learning`": "kept(one_update)",
    "decisions of self-play, with the recipe and the weights of `hard_v1`": "kept(self_play)",
    "decisions in a whole PPO run": "lambda: whole_run('ppo', 200_000)",
    "decisions in a whole DQN run": "lambda: whole_run('dqn', 100_000)",
}


def compare(ours: Path, theirs: Path, works: dict[str, str], rounds: int) -> str:
    rows = []
    for name, work in works.items():
        # Code that was compiled in this very process can run a tenth slower or faster than the same from the cache.
        for tree in (ours, theirs):
            with side(tree, "-c", SIDE) as fill_cache:
                fill_cache(f"={work}")
        with side(ours, "-c", SIDE) as now, side(theirs, "-c", SIDE) as then:
            now(f"={work}"), then(f"={work}")  # warms up
            turns = by_turns(now, then, [""] * rounds)
        new, old = np.transpose(turns)
        medians = [per_second(rate) if rate >= 1e3 else f"{rate:.2f}" for rate in np.median(turns, axis=0)]
        rows.append([name, *medians, summary(new / old, "{:.2f}x".format)])
    return table(["a second", "now", "released", "ratio"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commit", nargs="?", default=LATEST_RELEASE)
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--only", default="", metavar="WORDS", help="the work whose name has these in it")
    given = parser.parse_args()
    if given.rounds < FEWEST_ROUNDS:
        parser.error(f"an interval needs at least {FEWEST_ROUNDS} rounds")
    if not (works := {name: work for name, work in WORKS.items() if given.only in name}):
        parser.error(f"no work has {given.only!r} in its name")
    with tree_of(given.commit) as released:
        print(
            f"{machine()}. Medians of {given.rounds} rounds against {given.commit}, with 95% intervals.\n", flush=True
        )
        print(compare(CHECKOUT, released, works, given.rounds))


if __name__ == "__main__":
    main()
