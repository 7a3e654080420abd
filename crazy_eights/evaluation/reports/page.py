"""One self-contained HTML page of results and learning curves."""

from collections.abc import Iterable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import CURVE_VERSION, SWEEP_VERSION
from crazy_eights.common.limits import MAX_REPORT_INPUTS
from crazy_eights.evaluation.curves import CURVE_FILE, SWEEP_FILE, Curve, Run, Sweep, best_steps, over_seeds, told_apart
from crazy_eights.evaluation.reports.curve_plots import plot_curves, plot_exploitability, plot_sweep
from crazy_eights.evaluation.reports.html import PHONE, document, picture
from crazy_eights.evaluation.reports.plots import plot_head_to_head, plot_ratings
from crazy_eights.evaluation.results import RESULT_KINDS, AnyResult, Result, Tournament
from crazy_eights.evaluation.stored import read_stored
from crazy_eights.evaluation.summary import Grid, fair_share_note, percent, summarise

Subject = AnyResult | Curve | Sweep

_KINDS = RESULT_KINDS | {"curve": (Curve, CURVE_VERSION), "sweep": (Sweep, SWEEP_VERSION)}
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1b1f24; background: white; max-width: 64rem; margin: auto;
       padding: 1rem 1.25rem 4rem; overflow-wrap: anywhere }
