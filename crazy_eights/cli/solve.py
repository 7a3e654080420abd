import json
import math
import time
import warnings
from pathlib import Path
from typing import Annotated

import typer

from crazy_eights.cli.options import ForceFlag, JsonFlag
from crazy_eights.common.formats import SOLUTION_VERSION
from crazy_eights.common.outputs import EQUILIBRIUM, check_output
from crazy_eights.common.parsing import real_number
from crazy_eights.envs.rules import Rules
from crazy_eights.solving import equilibrium

_RULES = typer.Option("--rules", metavar="RULES", help="Two-player rules that are small enough.")
_EXPLOITABILITY = typer.Option(metavar="NUMBER", help="Stop once a best response gains no more than this.")
_MINUTES = typer.Option(metavar="TIME", help="Stop after this long in any case, such as 90s.")


def solve(
    rules: Annotated[str, _RULES] = "tiny",
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Save it as a file that loads as an agent.")] = None,
    exploitability: Annotated[str, _EXPLOITABILITY] = f"{equilibrium.USUAL_EXPLOITABILITY:f}",
    minutes: Annotated[str, _MINUTES] = str(equilibrium.USUAL_MINUTES),
    as_json: JsonFlag = False,
    force: ForceFlag = False,
) -> None:
    """Find an equilibrium of a small game, such as tiny or small."""
    from crazy_eights.training.display import plain_console

    if out:
        check_output(out, EQUILIBRIUM, force=force)
    chosen, wanted = Rules.load(rules), real_number(exploitability)
    console, started, told = plain_console(stderr=True), time.monotonic(), math.inf

    def show(iterations: int, reached: float) -> None:
        """A line each time that it has halved."""
        nonlocal told
        if reached <= told / 2:
            told = reached
            console.print(
                f"{iterations:>8,} iterations {time.monotonic() - started:5.0f} s  exploitability {reached:.7f}"
            )

    with console.status(f"Solving {chosen.name}"):
        solution = equilibrium.solve(chosen, wanted, minutes, show)
    if solution.exploitability > wanted:
        warnings.warn(f"the time ran out before the exploitability came down to {wanted:g}", stacklevel=1)
    if out:
        solution.save(out)
    if as_json:
        about = {"version": SOLUTION_VERSION, "kind": "solution", "rules": chosen.name, "out": out and str(out)}
        print(json.dumps(about | solution.to_dict() | {"seconds": round(time.monotonic() - started, 2)}))
        return
    print(
        f"{chosen.name} has {solution.information_states:,} information states with a choice. After "
        f"{solution.iterations:,} iterations the first player wins {solution.first_player_win_rate:.3%}, and the "
        f"exploitability is {solution.exploitability:.7f}.\n"
        + (f"It is saved in {out}" if out else "To keep it as an agent, add --out FILE.")
    )
