"""`analyse`: the value of each move in a position."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.default_rules import trained_rules
from crazy_eights.agents.spec import read_agents
from crazy_eights.analysis import values
from crazy_eights.analysis.study import Progress
from crazy_eights.cli.options import (
    JsonFlag,
    OptionalRules,
    PlayersOption,
    SeedOption,
    TargetOption,
    ThreadsOption,
    refuse_flags,
    rule_overrides,
    whole_option,
)
from crazy_eights.common.files import parse_json, read_text
from crazy_eights.common.limits import MAX_RECORD_BYTES, MAX_RECORD_MOVES
from crazy_eights.common.parsing import prefixed
from crazy_eights.common.terminal import plain_console, progress_bar
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.fields import code_of, read_cards, read_numbers
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import for_a_table_of
from crazy_eights.envs.views.position import position
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.summary import show

USUAL_RULES = "online"
SECONDS_HELP = "Stop after this long in any case."

PolicyOption = Annotated[
    str | None,
    typer.Option(metavar="AGENT", help="Who plays on: hard, or expert with a partial deck."),
]
OpponentOption = Annotated[
    str | None,
    typer.Option(
        "--opponent", "--against", metavar="AGENTS", help="Who holds the other seats, if known: one, or one for each."
    ),
]
PartnerOption = Annotated[str | None, typer.Option(metavar="AGENT", help="With teams, who the partner is, if known.")]


def _fact(metavar: str, help: str, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, rich_help_panel="A position")


def analyse(
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A view or a game record (JSON), in place of a position.")
    ] = None,
    number: Annotated[
        int | None, typer.Argument(metavar="MOVE", help="The same as --move.", min=1, show_default=False)
    ] = None,
    move: Annotated[
        int | None,
        whole_option("--move", help="In a record: the position before this move, from 1.", most=MAX_RECORD_MOVES),
    ] = None,
    hand: Annotated[str | None, _fact("CARDS", 'Your cards, such as "7H 8S KD".')] = None,
    top: Annotated[str | None, _fact("CARD", "The top card.")] = None,
    sizes: Annotated[str | None, _fact("N,N", "Every hand's size in the order of play, yours first.")] = None,
    suit: Annotated[str | None, _fact("NAME", "The suit that was named, on a wild card.")] = None,
    penalty: Annotated[str | None, _fact("N", "Cards that are pending.")] = None,
    scores: Annotated[str | None, _fact("N,N", "The totals, yours first. They need a --target.")] = None,
    stock: Annotated[
        int | None, whole_option("--stock", "--stock-size", help="Cards in the stock.", least=0, most=MAX_CARDS)
    ] = None,
    gone: Annotated[str | None, _fact("CARDS", "Discards under the top card that are known.")] = None,
    lacks: Annotated[list[str] | None, _fact("SEAT:SUITS", "Suits that a seat lacks, such as 1:H. You are 0.")] = None,
    drawn: Annotated[str | None, _fact("CARD", "The card of your hand that you have just drawn.")] = None,
    draws: Annotated[str | None, _fact("N", "How many cards you have drawn in this turn.")] = None,
    so_far: Annotated[
        str | None, _fact("CARDS", "Your set so far, in order. Its last card is the top.", "--set")
    ] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    policy: PolicyOption = None,
    opponent: OpponentOption = None,
    partner: PartnerOption = None,
    precision: Annotated[str, typer.Option(metavar="MARGIN", help="Work until every chance is this close.")] = "1%",
    seconds: Annotated[str, typer.Option(metavar="TIME", help=SECONDS_HELP)] = str(values.USUAL_SECONDS),
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    in_a_set: dict[str, Any] = {}
    if so_far is not None:
        refuse_flags({"--set": file and so_far}, "a file, which decides it")
        top, earlier = _set_so_far(so_far, top)
        in_a_set = {"decision": "set", "earlier_in_set": earlier}
    needed = {"--hand": hand, "--top": top, "--sizes": sizes}
    facts: dict[str, Any] = {"suit": suit, "penalty": penalty, "scores": scores, "gone": gone, "drawn": drawn}
    facts |= {"lacks": " ".join(lacks) if lacks else None, "stock_size": stock, "draws": draws}
    if number is not None:
        refuse_flags({"--move": move}, "a move number after the file")
    if file:
        others = {"--rules": rules, "--players": players, "--target": target, "--stock": facts.pop("stock_size")}
        refuse_flags(needed | others | {f"--{name}": fact for name, fact in facts.items()}, "a file, which decides it")
        view = _view_in(file, move or number)
    elif hand is None or top is None or sizes is None:
        missing = " and ".join(flag for flag, value in needed.items() if value is None)
        raise ValueError(f'give a view or a record, or else {missing}, as in --hand "7H 8S KD" --top 7S --sizes 3,2')
    else:
        refuse_flags({"--move": move}, "a position: it needs a record")
        seats = players or len(read_numbers(sizes))
        agents = [*read_agents(policy or ""), *read_agents(opponent or ""), *read_agents(partner or "")]
        source = rules or trained_rules(agents, USUAL_RULES, **rule_overrides(seats, target)) or USUAL_RULES
        chosen = for_a_table_of(seats, source)
        given = {name: fact for name, fact in facts.items() if fact is not None}
        view = position(Rules.load(chosen, **rule_overrides(players, target)), hand, top, sizes, **given, **in_a_set)

    work: dict[str, Any] = {"precision": precision, "seconds": seconds, "seed": seed, "threads": threads}
    with progress_shown("Playing out") as progress:
        analysis = values.analyse(view, policy=policy, opponent=opponent, partner=partner, progress=progress, **work)
    if as_json:
        print(analysis.to_json())
    else:
        show(analysis)


def _set_so_far(text: str, top: str | None) -> tuple[str, list[str]]:
    """The top card, and the set's cards under it."""
    with prefixed("--set: "):
        if not (cards := list(read_cards(text))):
            raise ValueError('give the cards that you have played in this turn, such as "7H 7C"')
        if top is not None and code_of(top) != cards[-1]:
            raise ValueError(f"its last card, {cards[-1]}, is the top card, but --top is {code_of(top)}")
    return cards[-1], cards[:-1]