h2 { margin: 2.5rem 0 .25rem; padding-top: 1.25rem; border-top: 1px solid #d8dde3; font-size: 1.25rem }
p { margin: .25rem 0 }
.method { color: #59636e }
.row { display: flex; flex-wrap: wrap; gap: 1rem 3rem; align-items: flex-start; margin: 1rem 0 }
.row > * { max-width: 100%; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { padding: .25rem .7rem; text-align: right; border-bottom: 1px solid #e6eaee }
th { border-color: #8b949e }
tr > :first-child { text-align: left; padding-left: 0; white-space: normal; overflow-wrap: break-word }
img { max-width: 100% }
"""
# Each row becomes a card, with a line for each of its figures.
_PHONE_STYLE = """
.row > *, table, tbody, tr { display: block; width: 100% }
table { white-space: normal }
thead { display: none }
tr { padding: .4rem 0; border-bottom: 1px solid #e6eaee }
td { display: flex; justify-content: space-between; gap: 1rem; padding: 0; border: 0 }
td::before { content: attr(data-heading); flex: 1 0 30%; color: #59636e; text-align: left }
td:first-child { display: block; font-weight: 600 }
td:first-child::before { content: none }
td:empty { display: none }
"""


def report(inputs: Iterable[Subject | PathLike], title: str = "Crazy Eights results") -> str:
    """The page for results, run folders and sweeps, given as objects or paths. Runs share one plot."""
    given: list[Any] = [inputs] if isinstance(inputs, str | Path | Result) else list(inputs)
    if not 1 <= len(given) <= MAX_REPORT_INPUTS:
        raise ValueError(f"a report takes 1 to {MAX_REPORT_INPUTS} inputs, not {len(given):,}")
    subjects: list[Any] = [each if isinstance(each, Result | Curve | Sweep) else _load(each) for each in given]
    sections = [_result(each) for each in subjects if not isinstance(each, Curve | Sweep)]
    if runs := [place for place, each in enumerate(subjects) if isinstance(each, Curve)]:
        sections.append(_curves(told_apart([subjects[run] for run in runs], [given[run] for run in runs])))
    sections += [_sweep(each) for each in subjects if isinstance(each, Sweep)]
    return document(title, f"{_STYLE}@media {PHONE} {{{_PHONE_STYLE}}}", "\n".join(sections))


def _load(source: PathLike) -> Subject:
    path = Path(source).expanduser()
    if path.is_dir():
        if not (found := [path / name for name in (SWEEP_FILE, CURVE_FILE) if (path / name).is_file()]):
            raise ValueError(f"{source} holds no {CURVE_FILE} or {SWEEP_FILE}; name a run, a sweep or a result's file")
        path = found[0]
    return read_stored(path, _KINDS)


def _result(result: AnyResult) -> str:
    summary, figures = summarise(result), ""
    if isinstance(result, Tournament):
        figures = _row(
            picture(partial(plot_head_to_head, result), "Heat map of head-to-head win rates"),
            picture(partial(plot_ratings, result), "Ratings with their intervals"),
        )
    verdict = f"<p><strong>{escape(summary.verdict)}</strong></p>"
    return _section(summary.title, summary.method, verdict, figures, _row(*map(_table, summary.grids)))


def _curves(curves: list[Curve]) -> str:
    rows = [
        [curve.label, curve.opponent, f"{last.steps:,}", f"{last.seconds:,.0f}", _score(curve), f"{last.games:,}"]
        for curve in curves
        for last in curve.points[-1:]
    ]
    return _section(
        "Learning curves",
        "Measured on the deals that training picks its best policy by; bands are 95% intervals.",
        _row(picture(partial(plot_curves, curves), "Win rate over training")),
        *_exploitability({curve.label: [curve] for curve in curves}),
        _row(_table(Grid(["run", "opponent", "decisions", "seconds", "last win rate", "games"], rows))),
    )


def _sweep(sweep: Sweep) -> str:
    opponents = list(dict.fromkeys(opponent for run in sweep.runs for opponent in run.final))
    rows = [
        [
            rules + fair_share_note(runs[0].curve.fair_share),
            learner,
            str(len(runs)),
            best_steps(runs),
            *(_over_seeds(runs, opponent) for opponent in opponents),
        ]
        for rules, learners in sweep.groups().items()
        for learner, runs in learners.items()
    ]
    return _section(
        f"Sweep of {len(sweep.runs)} runs",
        "Thin lines are seeds and bold lines their mean. The table gives the win rates of each run's best policy, "
        "with 95% intervals: over the training seeds where there are several, and over the deals where there is "
        "one.",
        _row(picture(partial(plot_sweep, sweep), "Win rate over training, for each of the rules")),
        *_exploitability(
            {
                f"{learner} on {rules}": [run.curve for run in runs]
                for rules, learners in sweep.groups().items()
                for learner, runs in learners.items()
            }
        ),
        _row(
            _table(
                Grid(["rules", "learner", "seeds", "best at step", *(f"against {each}" for each in opponents)], rows)
            )
        ),
    )


def _exploitability(learners: dict[str, list[Curve]]) -> list[str]:
    measured = {name: curves for name, curves in learners.items() if all(each.has_exploitability for each in curves)}
    return (
        [_row(picture(partial(plot_exploitability, measured), "Exact exploitability over training"))]
        if measured
        else []
    )


def _over_seeds(runs: list[Run], opponent: str) -> str:
    scores = [run.final[opponent] for run in runs if opponent in run.final]
    return percent(over_seeds(scores)) if scores else ""


def _score(curve: Curve) -> str:
    return percent(over_seeds(curve.points[-1:])) + fair_share_note(curve.fair_share)


def _section(title: str, method: str, *parts: str) -> str:
    return "\n".join(
        [f"<section><h2>{escape(title)}</h2>", f'<p class="method">{escape(method)}</p>', *parts, "</section>"]
    )


def _row(*parts: str) -> str:
    return f'<div class="row">{"".join(parts)}</div>'


def _table(grid: Grid) -> str:
    head = "".join(f"<th>{escape(heading)}</th>" for heading in grid.headings)
    rows = "\n".join(f"<tr>{''.join(map(_cell, grid.labels or grid.headings, row))}</tr>" for row in grid.rows)
    return f"<div><table><thead><tr>{head}</tr></thead>\n<tbody>{rows}</tbody></table></div>"


def _cell(heading: str, text: str) -> str:
    return f'<td data-heading="{escape(heading)}">{escape(text)}</td>'
