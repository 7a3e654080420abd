"""Options that several commands share, with numbers read as people type them."""

import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.spec import read_agents
from crazy_eights.common.limits import MAX_GAMES, MAX_SEED, MAX_STEPS, MAX_THREADS, MAX_WORKERS
from crazy_eights.common.parsing import whole_number
from crazy_eights.envs.cards import MAX_PLAYERS
from crazy_eights.envs.rules import Rules


def parser(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """Typer would drop the message of a ValueError."""

    def parse(text: str) -> Any:
        try:
            return read(text)
        except ValueError as error:
            raise typer.BadParameter(str(error)) from None

    return parse


def whole_option(*flags: str, help: str, least: int = 1, most: int = MAX_STEPS) -> Any:
    """An option that takes `1000000`, `1_000_000`, `1e6` or `1M`: `Annotated[int, whole_option(...)]`."""

    def read(text: str) -> int:
        if not least <= (number := whole_number(text)) <= most:
            raise ValueError(f"should be from {least:,} to {most:,}, not {text}")
        return number

    return typer.Option(*flags, help=help, metavar="N", parser=parser(read))


def file_ending_in(*endings: str) -> Callable[[str], Path]:
    def parse(text: str) -> Path:
        if Path(text).suffix.lower() not in endings:
            raise typer.BadParameter(f"should be a file that ends in {', '.join(endings)}, not {text}")
        return Path(text)

    return parse


def refuse_flags(flags: Mapping[str, object], reason: str) -> None:
    """Raise an error if any of them was given."""
    for flag, value in flags.items():
        if value is not None:
            raise ValueError(f"{flag} does not go with {reason}")


_RULES = typer.Option("--rules", metavar="RULES", help="Presets joined by +, or a YAML file.")
_SEED = whole_option("--seed", help="The same seed gives the same result.", least=0, most=MAX_SEED)
_GAMES = whole_option("--games", help="How many games to play, such as 1e5.", most=MAX_GAMES)

# The Optional forms are for a command that must tell "not given" from a default.
OptionalRules = Annotated[str | None, _RULES]
SeedOption = Annotated[int, _SEED]
OptionalSeed = Annotated[int | None, _SEED]
GamesOption = Annotated[int, _GAMES]
OptionalGames = Annotated[int | None, _GAMES]
StepsOption = Annotated[int | None, whole_option("--steps", help="The learner's decisions, such as 1e6.")]
PlayersOption = Annotated[int | None, whole_option("--players", help="Seats at the table.", least=2, most=MAX_PLAYERS)]
ThreadsOption = Annotated[
    int | None,
    whole_option(
        "--threads", help="CPU threads; by default torch's choice in training, else every core.", most=MAX_THREADS
    ),
]
WorkersOption = Annotated[int, whole_option("--workers", help="Local processes to use.", most=MAX_WORKERS)]
RayOption = Annotated[str | None, typer.Option("--ray", metavar="ADDRESS", help="Use this Ray cluster instead.")]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")]
ForceFlag = Annotated[bool, typer.Option("--force", help="Write even over an input, or a file of another kind.")]
# Text, because `--target none` (one hand) differs from no flag (whatever the rules say).
TargetOption = Annotated[
    str | None, typer.Option("--target", metavar="N|none", help="Play to this score, or none for one hand.")
]


def rule_overrides(players: int | None = None, target: str | None = None) -> dict[str, Any]:
    """The flags that were given, as overrides for `Rules.load`."""
    return {name: value for name, value in (("players", players), ("target", target)) if value is not None}


def agents_in(words: list[str]) -> list[str]:
    """Agents may be separated by spaces, commas or both. A path keeps its commas."""
    return [agent for word in words for agent in read_agents(word)]


def warn_of_idle_options(*variations: Rules) -> None:
    for rules in variations:
        for option, reason in rules.idle_options.items():
            warnings.warn(f"{option} changes nothing in {rules.name}, since {reason}", stacklevel=2)