def _view_in(file: Path, move: int | None) -> View:
    text = read_text(file, MAX_RECORD_BYTES)
    with prefixed(f"{file}: "):
        data = parse_json(text)
        if isinstance(data, dict) and data.get("kind") == "analysis":
            data = data.get("view")
        elif isinstance(data, dict) and "moves" in data:
            return _view_before(Record.from_json(text), move)
        if not isinstance(data, dict) or "kind" in data:
            raise ValueError("this is neither a view nor a game record")
        refuse_flags({"--move": move}, "a view: it needs a record")
        return View.from_json(data)


def _view_before(record: Record, move: int | None) -> View:
    """By default, where an unfinished record stops."""
    final, moves = record.replay(), len(record.moves)
    if (move := move or moves + 1) > moves + (not final.done):
        raise ValueError(
            f"the record ends after move {moves}; choose one with --move, as `crazy-eights replay` numbers them"
        )
    return next(islice(record.positions(), move - 1, None)).view()


@contextmanager
def progress_shown(task: str, in_lines: bool = False) -> Iterator[Progress]:
    """A bar on a terminal, and elsewhere perhaps a line for each quarter. What agents print stays out of the result."""
    console, quarters = plain_console(stderr=True), 0

    def advance(share: float) -> None:
        nonlocal quarters
        update(share, 1, task)
        if in_lines and not console.is_terminal and int(4 * share) > quarters:
            quarters = int(4 * share)
            console.print(f"{task}: {share:.0%}")

    with progress_bar(console) as update, redirect_stdout(sys.stderr):
        yield advance
