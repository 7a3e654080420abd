"""A site's events as evidence: what can be read of them, and which cards were taken as a penalty."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, get_args

from crazy_eights.common.limits import MAX_EVENTS
from crazy_eights.envs.cards import parse_card, parse_suit
from crazy_eights.envs.events import EventType
from crazy_eights.envs.layout import MAX_CARDS
from crazy_eights.envs.lenient.loose import choice_among, if_readable, known_fields, whole_within
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.view_json import EventJson

NO_EFFECT = Effect()


@dataclass
class Deed:
    type: str
    seat: int = 0  # a reshuffle has none
    card: int = 0  # played
    suit: int = 0  # named
    cards: int | None = None  # taken
    effect: Effect = field(default_factory=lambda: NO_EFFECT)
    owed: bool = False  # it takes or answers a penalty


def read_deeds(events: Any, rules: Rules) -> list[Deed]:
    """Events that cannot be read are left out."""
    deeds = []
    for event in events[-MAX_EVENTS:] if isinstance(events, list | tuple) else ():
        given = known_fields(event, EventJson.option_names())
        kind, seat = choice_among(given["type"], get_args(EventType)), whole_within(given["seat"], 0, rules.players - 1)
        card, suit = if_readable(parse_card, given["card"]), if_readable(parse_suit, given["suit"])
        if kind == "reshuffle":
            deeds.append(Deed(kind))
        elif kind is None or seat is None:
            continue
        elif kind not in ("play", "suit"):
            deeds.append(Deed(kind, seat, cards=whole_within(given["cards"], 0, MAX_CARDS)))
        elif kind == "play" and card is not None and card in rules.cards:
            deeds.append(Deed(kind, seat, card, effect=rules.effect(card)))
            if suit is not None and rules.is_wild(card):
                deeds.append(Deed("suit", seat, suit=suit))
        elif kind == "suit" and suit is not None:
            deeds.append(Deed(kind, seat, suit=suit))
    return deeds


def last_play(deeds: list[Deed]) -> Deed | None:
    return next((deed for deed in reversed(deeds) if deed.type == "play"), None)


def settle_penalties(deeds: list[Deed], seat: int, has_turn: bool) -> int:
    """Give every deed its `cards` and `owed`, and return the penalty that is left for `seat`.

    Unless it has a turn, the last card played has not had its effect yet.
    """
    waiting = None if has_turn else last_play(deeds)
    penalty, giver, taker = 0, None, None

    def owed_by(each: int) -> int:
        return penalty if each != giver and taker in (None, each) else 0

    for deed in deeds:
        if deed.type == "play":
            penalty = owed_by(deed.seat) if deed.effect.stacks or deed.effect.cancels else 0
            deed.owed = penalty > 0
            deed.effect = NO_EFFECT if deed is waiting else deed.effect
            penalty = 0 if deed.effect.cancels else penalty + deed.effect.draw
            giver, taker = None if deed is waiting else deed.seat, None
        elif deed.type == "draw":
            penalty = owed_by(deed.seat)
            deed.owed = penalty > 0
            deed.cards = (penalty or 1) if deed.cards is None else deed.cards
            penalty, taker = max(penalty - deed.cards, 0), deed.seat
        else:
            deed.cards = (1 if deed.cards is None else deed.cards) * (deed.type == "penalty")
    return owed_by(seat)


def sizes_before(deeds: list[Deed], sizes: list[int]) -> list[int]:
    """The hand sizes before the deeds, as far as they tell."""
    before = sizes.copy()
    for deed in deeds:
        before[deed.seat] += (deed.type == "play") - (deed.cards or 0)
    return before


def show_idle_reverse(deeds: list[Deed], seat: int, decision: str) -> bool:
    """Whether, between two players, the other one has moved straight after a reverse."""
    moves = [*(deed for deed in deeds if deed.type != "reshuffle"), Deed(decision, seat)]
    return any(
        deed.effect.reverse and after.seat != deed.seat and after.type in ("play", "draw", "turn")
        for deed, after in pairwise(moves)
    )
