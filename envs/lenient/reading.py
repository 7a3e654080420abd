"""Reads a view with the site's own legal moves. Only what a view cannot do without is ever refused."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, SupportsIndex, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field

from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.spelling import Options, quote
from crazy_eights.envs.actions import ACTIONS, CALL, CATCH, DRAW, NAME_SUIT, PASS, parse_action
from crazy_eights.envs.cards import CARD_KINDS, JOKER, SUITS, card_code, parse_card, parse_suit, rank_of, suit_of
from crazy_eights.envs.engine.retrace import lay_out
from crazy_eights.envs.engine.state import DECISIONS, NO_CARD, Table
from crazy_eights.envs.fields import CardCode, Seat, Size, read_cards, read_numbers, require
from crazy_eights.envs.layout import MAX_CARDS
from crazy_eights.envs.lenient.deeds import read_deeds, show_idle_reverse
from crazy_eights.envs.lenient.evidence import Stated, tables_from
from crazy_eights.envs.lenient.loose import choice_among, if_readable, known_fields, of_seat, whole_within
from crazy_eights.envs.origin import Origin
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.view_json import ViewJson, require_a_table, rules_of_a_view

Moves: TypeAlias = Iterable[SupportsIndex | str]


class LeastView(Options):
    hand: Annotated[list[CardCode], BeforeValidator(read_cards)] = Field(max_length=MAX_CARDS)
    top: CardCode
    hand_sizes: Annotated[list[Size], BeforeValidator(read_numbers)]
    seat: Seat = 0


def read_offered(legal: Moves) -> list[int]:
    """As sorted actions. If none can be read, passing stands for the first of them."""
    require(isinstance(legal, Iterable) and not isinstance(legal, str), "legal", "should be a list of moves")
    moves = list(legal)
    require(moves, "legal", "is empty, so there is no move to make")
    actions = [
        whole_within(move, 0, ACTIONS - 1) if isinstance(move, SupportsIndex) else if_readable(parse_action, move)
        for move in moves
    ]
    if None in actions:
        warnings.warn(f"legal: {quote(moves[actions.index(None)])} is no known move, so it is left out", stacklevel=3)
    return sorted({action for action in actions if action is not None}) or [PASS]


def read_leniently(data: Any, offered: list[int] | None) -> tuple[np.ndarray, Rules, Origin]:
    """An array of one table that looks like the view. Without actions that are `offered`, it goes by the rules."""
    require(isinstance(data, Mapping), "view", f"should be an object, not {quote(data)}")
    given = known_fields(data, ViewJson.option_names())
    stated = _read_stated(given, offered)
    deeds = read_deeds(given["events"], rules := stated.rules)
    if rules.players == 2 and show_idle_reverse(deeds, stated.seat, stated.decision):
        effects = {key: effect.model_dump() | {"reverse": False} for key, effect in rules.effects.items() if effect}
        rules = Rules.load(rules, effects=effects)
    tables = tables_from(stated._replace(rules=rules), deeds)
    table = tables[0]
    if offered and stated.decision == "turn":  # the site may have dealt the penalty out already
        table["penalty"] *= DRAW in offered and all(
            each > JOKER or rank_of(each) == rank_of(stated.top) for each in offered
        )
    for seat in range(rules.players):
        score = whole_within(of_seat(given["scores"], seat), 0, MAX_SCORE) or 0
        table["scores"][seat] = min(score, rules.target - 1) if rules.target else score
    table["drawn"] = NO_CARD if stated.drawn is None else stated.drawn
    lay_out(table, variation_of(rules)[0], stated.seat, np.bincount(np.array(stated.hand, int), minlength=CARD_KINDS))
    if offered:
        table["legal"] = sum(1 << action for action in _worth_weighing(table, stated, offered))
    return tables, rules, _as_origin(table, stated)


def _read_stated(given: dict[str, Any], offered: list[int] | None) -> Stated:
    least = LeastView.parse({name: given[name] for name in LeastView.option_names() if given[name] is not None})
    seat, players = least.seat, len(least.hand_sizes)
    require_a_table(players)
    require(given["rules"] is not None, "rules", "is missing")
    rules = rules_of_a_view(given["rules"], lambda source: Rules.load(source, players=players))
    require(seat < players, "seat", f"there are only {players} players")
    top = _like_in_the_deck(parse_card(least.top), [*map(parse_card, least.hand)], rules)

    # Whatever the view says, no more cards are in play than the deck has.
    hand = sorted((Counter(map(parse_card, least.hand)) & (Counter(rules.cards) - Counter([top]))).elements())
    sizes = [len(hand) * (each == seat) for each in range(players)]
    for each, size in enumerate(least.hand_sizes):
        sizes[each] = len(hand) if each == seat else min(size, len(rules.cards) - 1 - sum(sizes))

    decision = _decision_among(offered) if offered else choice_among(given["decision"], DECISIONS[:4]) or "turn"
    drawn, starter = (if_readable(parse_card, given[name]) for name in ("drawn", "starter"))
    return Stated(
        rules,
        seat,
        hand,
        top,
        sizes,
        decision,
        suit=if_readable(parse_suit, given["suit"]),
        drawn=drawn if drawn in hand and decision == "turn" else None,
        starter=starter if starter in rules.cards else None,
        stock_size=whole_within(given["stock_size"], 0, MAX_CARDS),
        penalty=whole_within(given["penalty"], 0, MAX_EVENTS),
        direction=whole_within(given["direction"], -1, 1) or None,
        gone=_readable(parse_card, given["gone"]),
        lacks=[_readable(parse_suit, of_seat(given["lacks"], each)) or [] for each in range(players)],
    )


def _like_in_the_deck(top: int, hand: list[int], rules: Rules) -> int:
    """A top card that the deck lacks stands as another of its suit, or as a wild one."""
    free = (card for card in rules.cards if card not in hand)
    like = (card for card in free if (rules.is_wild(top) if rules.is_wild(card) else suit_of(card) == suit_of(top)))
    return top if top in rules.cards else next(like, rules.cards[0])


def _readable(read: Callable[[Any], int], items: Any) -> list[int] | None:
    if not isinstance(items, list | tuple):
        return None
    return [found for item in items[:MAX_CARDS] if (found := if_readable(read, item)) is not None]


def _decision_among(offered: list[int]) -> str:
    if offered[0] <= JOKER or DRAW in offered:
        return "turn"
    return "suit" if offered[0] < DRAW else "call" if CALL in offered else "catch" if CATCH in offered else "turn"


def _worth_weighing(table: Table, stated: Stated, offered: list[int]) -> list[int]:
    """A move that the rules would not offer, such as a pass without a draw, could go on for ever: a last resort."""
    if stated.decision == "suit":
        return [action for action in offered if NAME_SUIT <= action < DRAW]
    if stated.decision != "turn":
        return offered
    moves = [action for action in offered if action <= JOKER]
    can_draw = table["stock_size"] or (stated.rules.reshuffle and table["pile_size"] + table["face_down"] > 1)
    if DRAW in offered and (table["penalty"] or (can_draw and (not moves or stated.rules.voluntary_draw))):
        moves.append(DRAW)
    if PASS in offered and (not moves or table["draws"]):
        moves.append(PASS)
    return moves or [DRAW]


def _as_origin(table: Table, stated: Stated) -> Origin:
    gone = Counter(dict(enumerate(table["pile"].tolist()))) - Counter([stated.top])
    return Origin.model_construct(
        top=card_code(stated.top),
        hand_sizes=tuple(stated.sizes),
        suit=SUITS[table["suit"]],
        gone=tuple(map(card_code, gone.elements())),
        decision=stated.decision,
        player=stated.seat,
        silent=int(table["turn"]) if stated.decision == "catch" else None,
        drew=int(stated.drawn is not None),
        **{name: table[name].item() for name in ("penalty", "stock_size", "direction")},
    )
