"""Parses what a view states: its fields, its rules and its events. Whether they fit together is decided later.

A strict reading takes `ViewJson` as it is. A lenient one cannot just drop what that model refuses: it accepts more
forms, keeps the good items of a list, and holds seats to the table's size. So it has a `Form` for each field.
"""

from collections.abc import Iterator, Mapping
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
from crazy_eights.envs.views.faults import CARD, SUIT, Faults, Form, one_of, whole
from crazy_eights.envs.views.information import Event

LENIENT_FIELDS = [name for name in ViewJson.option_names() if name != "origin"]
LEAST_VIEW = ("rules", "seat", "hand", "top", "hand_sizes")  # which even a lenient reading refuses if they are wrong
SIZE, TYPE = whole(0, MAX_CARDS), one_of(get_args(EventType))
LIST = Form(split_cards, "a list of cards")
OPTIONAL: dict[str, Form[Any]] = {"drawn": CARD, "draws": SIZE, "suit": SUIT, "penalty": whole(0, MAX_EVENTS)}
OPTIONAL |= {"direction": whole(-1, 1), "stock_size": SIZE, "starter": CARD, "gone": LIST}


def read_stated(data: Any, decision: str | None, faults: Faults) -> tuple[ViewJson, Rules, list[Event]]:
    """In a lenient reading, the `decision` that a site's legal moves show replaces the view's."""
    if faults.strict and isinstance(data, dict) and "version" in data:
        check_version(data["version"], VIEW_VERSION, "view")
    given = ViewJson.parse(data) if faults.strict else _parse_what_can_be(data, decision, faults)
    rules, events = _read_rules(given, faults.strict), list[Event]()
    for field in ("seat", "dealer"):
        require((getattr(given, field) or 0) < rules.players, field, f"there are only {rules.players} players")
    for place, event in [*enumerate(given.events or ())][-MAX_EVENTS:]:
        events += _read_event(event, f"events.{place}", rules, faults)
    return given, rules, events


def _read_rules(given: ViewJson, strict: bool) -> Rules:
    players, has_a_history = len(given.hand_sizes), strict and given.events is not None
    if not has_a_history:
        require_a_table(players)
    require(not (isinstance(given.rules, str) and is_path(given.rules)), "rules", "a view cannot name a file")
    with prefixed("rules: "):
        if not strict:
            return Rules.load(given.rules, players=players)
        return Rules.load(given.rules) if has_a_history else for_a_table_of(players, given.rules)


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


def _parse_what_can_be(data: Any, decision: str | None, faults: Faults) -> ViewJson:
    """Lists keep the items that can be read. `gone` is None if it is not given, and the events are not parsed yet."""
    require(isinstance(data, Mapping), "view", f"should be an object, not {quote(data)}")
    found = faults.fields(data, LENIENT_FIELDS)
    found["rules"] = found["rules"].to_dict() if isinstance(found["rules"], Rules) else found["rules"]
    found["draws"] = None if isinstance(found["draws"], list | tuple) else found["draws"]
    given = ViewJson.parse({"version": 1} | {name: found[name] for name in LEAST_VIEW if found[name] is not None})
    decision = decision or faults.optional(one_of(DECISIONS[:4]), found["decision"], "decision") or "turn"
    found["drawn"] = found["drawn"] if decision == "turn" else None
    seat = whole(0, len(given.hand_sizes) - 1)
    forms: dict[str, Form[Any]] = OPTIONAL | {"silent": seat}
    read = {name: faults.optional(form, found[name], name) for name, form in forms.items()}
    faults.check(read["direction"] != 0, "direction", "1 or -1")
    read |= {"gone": read["gone"] and faults.each(CARD, read["gone"], "gone"), "direction": read["direction"] or None}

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
    return given.model_copy(update=read | {"decision": decision, "scores": scores, "lacks": lacks, "events": events})
