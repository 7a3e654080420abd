from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from crazy_eights.agents.default_rules import trained_rules
from crazy_eights.agents.spec import read_agents
from crazy_eights.analysis import values
from crazy_eights.cli.analysing import OpponentOption, PolicyOption, SecondsOption, ThreadsOption, shown_progress
from crazy_eights.cli.options import (
    JsonFlag,
    OptionalRules,
    PlayersOption,
    SeedOption,
    TargetOption,
    refuse_flags,
    rule_overrides,
    whole_option,
)
from crazy_eights.common.files import parse_json, read_text
from crazy_eights.common.limits import MAX_RECORD_BYTES, MAX_RECORD_MOVES
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.fields import read_numbers
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.view_json import for_a_table_of
from crazy_eights.envs.views.position import position
from crazy_eights.envs.views.view import View
from crazy_eights.evaluation.summary import show

USUAL_RULES = "online"


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel="A position")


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
    hand: Annotated[str | None, _text("CARDS", 'Your cards, such as "7H 8S KD".')] = None,
    top: Annotated[str | None, _text("CARD", "The top card.")] = None,
    sizes: Annotated[str | None, _text("N,N", "Every hand's size in the order of play, yours first.")] = None,
    suit: Annotated[str | None, _text("NAME", "The suit that was named, on a wild card.")] = None,
    penalty: Annotated[str | None, _text("N", "Cards that are pending.")] = None,
    scores: Annotated[str | None, _text("N,N", "The totals, yours first. They need a --target.")] = None,
    stock: Annotated[
        int | None, whole_option("--stock", "--stock-size", help="Cards in the stock.", least=0, most=MAX_CARDS)
    ] = None,
    gone: Annotated[str | None, _text("CARDS", "Discards under the top card that are known.")] = None,
    lacks: Annotated[list[str] | None, _text("SEAT:SUITS", "Suits that a seat lacks, such as 1:H. You are 0.")] = None,
    drawn: Annotated[str | None, _text("CARD", "The card of your hand that you have just drawn.")] = None,
    draws: Annotated[str | None, _text("N", "How many cards you have drawn in this turn.")] = None,
    rules: OptionalRules = None,
    players: PlayersOption = None,
    target: TargetOption = None,
    policy: PolicyOption = None,
    opponent: OpponentOption = None,
    precision: Annotated[str, typer.Option(metavar="MARGIN", help="Work until every chance is this close.")] = "1%",
    seconds: SecondsOption = str(values.USUAL_SECONDS),
    seed: SeedOption = 0,
    threads: ThreadsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Give each legal move's chance of winning, and why the best is best. The usual --rules are online."""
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
        agents = [*read_agents(policy or ""), *read_agents(opponent or "")]
        source = rules or trained_rules(agents, USUAL_RULES, **rule_overrides(seats, target)) or USUAL_RULES
        chosen = for_a_table_of(seats, source)
        given = {name: fact for name, fact in facts.items() if fact is not None}
        view = position(Rules.load(chosen, **rule_overrides(players, target)), hand, top, sizes, **given)

    work: dict[str, Any] = {"precision": precision, "seconds": seconds, "seed": seed, "threads": threads}
    with shown_progress("Playing out") as progress:
        analysis = values.analyse(view, policy=policy, opponent=opponent, progress=progress, **work)
    if as_json:
        print(analysis.to_json())
    else:
        show(analysis)


def _view_in(file: Path, move: int | None) -> View:
    text = read_text(file, MAX_RECORD_BYTES)
    try:
        data = parse_json(text)
        if isinstance(data, dict) and data.get("kind") == "analysis":
            data = data.get("view")
        elif isinstance(data, dict) and "moves" in data:
            return _view_before(Record.from_json(text), move)
        if not isinstance(data, dict) or "kind" in data:
            raise ValueError("this is neither a view nor a game record")
        refuse_flags({"--move": move}, "a view: it needs a record")
        return View.from_json(data)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def _view_before(record: Record, move: int | None) -> View:
    """By default, where an unfinished record stops."""
    final, moves = record.replay(), len(record.moves)
    if (move := move or moves + 1) > moves + (not final.done):
        raise ValueError(
            f"the record ends after move {moves}; choose one with --move, as `crazy-eights replay` numbers them"
        )
    return next(islice(record.positions(), move - 1, None)).view()
