"""Reads a view, and the legal moves that a site offers with it.

Both readings parse the view in `stated`, and play its events through the engine in `replay`. Where something does not
fit, `strict` refuses the view, and `lenient` repairs it and lists what it ignored.
"""

import operator
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, SupportsIndex, TypeAlias

import numpy as np

from crazy_eights.common.files import parse_json
from crazy_eights.envs.actions import CALL, CATCH, DRAW, NAME_SUIT, PASS, action_name, parse_action
from crazy_eights.envs.cards import JOKER
from crazy_eights.envs.engine.legal import can_draw
from crazy_eights.envs.engine.native.bits import members_of
from crazy_eights.envs.engine.state import SUIT, TURN, Table
from crazy_eights.envs.fields import find_card_and_suit, require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.faults import Faults
from crazy_eights.envs.views.lenient import Evidence, as_played, within_the_rules
from crazy_eights.envs.views.stated import read_stated
from crazy_eights.envs.views.strict import checked_draws, replay_strictly
from crazy_eights.envs.views.tables import take_up_hand

Moves: TypeAlias = Iterable[SupportsIndex | str]


def read_view(
    text: str | bytes | dict[str, Any], legal: Moves | None, faults: Faults
) -> tuple[Table, Rules, int, np.ndarray, bytes | None, Origin | None]:
    """A table that looks like the view, its rules, the seat, the log, the seat's draws and where the log starts."""
    offered = None if legal is None else _read_offered(legal, faults)
    data = text if isinstance(text, dict) else parse_json(text.decode() if isinstance(text, bytes) else text)
    given, rules, events = read_stated(data, offered, faults)
    if faults.strict:
        tables, log, origin = replay_strictly(given, rules, events)
    else:
        given = within_the_rules(given, rules, faults)
        tables, log, origin = Evidence(given, rules, events, offered, faults).fit()
        rules = as_played(given, rules, events)
    table, draws = tables[0], checked_draws(given, log, origin)
    table["hand_number"], table["scores"][: rules.players] = given.hand_number, given.scores or 0
    take_up_hand(table, rules, given.seat, given.hand, given.drawn)
    if offered and faults.strict:
        allowed = members_of(int(table["legal"])) if given.seat == table["player"] else []
        names = ", ".join(map(action_name, allowed)) or "nothing"
        require(offered == allowed, "legal", f"the rules allow {names}; to go by yours, pass strict=False")
    elif offered:
        weighed = _worth_weighing(table, rules, offered)
        table["legal"] = sum(1 << action for action in weighed)
        calls = {CALL, CATCH}.intersection(offered)
        faults.check(calls <= {*weighed}, "legal", 'a call or a catch on its own, as in ["call", "pass"]')
    return table, rules, given.seat, log, draws, origin


def _read_offered(legal: Moves, faults: Faults) -> list[int]:
    """As sorted actions. If none can be read, passing stands for the first of them."""
    require(isinstance(legal, Iterable) and not isinstance(legal, str), "legal", "should be a list of moves")
    actions = [*map(_first_action, legal)]
    require(actions, "legal", "is empty, so there is no move to make")
    for place, action in enumerate(actions):
        faults.check(action is not None, f"legal.{place}", 'a move such as "8H", "8S hearts", "hearts" or "draw"')
    return sorted({action for action in actions if action is not None}) or [PASS]


def _first_action(move: Any) -> int | None:
    with suppress(ValueError):
        if isinstance(move, SupportsIndex) and not isinstance(move, bool):
            move = action_name(operator.index(move))
        return (find_card_and_suit(move) or [parse_action(move)])[0]
    return None


def _worth_weighing(table: Table, rules: Rules, offered: list[int]) -> list[int]:
    """A move that the rules would not offer, such as a pass without a draw, could go on for ever: a last resort."""
    if table["phase"] != TURN:
        return [action for action in offered if table["phase"] != SUIT or NAME_SUIT <= action < DRAW]
    moves = [action for action in offered if action <= JOKER]
    may_draw = (not moves or rules.voluntary_draw) and can_draw(table, variation_of(rules)[0])
    if DRAW in offered and (table["penalty"] or may_draw):
        moves.append(DRAW)
    if PASS in offered and (not moves or table["draws"]):
        moves.append(PASS)
    return moves or [DRAW]
