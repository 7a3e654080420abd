"""How often a policy's value is on the right side of even, in endgames of `classic` that the solver can solve.

python -m results.endgame_value [--agent AGENT]

Each position is one real choice with an empty stock, from another hand that the policy plays against itself.
"""

from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

import crazy_eights as ce
from crazy_eights.agents.search.endgame import ANALYSIS_NODES, OverBudget, Solver, is_endgame
from crazy_eights.evaluation.reports.spreadsheet import interval_columns
from results.analysis import real_choices, seeds_of
from results.study import SEED, Row, measure_all, options, share_of, write_rows

_load_once = cache(ce.load_agent)


def is_on_the_right_side(view: ce.View, value: float) -> bool | None:
    """None for a tie, and for an endgame that is too large."""
    solver = Solver(view, ANALYSIS_NODES)
    with suppress(OverBudget):
        if exact := solver.value(solver.root):
            return bool(exact * value > 0)
    return None


def measure(job: tuple[str, int]) -> Row:
    name, seed = job
    agent: Any = _load_once(name)
    views = (game.view() for game, _ in real_choices("classic", [agent, agent], iter([seed])))
    if not (endgames := [*filter(is_endgame, views)]):
        return {"is_right": None}
    view = endgames[np.random.default_rng(seed).integers(len(endgames))]
    observation, mask = view.observe(agent.layout)
    _, value = agent.assess(agent.layout.rows_of(observation)[None], mask[None])
    return {"is_right": is_on_the_right_side(view, value.item())}


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=1_000)
    parser.add_argument("--agent", default="hard", help="a trained policy")
    given = parser.parse_args(args)
    hands = measure_all(measure, [(given.agent, seed) for seed in islice(seeds_of(0), given.games)], given.workers)
    sides = [hand["is_right"] for hand in hands if hand["is_right"] is not None]
    row = {"hands": given.games, "seed": SEED, "solved": len(sides)}
    write_rows(given.out / "endgame_value.csv", [row | interval_columns({"right": share_of(sum(sides), len(sides))})])


if __name__ == "__main__":
    main()
