"""`evaluate`, `tournament` and `report`: measure agents, and show the results."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.spec import files_of
from crazy_eights.cli.options import (
    ForceFlag,
    JsonFlag,
    OptionalGames,
    OptionalRules,
    PlayersOption,
    RayOption,
    SeedOption,
    TargetOption,
    ThreadsOption,
    WorkersOption,
    agents_in,
    file_ending_in,
    parser,
    rule_overrides,
)
from crazy_eights.common.files import replacing, write_atomic
from crazy_eights.common.outputs import (
    CSV_RESULTS,
    DEALS,
    JSON_RESULTS,
    PLOT_SUBJECTS,
    PLOTS,
    REPORT_PAGE,
    check_output,
)
from crazy_eights.common.terminal import plain_console, progress_bar
from crazy_eights.evaluation import match
from crazy_eights.evaluation import tournament as round_robin
from crazy_eights.evaluation.reports.benchmark_plots import plot_profiles
from crazy_eights.evaluation.reports.rule_plots import plot_rule_sets
from crazy_eights.evaluation.reports.spreadsheet import deal_rows, to_csv, to_rows
from crazy_eights.evaluation.results import AnyResult
from crazy_eights.evaluation.summary import show
from crazy_eights.evaluation.trial import Progress, read_precision

_PRECISION = parser(read_precision)
PrecisionOption = Annotated[
    float | None,
    typer.Option(metavar="MARGIN", parser=_PRECISION, help="Play until the interval is this close, such as 0.5%."),
]
SampleOption = Annotated[bool, typer.Option("--sample", help="Trained policies draw their moves.")]
CsvOption = Annotated[bool, typer.Option("--csv", help="Print CSV instead of tables.")]
_OUT = file_ending_in(".json", ".csv", ".html")
OutOption = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE", parser=_OUT, help="Also write a .json, .csv or .html file. May be repeated."),
]
PICTURES = (".png", ".svg")
OutOrPlotOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE",
        parser=file_ending_in(".json", ".csv", ".html", *PICTURES),
        help="Also write a .json, .csv or .html file, or the plot as .png or .svg. May be repeated.",
    ),
]
AGENT_HELP = "A built-in name, a run folder, a policy file, module:Class or file.py:Class."


def evaluate(
    agent: Annotated[str, typer.Argument(metavar="AGENT", help=AGENT_HELP)],
    opponents: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[OPPONENT]...", help="One for all opposing seats (greedy by default), or one for each."
        ),
    ] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    precision: PrecisionOption = None,
    seed: SeedOption = 0,
    compare: Annotated[
        str | None, typer.Option(metavar="RIVAL", help="Also play this agent in its place, for a paired difference.")
    ] = None,
    partner: Annotated[
        str | None, typer.Option(metavar="PARTNER", help="With teams, who plays with AGENT; by default, itself.")
    ] = None,
    sample: SampleOption = False,
    threads: ThreadsOption = None,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: OutOption = None,
    luck_adjusted: Annotated[
        bool, typer.Option("--luck-adjusted", help="Take the luck of the cards out, at milliseconds a hand.")
    ] = False,
    per_deal: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write each deal's result and length as CSV.")
    ] = None,
    force: ForceFlag = False,
) -> None:
    others = agents_in(opponents or ["greedy"])
    agents = [each for each in (agent, compare, *others, partner) if each is not None]
    check_outputs("match" if compare is None else "comparison", agents, as_json, as_csv, out, force)
    if per_deal:
        check_output(per_deal, DEALS, files_of(*agents), force)
        if per_deal.expanduser().resolve() in [path.expanduser().resolve() for path in out or ()]:
            raise ValueError(f"--out and --per-deal both name {per_deal}; give each a file of its own")
    table = match.table_for(len(others), rules, agents) if players is None else {}
    chosen = choose_rules(rules, agents, "classic", **table | rule_overrides(players, target))
    measure = partial(match.evaluate, agent) if compare is None else partial(match.compare, agent, compare)
    measure = partial(measure, partner=partner, luck_adjusted=luck_adjusted, per_deal=per_deal is not None)
    with games_progress() as progress:
        result = measure(
            others,
            chosen,
            games,
            seed,
            precision=precision,
            sample=sample,
            threads=threads,
            workers=workers,
            ray=ray,
            progress=progress,
        )
    if per_deal:
        write_atomic(per_deal, to_csv(deal_rows(result)))
    deliver(result, as_json, as_csv, out)


def tournament(
    agents: Annotated[list[str], typer.Argument(metavar="AGENT...", help=f"Two or more. {AGENT_HELP}")],
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    games: OptionalGames = None,
    precision: PrecisionOption = None,
    seed: SeedOption = 0,
    mixed: Annotated[bool, typer.Option("--mixed", help="Seat a different agent in every seat.")] = False,
    sample: SampleOption = False,
    threads: ThreadsOption = None,
    workers: WorkersOption = 1,
    ray: RayOption = None,
    as_json: JsonFlag = False,
    as_csv: CsvOption = False,
    out: OutOption = None,
    force: ForceFlag = False,
) -> None:
    agents = agents_in(agents)
    check_outputs("tournament", agents, as_json, as_csv, out, force)
    chosen = choose_rules(rules, agents, "classic", **rule_overrides(players, target))
    with games_progress() as progress:
        play = partial(round_robin.tournament, mixed=mixed, precision=precision, sample=sample)
        result = play(agents, chosen, games, seed, threads=threads, workers=workers, ray=ray, progress=progress)
    deliver(result, as_json, as_csv, out)


def report(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="Results saved as JSON, run folders and sweep folders.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The page to write.")] = Path("report.html"),
    title: Annotated[str, typer.Option(help="The page's heading.")] = "Crazy Eights results",
    force: ForceFlag = False,
) -> None:
    from crazy_eights.evaluation.reports import page as pages

    if out.suffix.lower() not in (".html", ".htm"):
        raise ValueError(f"--out should be a file that ends in .html, not {out}")
    check_output(out, REPORT_PAGE, inputs, force)
    write_atomic(out, pages.report(inputs, title))
    print(f"Wrote {out}")


@contextmanager
def games_progress(unit: str = "games") -> Iterator[Progress]:
    """A bar of games played. Whatever agents print stays out of the result."""
    with progress_bar(plain_console(stderr=True)) as update, redirect_stdout(sys.stderr):
        yield lambda played, planned: update(played, planned, f"{played:,} {unit}")


def check_outputs(
    kind: str, agents: list[str], as_json: bool, as_csv: bool, out: list[Path] | None, force: bool
) -> None:
    if as_json and as_csv:
        raise ValueError("choose --json or --csv; --out writes further files")
    formats = {".json": JSON_RESULTS[kind], ".csv": CSV_RESULTS[kind], ".html": REPORT_PAGE}
    for path in out or ():
        check_output(path, formats.get(path.suffix.lower()) or PLOTS[kind], files_of(*agents), force)


def deliver(result: AnyResult, as_json: bool, as_csv: bool, out: list[Path] | None) -> None:
    if as_json:
        print(result.to_json())
    elif as_csv:
        print(to_csv(to_rows(result)), end="")
    else:
        show(result)
    for path in out or ():
        if path.suffix.lower() == ".json":
            result.save(path)
        elif path.suffix.lower() == ".csv":
            write_atomic(path, to_csv(to_rows(result)))
        elif path.suffix.lower() in PICTURES:
            plot: Any = plot_profiles if result.kind == "benchmark" else plot_rule_sets
            with replacing(path) as file:
                title = {"Title": f"Crazy Eights {PLOT_SUBJECTS[result.kind]}"}
                plot(result).savefig(file, format=path.suffix[1:].lower(), metadata=title)
        else:
            from crazy_eights.evaluation.reports import page as pages

            write_atomic(path, pages.report([result]))
