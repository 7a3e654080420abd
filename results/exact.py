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
from crazy_eights.evaluation.statistics import mean_of
from results.study import SEED, Row, measure_all, options, read_rows, write_rows

AGENTS = ("uniform", "random", "greedy", "expert")
EXAMPLE = f"{Path(__file__).parents[1] / 'examples' / 'own_algorithm.py'}:MagneticMirrorDescent"
LEARNERS = {"PPO": "ppo", "DQN": "dqn", "Magnetic mirror descent": EXAMPLE}
MEASURES = ("exploitability", "likeliest_exploitability")
TICKS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3)


def trained(*recipe: str, **settings: Any) -> ce.Run:
    with tempfile.TemporaryDirectory() as out:
        return ce.train(*recipe, out=out, threads=1, device="cpu", progress=False, **settings)


def of_an_agent(case: tuple[str, str, int, int]) -> Row:
    """The learnt bound is what `crazy-eights exploit AGENT --rules DECK --steps STEPS --games GAMES` finds."""
    deck, agent, steps, games = case
    evaluation = {"opponent": agent, "final_opponents": [agent], "final_games": games}
    match = trained("exploit", rules=deck, opponents=agent, steps=steps, seed=SEED, evaluation=evaluation).final[agent]
    ends = {"bound": "win_rate", "bound_low": "ci_low", "bound_high": "ci_high"}
    row = {"deck": deck, "agent": agent, "exploitability": ce.best_response(agent, deck).exploitability}
    return row | {name: match[key] - 0.5 for name, key in ends.items()} | {"steps": steps, "seed": SEED, "games": games}


def of_a_learner(case: tuple[str, str, int, int]) -> Row:
    deck, learner, seed, steps = case
    evaluation = {"exploitability": True, "times": 8, "games": 10, "final_opponents": None}
    run = trained(algo=LEARNERS[learner], rules=deck, opponents="self", steps=steps, seed=seed, evaluation=evaluation)
    return {"deck": deck, "learner": learner, "seed": seed, "curve": run.curve}


def tables(agents: list[Row], points: list[Row]) -> list[str]:
    """As `docs/solving.md` has them."""
    fixed = ["| Deck | Agent | Exact | Learnt bound | Share found |", "|---|---|--:|---|--:|"]
    for row in agents:
        exact, bound, low, high = (100 * float(row[name]) for name in (MEASURES[0], "bound", "bound_low", "bound_high"))
        cells = f"{exact:.2f} | {bound:.2f} ({low:.2f} to {high:.2f}) | {bound / exact:.0%}"
        fixed.append(f"| `{row['deck']}` | `{row['agent']}` | {cells} |")

    learnt = ["| Deck | Learner | At the start | At the end | Its likeliest moves alone |", "|---|---|---|---|---|"]
    for deck, learner in dict.fromkeys((row["deck"], row["learner"]) for row in points):
        own = [row for row in points if (row["deck"], row["learner"]) == (deck, learner)]
        firsts, lasts = (list({row["seed"]: row for row in order}.values()) for order in (own[::-1], own))
        columns = zip((firsts, lasts, lasts), (MEASURES[0], *MEASURES), strict=True)
        means = [mean_of([100 * float(row[name]) for row in rows]) for rows, name in columns]
        cells = " | ".join(f"{each.value:.2f} ({each.ci_low:.2f} to {each.ci_high:.2f})" for each in means)
        learnt.append(f"| `{deck}` | {learner} | {cells} |")
    return ["\n".join(fixed), "\n".join(learnt)]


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
    figure.savefig(path, dpi=100, metadata={"Software": None})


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
    files = given.out / "exact_agents.csv", given.out / "exact_learners.csv"
    for file, rows in zip(files, (agents, points), strict=True):
        write_rows(file, rows)
    plot(given.out / "exact.png", agents, runs)
    print("\n\n".join(tables(*map(read_rows, files))))


if __name__ == "__main__":
    main()
