from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.analysis import review as reviewing
from crazy_eights.cli.analysing import OpponentOption, PolicyOption, ThreadsOption, shown_progress
from crazy_eights.cli.options import ForceFlag, JsonFlag, SeedOption, file_ending_in, whole_option
from crazy_eights.common.files import write_atomic
from crazy_eights.common.outputs import JSON_RESULTS, REVIEW_PAGE, check_output
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.evaluation.summary import show

SECONDS_HELP = (
    f"Stop after this long in any case. By default {reviewing.USUAL_SECONDS} s, or as long as one look at every "
    "decision takes."
)


def review(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A game record, from the terminal or the page.")],
    seat: Annotated[int, whole_option("--seat", help="Whose play to review.", least=0, most=MAX_PLAYERS - 1)] = 0,
    out: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE", parser=file_ending_in(".html", ".json"), help="Also write a .html page or a .json file."
        ),
    ] = None,
    policy: PolicyOption = None,
    opponent: OpponentOption = None,
    precision: Annotated[str, typer.Option(metavar="MARGIN", help="Work until each loss is this close.")] = "1%",
    seconds: Annotated[str | None, typer.Option(metavar="TIME", help=SECONDS_HELP)] = None,
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    """Go through a game from one seat: each decision's loss, the better move and why, and luck against skill."""
    for path in out or ():
        check_output(path, JSON_RESULTS["review"] if path.suffix.lower() == ".json" else REVIEW_PAGE, [file], force)
    work: dict[str, Any] = {"precision": precision, "seconds": seconds, "seed": seed, "threads": threads}
    with shown_progress("Reviewing", in_lines=True) as progress:
        result = reviewing.review(file, seat, policy=policy, opponent=opponent, progress=progress, **work)
    for path in out or ():
        if path.suffix.lower() == ".json":
            result.save(path)
        else:
            from crazy_eights.analysis.page import review_page

            write_atomic(path, review_page(result))
    if as_json:
        print(result.to_json())
    else:
        show(result)
