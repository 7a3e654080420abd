"""Exact exploitability on the small decks: of fixed agents, of learners in self-play, and beside `exploit`'s bound.

python -m results.exact --workers 2
"""

import tempfile
from pathlib import Path
from typing import Any

import crazy_eights as ce
from crazy_eights.common.parsing import whole_number
from crazy_eights.envs.rules.presets import SOLVABLE_PRESETS
from crazy_eights.evaluation.curves import Curve
from crazy_eights.evaluation.reports.curve_plots import draw_curves
from crazy_eights.evaluation.reports.plots import new_figure
from results.study import FOLDER, SEED, Row, measure_all, options, write_figure, write_rows

AGENTS = ("uniform", "random", "greedy", "expert")
EXAMPLE = f"{Path(__file__).parents[1] / 'examples' / 'own_algorithm.py'}:MagneticMirrorDescent"
LEARNERS = {"PPO": "ppo", "DQN": "dqn", "Magnetic mirror descent": EXAMPLE}
MEASURES = ("exploitability", "likeliest_exploitability")
TICKS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)


def trained(**settings: Any) -> ce.Run:
    with tempfile.TemporaryDirectory() as out:
        return ce.train(FOLDER / "suits.yaml", out=out, threads=1, device="cpu", progress=False, **settings)


def of_an_agent(case: tuple[str, str, int, int]) -> Row:
    """The learnt bound is what `crazy-eights exploit` finds with this recipe, deck, steps and games."""
    deck, agent, steps, games = case
    evaluation = {"opponent": agent, "final_opponents": [agent], "final_games": games}
    match = trained(rules=deck, opponents=agent, steps=steps, seed=SEED, evaluation=evaluation).final[agent]
    ends = {"bound": "win_rate", "bound_low": "ci_low", "bound_high": "ci_high"}
    row = {"deck": deck, "agent": agent, "exploitability": ce.best_response(agent, deck).exploitability}
    return row | {name: match[key] - 0.5 for name, key in ends.items()} | {"steps": steps, "seed": SEED, "games": games}


def of_a_learner(case: tuple[str, str, int, int]) -> Row:
    deck, learner, seed, steps = case
    evaluation = {"exploitability": True, "times": 8, "games": 10, "final_opponents": None}
    run = trained(algo=LEARNERS[learner], rules=deck, opponents="self", steps=steps, seed=seed, evaluation=evaluation)
    return {"deck": deck, "learner": learner, "seed": seed, "curve": run.curve}


def plot(path: Path, agents: list[Row], runs: list[Row]) -> None:
    figure, lines = new_figure(9, 5.5), {}
    for axes, deck in zip(figure.subplots(1, 2, sharey=True), SOLVABLE_PRESETS, strict=True):
        for place, learner in enumerate(LEARNERS):
            curves = [Curve(**run["curve"]) for run in runs if (run["deck"], run["learner"]) == (deck, learner)]
            lines[learner] = draw_curves(axes, curves, "steps", place, MEASURES[0])
        levels: dict[float, list[str]] = {}
        for row in (row for row in agents if row["deck"] == deck):
            levels.setdefault(round(row["exploitability"], 4), []).append(row["agent"])
        for level, names in levels.items():
            axes.axhline(level, color="grey", linewidth=0.8, linestyle=":")
            side = "top" if level == min(levels) else "bottom"  # the lowest two can be close
            axes.annotate(", ".join(names), (1, level), xycoords=axes.get_yaxis_transform(), ha="right", va=side)
        axes.set(title=deck, xlabel="decisions of self-play", yscale="log", ylim=(TICKS[0], TICKS[-1]))
        axes.set_yticks(TICKS, [f"{100 * tick:g}%" for tick in TICKS])
    figure.supylabel("exploitability, on a log scale", fontsize="medium")
    figure.legend(lines.values(), lines, loc="outside upper center", ncols=3, frameon=False)
    write_figure(path, figure)


def main(args: list[str] | None = None) -> None:
    parser = options(__doc__, games=1_000_000)
    parser.add_argument("--steps", type=whole_number, default=2_000_000, help="for each run (%(default)s)")
    parser.add_argument("--seeds", type=whole_number, default=5)
    given = parser.parse_args(args)

    cases = [(deck, agent, given.steps, given.games) for deck in SOLVABLE_PRESETS for agent in AGENTS]
    agents = measure_all(of_an_agent, cases, given.workers)
    plans = [
        (deck, name, seed, given.steps) for deck in SOLVABLE_PRESETS for name in LEARNERS for seed in range(given.seeds)
    ]
    runs = measure_all(of_a_learner, plans, given.workers)
    points = [
        {name: run[name] for name in ("deck", "learner", "seed")} | {name: point[name] for name in ("steps", *MEASURES)}
        for run in runs
        for point in run["curve"]["points"]
    ]
    write_rows(given.out / "exact_agents.csv", agents)
    write_rows(given.out / "exact_learners.csv", points)
    plot(given.out / "exact.png", agents, runs)


if __name__ == "__main__":
    main()
