"""Reads a view with the site's own legal moves. Only what a view cannot do without is ever refused."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, SupportsIndex, TypeAlias

import numpy as np
from pydantic import BeforeValidator, Field

from crazy_eights.common.limits import MAX_EVENTS, MAX_SCORE
from crazy_eights.common.parsing import Options, quote
from crazy_eights.envs.actions import ACTIONS, CALL, CATCH, DRAW, NAME_SUIT, PASS, parse_action
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, SUITS, card_code, parse_card, rank_of, suit_of
from crazy_eights.envs.engine.replay import lay_out
from crazy_eights.envs.engine.state import DECISIONS, NO_CARD, Table
from crazy_eights.envs.fields import (
    CardCode,
    Seat,
    Size,
    find_card_and_suit,
    read_cards,
    read_numbers,
    require,
    split_by_seat,
    split_cards,
    split_suits,
    split_words,
)
from crazy_eights.envs.origin import Origin
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.view_json import ViewJson, require_a_table, rules_of_a_view
from crazy_eights.envs.views.events import read_deeds, show_idle_reverse
from crazy_eights.envs.views.evidence import Stated, tables_from
from crazy_eights.envs.views.loose import CARD, SUIT, Form, Losses, T, one_of, whole

Moves: TypeAlias = Iterable[SupportsIndex | str]

FIELDS = tuple(name for name in ViewJson.option_names() if name != "origin")


class LeastView(Options):
    hand: Annotated[list[CardCode], BeforeValidator(read_cards)] = Field(max_length=MAX_CARDS)
    top: CardCode
    hand_sizes: Annotated[list[Size], BeforeValidator(read_numbers)]
    seat: Seat = 0


def _first_action(move: Any) -> int:
    if isinstance(move, SupportsIndex) and not isinstance(move, bool):
        return whole(0, ACTIONS - 1).parse(operator.index(move))
    return (find_card_and_suit(move) or [parse_action(move)])[0]


MOVE = Form(_first_action, 'a move such as "8H", "8S hearts", "hearts" or "draw"')


def read_offered(legal: Moves, losses: Losses) -> list[int]:
    """As sorted actions. If none can be read, passing stands for the first of them."""
    require(isinstance(legal, Iterable) and not isinstance(legal, str), "legal", "should be a list of moves")
    moves = list(legal)
    require(moves, "legal", "is empty, so there is no move to make")
    actions = {losses.needed(MOVE, move, f"legal.{place}") for place, move in enumerate(moves)}
    return sorted(action for action in actions if action is not None) or [PASS]


def read_leniently(data: Any, offered: list[int] | None, losses: Losses) -> tuple[np.ndarray, Rules, Origin]:
    """An array of one table that looks like the view. Without actions that are `offered`, it goes by the rules."""
    require(isinstance(data, Mapping), "view", f"should be an object, not {quote(data)}")
    given = losses.fields(data, FIELDS)
    stated = _read_stated(given, offered, losses)
    deeds = read_deeds(given["events"], rules := stated.rules, losses)
    if rules.players == 2 and show_idle_reverse(deeds, stated.seat, stated.decision):
        effects = {key: effect.model_dump() | {"reverse": False} for key, effect in rules.effects.items() if effect}
        rules = Rules.load(rules, effects=effects)
    tables = tables_from(stated._replace(rules=rules), deeds, losses)
    table = tables[0]
    if offered and stated.decision == "turn":  # the site may have dealt the penalty out already
        table["penalty"] *= DRAW in offered and all(
            each > JOKER or rank_of(each) == rank_of(stated.top) for each in offered
        )
        losses.check(table["penalty"] or not stated.penalty, "penalty", "0, unless legal has just draw and its answers")
    most, totals = rules.target - 1 if rules.target else MAX_SCORE, given["scores"]
    for seat, total in _by_seat(split_words(totals) if isinstance(totals, str) else totals, "scores", rules, losses):
        score = losses.optional(whole(0, MAX_SCORE), total, f"scores.{seat}") or 0
        table["scores"][seat] = score if losses.check(score <= most, f"scores.{seat}", f"at most {most}") else most
    table["drawn"] = NO_CARD if stated.drawn is None else stated.drawn
    lay_out(table, variation_of(rules)[0], stated.seat, np.bincount(np.array(stated.hand, int), minlength=CARD_KINDS))
    if offered:
        weighed = _worth_weighing(table, stated, offered)
        table["legal"] = sum(1 << action for action in weighed)
        calls = {CALL, CATCH}.intersection(offered)
        losses.check(calls <= {*weighed}, "legal", 'a call or a catch on its own, as in ["call", "pass"]')
    return tables, rules, _as_origin(table, stated)


def _read_stated(given: dict[str, Any], offered: list[int] | None, losses: Losses) -> Stated:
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

    losses.check(top == parse_card(least.top), "top", "a card of the deck")
    losses.check(len(hand) == len(least.hand), "hand", "cards that the deck has beside the top card")
    losses.check(sizes == least.hand_sizes, "hand_sizes", "sizes that fit the hand and the deck")

    def optional(form: Form[T], field: str) -> T | None:
        return losses.optional(form, given[field], field)

    decision = _decision_among(offered) if offered else optional(one_of(DECISIONS[:4]), "decision") or "turn"
    drawn = optional(CARD, "drawn") if decision == "turn" else None
    starter, direction = optional(CARD, "starter"), optional(whole(-1, 1), "direction")
    losses.check(direction != 0, "direction", "1 or -1")
    gone = optional(Form(split_cards, "a list of cards"), "gone")
    return Stated(
        rules,
        seat,
        hand,
        top,
        sizes,
        decision,
        drawn=drawn if losses.check(drawn in (None, *hand), "drawn", "a card of the hand") else None,
        starter=starter if losses.check(starter in (None, *rules.cards), "starter", "a card of the deck") else None,
        suit=optional(SUIT, "suit"),
        draws=None if isinstance(given["draws"], list | tuple) else optional(whole(0, MAX_CARDS), "draws"),
        silent=optional(whole(0, players - 1), "silent"),
        stock_size=optional(whole(0, MAX_CARDS), "stock_size"),
        penalty=optional(whole(0, MAX_EVENTS), "penalty"),
        direction=direction or None,
        gone=None if gone is None else losses.each(CARD, gone, "gone"),
        lacks=_read_lacks(given["lacks"], rules, losses),
        offered=offered,
    )


def _read_lacks(given: Any, rules: Rules, losses: Losses) -> list[list[int]]:
    lacks: list[list[int]] = [[] for _ in range(rules.players)]
    for seat, suits in _by_seat(given, "lacks", rules, losses):
        lacks[seat] += losses.each(SUIT, split_suits(suits), f"lacks.{seat}")
    return lacks


def _by_seat(given: Any, field: str, rules: Rules, losses: Losses) -> Iterator[tuple[int, Any]]:
    for key, item in losses.optional(Form(split_by_seat, "an object or a list by seat"), given, field) or ():
        if (seat := losses.needed(whole(0, rules.players - 1), key, f"{field}.{key}")) is not None:
            yield seat, item


def _like_in_the_deck(top: int, hand: list[int], rules: Rules) -> int:
    """A top card that the deck lacks stands as another of its suit, or as a wild one."""
    free = (card for card in rules.cards if card not in hand)
    like = (card for card in free if (rules.is_wild(top) if rules.is_wild(card) else suit_of(card) == suit_of(top)))
    return top if top in rules.cards else next(like, rules.cards[0])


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
        drew=0 if stated.drawn is None else int(table["draws"]),
        **{name: table[name].item() for name in ("penalty", "stock_size", "direction")},
    )
