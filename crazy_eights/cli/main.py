"""The `crazy-eights` command. A subcommand that needs torch or a template imports it only when it runs."""

import io
import sys
import warnings
from collections.abc import Sequence
from importlib import metadata
from typing import Annotated, Any, NoReturn

import typer
from pydantic import ValidationError
from typer.core import TyperCommand, TyperOption

from crazy_eights.agents.user_code import came_from_user, what_happened
from crazy_eights.cli.analyse import analyse, review
from crazy_eights.cli.compare_rules import compare_rules
from crazy_eights.cli.evaluate import evaluate, report, tournament
from crazy_eights.cli.exploit import exploit, solve
from crazy_eights.cli.export import export
from crazy_eights.cli.play import play, replay
from crazy_eights.cli.rules import rules
from crazy_eights.cli.sweep import sweep
from crazy_eights.cli.train import collect, train
from crazy_eights.common.parsing import one_line
from crazy_eights.common.terminal import SPELL_OUT, on_one_line

app = typer.Typer(
    help="Crazy Eights for reinforcement learning: train agents, benchmark strategies, export a web bot.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "token_normalize_func": lambda name: name.lower().replace("_", "-"),
    },
)


@app.callback(invoke_without_command=True)
def _version(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    if version:
        print(f"crazy-eights {metadata.version('crazy-eights')}")
        raise typer.Exit


class _Command(TyperCommand):
    """Refuses an option of one value that is given twice, where Typer would keep the last."""

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for option in self.get_params(ctx):
            if isinstance(option, TyperOption) and option.is_flag:
                option.metavar = ""  # Typer's `<bool>` suggests that a switch takes a value
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or option.is_flag):
                ctx.fail(f"{option.opts[0]} takes one value, but is given more than once. {option.help or ''}")
        return super().parse_args(ctx, args)


for command in (
    *(evaluate, tournament, report, analyse, review),
    *(train, exploit, solve, sweep, collect),
    *(export, rules, compare_rules, play, replay),
):
    app.command(cls=_Command)(command)
app.command("analyze", cls=_Command, hidden=True)(analyse)


def _fail(message: str, status: int = 1) -> NoReturn:
    print("error:", on_one_line(message), file=sys.stderr)
    sys.exit(status)


def _warn(message: Warning | str, *_: object, **__: object) -> None:
    print("warning:", on_one_line(message), file=sys.stderr)


def main(args: Sequence[str] | None = None) -> None:
    """Run a command. Bad input ends it with one line on stderr and a non-zero status."""
    args = sys.argv[1:] if args is None else args
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELL_OUT)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _warn
            status = app(args or ["--help"], prog_name="crazy-eights", standalone_mode=False)
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except ValidationError as error:
        _fail(one_line(error))
    except ValueError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError as error:
        _fail(f"out of memory. {error}")
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except (Exception, SystemExit) as error:
        if not came_from_user(error):
            raise
        _fail(f"your code raised {what_happened(error)}")
    if status:
        sys.exit(status)
