"""Strict reading: refuses a view that no game under its rules comes to, and names the field at fault."""

from collections import Counter

import numpy as np

from crazy_eights.common.parsing import prefixed
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.cards import SUITS, card_code, parse_card
from crazy_eights.envs.engine.legal import playable
from crazy_eights.envs.engine.state import DECISIONS, TURN, Table
from crazy_eights.envs.engine.tokens import UNKNOWN_CARD
from crazy_eights.envs.fields import require
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import WITH_A_DEAL, WITH_EVENTS, Origin, ViewJson
from crazy_eights.envs.views.information import Event, codes, dealt_cards, steps_of
from crazy_eights.envs.views.origin import check_hands, completed, require_one_draw
from crazy_eights.envs.views.replay import Replay
from crazy_eights.envs.views.tables import before_the_deal, copies_of, earlier_in_set, table_at, take_up_hand


def replay_strictly(given: ViewJson, rules: Rules, events: list[Event]) -> tuple[np.ndarray, np.ndarray, Origin | None]:
    """An array of one table, its log, and where that starts."""
    origin = _origin_of(given, rules)
    if origin:
        tables = table_at(origin, rules)
    else:
        starter = parse_card(str(given.starter))
        can_start = starter in rules.cards and not rules.cannot_start(starter)
        require(can_start, "starter", "must be a plain card of the deck")
        tables = before_the_deal(given.dealer or 0, starter)
    try:
        log = Replay(rules, tables).follow_rules(events, given.decision)
        if given.events is not None:
            check_public_state(given, rules, tables[0])
    except ValueError as error:
        error.add_note("For a game that reads a rule differently, pass its `legal` moves and strict=False.")
        raise
    _check_hand(given, rules, tables[0])
    if origin and not len(log):
        _check_position(given, rules, origin)
    _check_scores(given, rules)
    return tables, log, origin


def check_public_state(given: ViewJson, rules: Rules, table: Table) -> None:
    """That the events lead to what the view states."""
    reached = {
        "decision": DECISIONS[table["phase"]],
        "top": card_code(table["top"]),
        "hand_sizes": table["sizes"][: rules.players].tolist(),
    }
    for field in ("stock_size", "penalty", "direction", "draws"):
        if isinstance(getattr(given, field), int):
            reached[field] = int(table[field])
    if table["phase"] == TURN or not rules.is_wild(table["top"]):
        reached["suit"] = SUITS[table["suit"]]
    for field, value in reached.items():
        require(getattr(given, field) == value, field, f"the events lead to {value}, not {getattr(given, field)}")
    if given.earlier_in_set:
        cards, stated = codes(earlier_in_set(table)) or "none", " ".join(given.earlier_in_set)
        require(cards == stated, "earlier_in_set", f"the events lead to {cards}, not {stated}")


def checked_draws(given: ViewJson, log: np.ndarray, origin: Origin | None) -> bytes | None:
    """The cards that the seat has taken, if the view lists them."""
    if not isinstance(given.draws, list) or given.events is None:
        return None
    taken = sum(len(step.cards) for step in steps_of(log, given.seat, None, origin))
    require(len(given.draws) == taken, "draws", f"lists {len(given.draws)} cards, but the seat has taken {taken}")
    ends_right = not given.drawn or given.draws[-1:] in ([given.drawn], [None], [])
    require(ends_right, "draws", f"should end with {given.drawn}")
    draws = bytes(UNKNOWN_CARD if code is None else parse_card(code) for code in given.draws)
    with prefixed("draws: "):
        dealt_cards(map(parse_card, given.hand), given.seat, steps_of(log, given.seat, draws, origin))
    return draws


def _origin_of(given: ViewJson, rules: Rules) -> Origin | None:
    """A position is its own origin."""
    if given.events is None:
        require("events" not in given.model_fields_set, "events", "should be a list; for a position, leave it out")
        require(given.origin is None, "origin", "needs the events since then")
        require(given.decision != "over", "decision", "a position needs a move to make")
        facts = {name: getattr(given, name, None) for name in Origin.option_names()}
        facts |= {"player": given.seat, "drew": _draws_in_turn(given, rules)}
        position = Origin.parse({name: fact for name, fact in facts.items() if fact is not None})
        return completed(position, rules, given.hand)
    for field in (*WITH_EVENTS, *(() if given.origin else WITH_A_DEAL)):
        is_given = field in given.model_fields_set and (field == "suit" or getattr(given, field) is not None)
        require(is_given, field, "is missing; for a position alone, leave out events too")
    for field in ("gone", "lacks", "silent"):
        require(getattr(given, field) in ((), None), field, "goes only with a position, which has no events")
    with prefixed("origin."):
        return given.origin and completed(given.origin, rules)


def _draws_in_turn(given: ViewJson, rules: Rules) -> int:
    if isinstance(given.draws, int):
        require(given.draws or not given.drawn, "draws", f"cannot be 0 when {given.drawn} has just been drawn")
        require(given.drawn or not given.draws, "drawn", "is needed with draws: give the card that was drawn last")
        return given.draws
    # `to_json` writes every field, and in version 2 it wrote a position only if the card was the turn's first draw.
    is_stored_first_draw = given.version == 2 and given.model_fields_set >= {"silent", "hand_number"}
    if given.drawn and not is_stored_first_draw:
        require_one_draw(rules, len(given.hand))
    return int(given.drawn is not None)


def _check_hand(given: ViewJson, rules: Rules, table: Table) -> None:
    size = given.hand_sizes[given.seat]
    require(len(given.hand) == size, "hand", f"has {len(given.hand)} cards, but hand_sizes says {size}")
    copies = variation_of(rules)["copies"][0]
    for card in np.flatnonzero(copies_of(given.hand) + table["pile"] > copies).tolist():
        cause = " left for it: it is also in the hand, on top or gone" if copies[card] else ""
        raise ValueError(f"hand: the deck has no {card_code(card)}{cause}")
    if given.seat == table["turn"] and table["draws"]:
        require(given.drawn in given.hand, "drawn", "must be the card in the hand that was just drawn")
    else:
        require(given.drawn is None, "drawn", "must be null, as this seat is not in a turn with a draw")


def _check_position(given: ViewJson, rules: Rules, origin: Origin) -> None:
    check_hands(origin, rules, {given.seat: map(parse_card, given.hand)})
    if given.drawn:
        table = table_at(origin, rules)[0]
        table["sizes"][given.seat], table["stock_size"], table["draws"] = len(given.hand) - 1, 1, 0  # before the draw
        before = [*(Counter(given.hand) - Counter([given.drawn])).elements()]
        take_up_hand(table, rules, given.seat, before, None)
        require(table["legal"] >> DRAW & 1, "drawn", "these rules allow no draw with a playable card in the hand")
        if rules.drawn_card == "must_play":
            fitting = playable(table, variation_of(rules)[0])
            most = 1 + sum(not fitting >> parse_card(code) & 1 for code in before)
            require(origin.drew <= most, "draws", f"can be at most {most}, since a drawn card that fits must be played")


def _check_scores(given: ViewJson, rules: Rules) -> None:
    scores = [0] * rules.players if given.scores is None else given.scores
    require(len(scores) == rules.players, "scores", f"needs one total for each of {rules.players} seats")
    require(scores[rules.sides :] == scores[: -rules.sides], "scores", "partners always have the same total")
    if rules.target and given.decision != "over":
        require(max(scores) < rules.target, "scores", "the target is reached")
    elif given.events is None:
        require(not any(scores), "scores", "count only in a game to a target, and these rules have none")
