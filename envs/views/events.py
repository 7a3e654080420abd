"""A site's events as evidence: what can be read of them, and which cards were taken as a penalty."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, get_args

from crazy_eights.common.limits import MAX_EVENTS
from crazy_eights.common.parsing import is_none
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.events import EventType
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.view_json import EventJson
from crazy_eights.envs.views.loose import CARD, SUIT, Losses, one_of, whole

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


def read_deeds(events: Any, rules: Rules, losses: Losses) -> list[Deed]:
    """Events that cannot be read are left out."""
    if is_none(events) or not losses.check(isinstance(events, list | tuple), "events", "a list"):
        return []
    losses.check(len(events) <= MAX_EVENTS, "events", f"at most {MAX_EVENTS}")
    latest = list(enumerate(events))[-MAX_EVENTS:]
    return [deed for place, event in latest for deed in _read_event(event, f"events.{place}", rules, losses)]


def _read_event(event: Any, path: str, rules: Rules, losses: Losses) -> Iterator[Deed]:
    if not losses.check(isinstance(event, Mapping), path, "an object"):
        return
    given = losses.fields(event, EventJson.option_names(), f"{path}.")
    kind = losses.needed(one_of(get_args(EventType)), given["type"], f"{path}.type")
    seat = 0 if kind == "reshuffle" else losses.needed(whole(0, rules.players - 1), given["seat"], f"{path}.seat")
    if kind is None or seat is None:
        return
    if kind not in ("play", "suit"):
        yield Deed(kind, seat, cards=losses.optional(whole(0, MAX_CARDS), given["cards"], f"{path}.cards"))
        return
    if kind == "play":
        card = losses.needed(CARD, given["card"], f"{path}.card")
        if card is None or not losses.check(card in rules.cards, f"{path}.card", "a card of the deck"):
            return
        yield Deed(kind, seat, card, effect=rules.effect(card))
        if not rules.is_wild(card) or is_none(given["suit"]):
            return
    if (suit := losses.needed(SUIT, given["suit"], f"{path}.suit")) is not None:
        yield Deed("suit", seat, suit=suit)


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
