"""Parses what a view states: its fields, its rules and its events. Whether they fit together is decided later.

A strict reading takes `ViewJson` as it is. A lenient one cannot just drop what that model refuses: it accepts more
forms, keeps the good items of a list, and holds seats to the table's size. So it has a `Form` for each field.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from crazy_eights.common.formats import VIEW_VERSION, check_version
from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.parsing import is_none, prefixed, quote
from crazy_eights.envs.actions import CARDS, parse_action
from crazy_eights.envs.cards import MAX_CARDS, SUITS
from crazy_eights.envs.engine.state import DECISIONS
from crazy_eights.envs.fields import require, split_by_seat, split_cards, split_suits, split_words
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.sources import is_path
from crazy_eights.envs.view_json import EventJson, EventType, ViewJson, for_a_table_of, require_a_table
from crazy_eights.envs.views.decision import decision_among, is_in_a_set
from crazy_eights.envs.views.faults import CARD, SUIT, Faults, Form, one_of, whole
from crazy_eights.envs.views.information import Event

LENIENT_FIELDS = [name for name in ViewJson.option_names() if name != "origin"]
LEAST_VIEW = ("rules", "seat", "hand", "top", "hand_sizes")  # which even a lenient reading refuses if they are wrong
SIZE, TYPE = whole(0, MAX_CARDS), one_of(get_args(EventType))
LIST = Form(split_cards, "a list of cards")
OPTIONAL: dict[str, Form[Any]] = {"drawn": CARD, "draws": SIZE, "suit": SUIT, "penalty": whole(0, MAX_EVENTS)}
OPTIONAL |= {"direction": whole(-1, 1), "stock_size": SIZE, "starter": CARD, "gone": LIST, "earlier_in_set": LIST}


def read_stated(data: Any, offered: list[int] | None, faults: Faults) -> tuple[ViewJson, Rules, list[Event]]:
    """In a lenient reading, the decision that the moves `offered` by a site show replaces the view's."""
    if not faults.strict:
        return _read_what_can_be(data, offered, faults)
    if isinstance(data, dict) and "version" in data:
        check_version(data["version"], VIEW_VERSION, "view")
    given = ViewJson.parse(data)
    rules = _read_rules(given, strict=True)
    if rules.teams and given.scores and len(given.scores) == rules.sides:
        given = given.model_copy(update={"scores": given.scores * (rules.players // rules.sides)})
    return given, rules, _read_events(given.events or (), rules, faults)


def _read_rules(given: ViewJson, strict: bool) -> Rules:
    players, has_a_history = len(given.hand_sizes), strict and given.events is not None
    if not has_a_history:
        require_a_table(players)
    require(not (isinstance(given.rules, str) and is_path(given.rules)), "rules", "a view cannot name a file")
    with prefixed("rules: "):
        if not strict:
            rules = Rules.load(given.rules, players=players)
        else:
            rules = Rules.load(given.rules) if has_a_history else for_a_table_of(players, given.rules)
    for field in ("seat", "dealer"):
        require((getattr(given, field) or 0) < rules.players, field, f"there are only {rules.players} players")
    return rules


def _read_events(events: Sequence[Any], rules: Rules, faults: Faults) -> list[Event]:
    latest = [*enumerate(events)][-MAX_EVENTS:]
    return [event for place, data in latest for event in _read_event(data, f"events.{place}", rules, faults)]


def _read_event(data: Any, path: str, rules: Rules, faults: Faults) -> Iterator[Event]:
    """None if it cannot be read, and two if a wild card comes with its suit.

    A strict reading leaves a seat or a card that the game lacks to the replay, which says who was to act on what.
    """
    if not (faults.strict or faults.check(isinstance(data, Mapping), path, "an object")):
        return
    given = vars(data) if faults.strict else faults.fields(data, EventJson.option_names(), f"{path}.")

    def needed(form: Form[Any], part: str) -> Any:
        if faults.strict and given[part] is None:
            raise ValueError(f"{path}: a {given['type']} event needs a {part}")
        return given[part] if faults.strict else faults.needed(form, given[part], f"{path}.{part}")

    if (kind := needed(TYPE, "type")) == "reshuffle":
        yield Event(None, kind)
    elif (seat := needed(whole(0, rules.players - 1), "seat")) is None or kind is None:
        return
    elif kind not in ("play", "suit"):
        cards = faults.optional(SIZE, given["cards"], f"{path}.cards")
        yield Event(seat, kind, cards=cards if kind in ("draw", "penalty") else None)
    elif kind == "play" and (code := needed(CARD, "card")):
        card = CARDS[parse_action(code)]
        if faults.strict or faults.check(card in rules.cards, f"{path}.card", "a card of the deck"):
            yield Event(seat, kind, card)
            kind = "suit" if rules.is_wild(card) and not (faults.strict or is_none(given["suit"])) else kind
    if kind == "suit" and (suit := needed(SUIT, "suit")):
        yield Event(seat, kind, suit=SUITS.index(suit))


def _read_what_can_be(data: Any, offered: list[int] | None, faults: Faults) -> tuple[ViewJson, Rules, list[Event]]:
    """Lists keep the items that can be read. `gone` and `earlier_in_set` are None if they are not given."""
    require(isinstance(data, Mapping), "view", f"should be an object, not {quote(data)}")
    found = faults.fields(data, LENIENT_FIELDS)
    found["rules"] = found["rules"].to_dict() if isinstance(found["rules"], Rules) else found["rules"]
    found["draws"] = None if isinstance(found["draws"], list | tuple) else found["draws"]
    given = ViewJson.parse({"version": 1} | {name: found[name] for name in LEAST_VIEW if found[name] is not None})
    rules = _read_rules(given, strict=False)
    decisions = one_of([each for each in DECISIONS if each != "over" and (each != "set" or rules.sets)])
    stated = (Faults(strict=False) if offered else faults).optional(decisions, found["decision"], "decision")
    decision = decision_among(offered) if offered else "turn" if stated in (None, "set") else stated
    found["drawn"] = found["drawn"] if decision == "turn" else None
    seat = whole(0, len(given.hand_sizes) - 1)
    forms: dict[str, Form[Any]] = OPTIONAL | {"silent": seat}
    read = {name: faults.optional(form, found[name], name) for name, form in forms.items()}
    faults.check(read["direction"] != 0, "direction", "1 or -1")
    for name in ("gone", "earlier_in_set"):
        read[name] = (cards := read[name]) and faults.each(CARD, cards, name)
    read |= {"direction": read["direction"] or None, "decision": decision}

    def by_seat(items: Any, field: str) -> Iterator[tuple[int, Any]]:
        for key, item in faults.optional(Form(split_by_seat, "an object or a list by seat"), items, field) or ():
            if (number := faults.needed(seat, key, f"{field}.{key}")) is not None:
                yield number, item

    scores, lacks, totals = [0] * len(given.hand_sizes), [""] * len(given.hand_sizes), found["scores"]
    for each, total in by_seat(split_words(totals) if isinstance(totals, str) else totals, "scores"):
        scores[each] = faults.optional(whole(0, MAX_SCORE), total, f"scores.{each}") or 0
    for each, suits in by_seat(found["lacks"], "lacks"):
        lacks[each] += "".join(faults.each(SUIT, split_suits(suits), f"lacks.{each}"))
    events = found["events"]
    if is_none(events) or not faults.check(isinstance(events, list | tuple), "events", "a list"):
        events = ()
    faults.check(len(events) <= MAX_EVENTS, "events", f"at most {MAX_EVENTS}")
    given = given.model_copy(update=read | {"scores": scores, "lacks": lacks})
    events = _read_events(events, rules, faults)
    if decision == "turn" and is_in_a_set(given, rules, events, offered, stated):
        return given.model_copy(update={"decision": "set", "drawn": None}), rules, events
    faults.check(offered or stated != "set", "decision", "set only on a card that is not wild")
    return given, rules, events
