"""The `crazy-eights` command. A subcommand's module is imported only when it runs, so that `--help` is quick."""

import atexit
import gc
import io
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from crazy_eights.common.garbage import collector_paused
from crazy_eights.common.terminal import SPELL_OUT, on_one_line

# The module that has a function of each name, and its help
COMMANDS = {
    "evaluate": (
        "evaluate",
        "Measure an agent against opponents, on the same deals from every seat (10,000 games by default).",
    ),
    "tournament": (
        "evaluate",
        "Play a round robin, for a head-to-head matrix and ratings (10,000 games a table by default).",
    ),
    "benchmark": ("benchmark", "Score an agent, or several seeds of one method, on a frozen suite of tasks."),
    "loss": ("benchmark", "Score a slow agent, such as a language model, by its loss a decision."),
    "report": ("evaluate", "Make one self-contained HTML page with heat maps, ratings and learning curves."),
    "analyse": (
        "analyse",
        "Give each legal move's chance of winning, and why the best is best. The usual --rules are online.",
    ),
    "review": (
        "review",
        "Go through a game from one seat: each decision's loss, the better move and why, and luck against skill. "
        "Of the page's file of all games: the win rate with the luck taken out.",
    ),
    "train": ("train", "Train a policy, and report its win rate against each baseline."),
    "exploit": (
        "exploit",
        "Train a best response to a frozen agent. Its win rate is a lower bound on how exploitable the agent is.",
    ),
    "solve": ("exploit", "Find an equilibrium of a small game, such as tiny or small."),
    "sweep": ("sweep", "Train a grid of algorithms, rules, settings and seeds, and plot it. Run it again to carry on."),
    "collect": ("train", "Store an agent's real decisions, with their returns and the hidden hands, as arrays."),
    "export": (
        "export",
        "Write a policy as a bot for the browser, with a playable page and an ONNX model, and check it.",
    ),
    "rules": ("rules", "List the presets, or explain any combination of rules in plain words."),
    "compare-rules": (
        "compare_rules",
        "Compare rule sets: each seat's wins, lengths, blocked hands and skill (10,000 games of each by default).",
    ),
    "play": ("play", "Play against any agents in the terminal, or with --web in the browser."),
    "replay": ("play", "Show a recorded game move by move, with every card open."),
}
ALIASES = {"analyze": "analyse"}


class _PlainSwitches:
    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        for option in self.get_params(ctx):
            if isinstance(option, TyperOption) and option.is_flag:
                option.metavar = ""  # Typer's `<bool>` suggests that a switch takes a value
        super().format_help(ctx, formatter)  # type: ignore[misc]


class _Commands(_PlainSwitches, TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        for name in [*COMMANDS, *ALIASES]:
            self.add_command(TyperCommand(name, help=COMMANDS[ALIASES.get(name, name)][1], hidden=name in ALIASES))

    def resolve_command(self, ctx: Any, args: list[str]) -> tuple[Any, Any, list[str]]:
        name, _, rest = super().resolve_command(ctx, args)
        return name, name and load_command(name), rest


def load_command(name: str) -> Any:
    module, summary = COMMANDS[own_name := ALIASES.get(name, name)]
    with collector_paused():
        function = getattr(import_module(f"{__package__}.{module}"), own_name.replace("-", "_"))
    alone = typer.Typer(add_completion=False)
    alone.command(name, cls=_Command, help=summary)(function)
    return typer.main.get_command(alone)


app = typer.Typer(
    cls=_Commands,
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
        from importlib import metadata

        print(f"crazy-eights {metadata.version('crazy-eights')}")
        raise typer.Exit


class _Command(_PlainSwitches, TyperCommand):
    """Refuses an option of one value that is given twice, where Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given: list[Any] = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if given.count(option) > 1 and not (option.multiple or option.is_flag):
                ctx.fail(f"{option.opts[0]} takes one value, but is given more than once. {option.help or ''}")
        return super().parse_args(ctx, args)


def _fail(message: str, status: int = 1) -> NoReturn:
    print("error:", on_one_line(message), file=sys.stderr)
    sys.exit(status)


def _warn(message: Warning | str, *_: object, **__: object) -> None:
    print("warning:", on_one_line(message), file=sys.stderr)


def main(args: Sequence[str] | None = None) -> None:
    """Run a command. Bad input ends it with one line on stderr and a non-zero status."""
    if args is None:
        args = sys.argv[1:]
        atexit.register(gc.freeze)  # Python's last search for garbage would take a tenth of a short command
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=SPELL_OUT)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _warn
            status = app(
                ["--help"] if list(args) in ([], ["help"]) else args, prog_name="crazy-eights", standalone_mode=False
            )
    except typer.TyperException as error:
        _fail(error.format_message(), error.exit_code)
    except ValueError as error:
        from pydantic import ValidationError

        from crazy_eights.common.parsing import one_line

        _fail(one_line(error) if isinstance(error, ValidationError) else str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError as error:
        _fail(f"out of memory. {error}")
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except (Exception, SystemExit) as error:
        from crazy_eights.agents.user_code import came_from_user, what_happened

        if not came_from_user(error):
            raise
        _fail(f"your code raised {what_happened(error)}")
    if status:
        sys.exit(status)
