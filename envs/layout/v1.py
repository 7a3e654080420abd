"""Version 1 of the observation: the hand and the table as tensors. `web/bot/observe_v1.mjs` is its twin."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, MAX_PLAYERS
from crazy_eights.envs.engine import state
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.card_simd import (
    among,
    lanes_of,
    of_cards,
    of_ranks,
    of_suits,
    rank_totals,
    suit_totals,
    to_cards,
)
from crazy_eights.envs.engine.native.jit import ZERO, inlined, shared
from crazy_eights.envs.engine.native.memory import gathered
from crazy_eights.envs.engine.native.simd import Simd, copier, total
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.engine.turns import are_partners, effect_of_turn, seat_after
from crazy_eights.envs.layout.base import StylePlaces
from crazy_eights.envs.layout.channels import ChannelLayout, channel_writer, part_of
from crazy_eights.envs.layout.v1_channels import CARD_RULES, CARDS, MEANINGS, SEATS, SUITS, TABLE

DOUBT = np.float32(0.02)  # the weight left to a card that the evidence speaks against

CHANNELS = {part: {name: number for number, name in enumerate(channels)} for part, channels in MEANINGS.items()}
PARTS = {
    "cards": part_of((CARD_KINDS,), CARDS, "a row for each card, by its number; zero for one that the deck lacks"),
    "suits": part_of((4,), SUITS, "a row for each suit"),
    "seats": part_of((MAX_PLAYERS,), SEATS, "a row for each seat from the observer's on; zero for an absent one"),
    "table": part_of((), TABLE, "the state of play, and then the rules"),
}
_SUITS_AT, _SEATS_AT, _TABLE_AT, _SIZE = np.cumsum([np.prod(part.shape) for part in PARTS.values()]).tolist()
_copy_rules = copier(range(CARD_KINDS * len(CARD_RULES)), range(_SUITS_AT, _SIZE))  # the rest is always written

_show_cards = channel_writer(CARDS, 0, CARD_KINDS)
_show_suits = channel_writer(SUITS, _SUITS_AT, 4)
_show_seat = channel_writer(SEATS, _SEATS_AT, MAX_PLAYERS)
_show = channel_writer(TABLE, _TABLE_AT, 1)


def write_rules(rules: Variation, part: dict[str, np.ndarray]) -> None:
    def cards(name: str) -> np.ndarray:
        return rules[name] >> np.arange(CARD_KINDS) & 1

    players, skipped, seats = rules["players"], rules["seats_skipped"], np.arange(MAX_PLAYERS)
    switches = "teams wild_on_wild voluntary_draw reshuffle finish_on_special sets penalty_ends_turn"
    values = {
        "cards": {
            **{name: cards(name) for name in ("wild", "stacks", "cancels")},
            **{name: rules[name] for name in ("points", "draw")},
            "skips": (skipped > 0) / 2 + (skipped == players - 1) / 2,
            "reverses": cards("reverses") * (players > 2),
        },
        "suits": {"in_deck": rules["namings"] >> NAME_SUIT + np.arange(4) & 1},
        "seats": {"present": seats < players, "own_side": (seats < players) & (seats % _sides(rules) == 0)},
        "table": {
            **{name: rules[name] for name in (*switches.split(), "deck_size", "hand_size")},
            "players": players - 2,
            "max_draws": (rules["max_draws"] != state.NO_DRAW_LIMIT) / rules["max_draws"],
            "last_card_catch": rules["last_card"] == state.CATCH_RULE,
            "last_card_mau": rules["last_card"] == state.MAU_RULE,
            "scoring_penalty": rules["penalty_scoring"],
            # As reciprocals, which a float32 tells apart however large the options are
            "target": rules["target"] and 100 / rules["target"],
            "max_moves": 100 / rules["max_moves"],
            "starter_acts": rules["starter"] == state.STARTER_ACTS,
            "starter_plain": rules["starter"] == state.PLAIN_STARTER,
            "drawn_card_must_play": rules["drawn_card"] == state.MUST_PLAY,
            "drawn_card_ends_turn": rules["drawn_card"] == state.ENDS_TURN,
            "stacking_any": rules["stacking"] == state.STACK_ANY,
        },
    }
    for name, by_channel in values.items():
        for channel, value in by_channel.items():
            part[name][..., CHANNELS[name][channel]] = MEANINGS[name][channel].scaled(np.float64(value))


def _sides(rules: Variation) -> int:
    return 2 if rules["teams"] else rules["players"]


class Known(NamedTuple):
    """What the observer knows of the cards that it cannot see."""

    wild: int  # sets of lanes
    plain: int
    unseen: Simd
    out_of_stock: Simd
    has_one_holder: bool  # whether one opponent holds all that is out of the stock


@shared
def write(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    _copy_rules(rules.template_v1, row)
    _write_turn(table, rules, seat, row)
    known = _write_known(table, rules, seat, row)
    other, fewest, surprises = seat, MAX_CARDS, 0
    for place in range(1, rules.players):
        other = seat_after(rules, other, table.direction)
        hand = _expected_hand(table, known, other)
        _write_neighbour(table, rules, known, other, hand, place, row)
        _write_seat(table, rules, other, hand, place, row)
        history, size = table.history[other], table.sizes[other]
        _show_seat(row, "could_wild", _share(history[state.COULD_WILD], size), place)
        _show_seat(row, "fresh", _share(history[state.COULD_RECYCLED], size), place)
        _show_seat(row, "surprises", history[state.SURPRISES], place)
        if not are_partners(rules, seat, other):
            fewest, surprises = min(fewest, size), surprises + history[state.SURPRISES]
    _show(row, "previous_cards", table.sizes[other])
    _show(row, "fewest_cards", fewest)
    _show(row, "surprises", surprises)


@inlined
def _write_known(table: Table, rules: Variation, seat: int, row: np.ndarray) -> Known:
    wild, own = lanes_of(rules.wild), of_cards(table.hands[seat])
    plain = lanes_of(gathered(rules.copies)) & ~wild
    own_plain = among(plain, own)
    _show_cards(row, "held", own)
    _show_cards(row, "own_followers", among(plain, _following(own_plain) - min(own, 1)))
    _show_suits(row, "held", suit_totals(own_plain))
    _write_seat(table, rules, seat, own, ZERO, row)

    unseen = max(of_cards(rules.copies) - own - of_cards(table.pile), 0)
    unseen_plain = among(plain, unseen)
    _show_cards(row, "unseen", unseen)
    _show_cards(row, "unseen_followers", among(plain, _following(unseen_plain)))
    _show_suits(row, "unseen", suit_totals(unseen_plain))
    _show(row, "unseen_wilds", total(among(wild, unseen)))

    # What the latest reshuffle did not put into the stock is elsewhere, as is everything once the stock is empty.
    reshuffled = gathered(table.recycled) & state.ALL_CARDS != 0
    out_of_stock = unseen * (table.stock_size == 0)
    if reshuffled and table.stock_size:
        out_of_stock = max(unseen - of_cards(table.recycled), 0)
    discards = rules.deck_size - table.stock_size
    for each in range(MAX_PLAYERS):
        discards -= table.sizes[each]
    _show_cards(row, "out_of_stock", out_of_stock)
    _show(row, "reshuffled", reshuffled)
    _show(row, "discards", max(discards, 0))
    if discards > table.pile_size:
        _show(row, "face_down", discards - table.pile_size)
    return Known(wild, plain, unseen, out_of_stock, (rules.players == 2) & (discards <= table.pile_size))


@inlined
def _following(cards: Simd) -> Simd:
    """For each card, how many of these plain ones follow it."""
    return to_cards(suit_totals(cards)) + (rank_totals(cards) - cards)


@inlined
def _write_turn(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    direction, skips, penalty = table.direction, 0, table.penalty
    if state.TURN < table.phase < state.HAND_OVER:
        direction, skips, penalty = effect_of_turn(table, rules)
    if table.phase < state.HAND_OVER:
        _show(row, "turn", 1, table.phase)
        next_turn = seat_after(rules, table.turn, direction)
        for _ in range(skips):
            next_turn = seat_after(rules, next_turn, direction)
        _show_seat(row, "decides", 1, _place_of(table, rules, seat, table.player))
        _show_seat(row, "has_turn", 1, _place_of(table, rules, seat, table.turn))
        _show_seat(row, "plays_next", 1, _place_of(table, rules, seat, next_turn))
    playable = table.legal & state.ALL_CARDS if seat == table.player else 0
    _show_cards(row, "playable", playable)
    _show_cards(row, "top", 1 << table.top)
    _show_suits(row, "in_play", not suit_is_open(table, rules), table.suit)
    _show(row, "can_play", playable != 0)
    _show(row, "wild_on_top", has(rules.wild, table.top))
    _show(row, "stock", table.stock_size)
    _show(row, "stock_empty", table.stock_size == 0)
    _show(row, "draws", table.draws)
    _show(row, "age", table.moves)
    if penalty | table.set_size | table.passes | (direction != table.direction):  # which is rare
        _show(row, "penalty", penalty)
        _show(row, "set_size", table.set_size)
        _show(row, "passes", table.passes)
        _show(row, "reversing", (direction != table.direction) & (rules.players > 2))


@inlined
def _place_of(table: Table, rules: Variation, observer: int, seat: int) -> int:
    place = (seat - observer) * table.direction
    return place + rules.players * (place < 0)


@inlined
def _expected_hand(table: Table, known: Known, seat: int) -> Simd:
    """Shares the seat's cards out over the unseen ones, as its draws suggest.

    Those that it has taken since the latest reshuffle came from the stock, and its older ones are out of the stock.
    """
    history, size = table.history[seat], np.float32(table.sizes[seat])
    if_plain = min(to_cards(of_suits(history[state.COULD_SUIT :])), of_ranks(history[state.COULD_RANK :]))
    could = among(known.plain, if_plain, history[state.COULD_WILD])
    fresh = np.float32(min(history[state.COULD_RECYCLED], table.sizes[seat]) * (table.stock_size > 0))
    weights = (known.unseen - known.out_of_stock) * max(min(could, fresh), DOUBT)
    if known.has_one_holder:
        old = known.out_of_stock
        fresh = max(size - total(old), np.float32(0))
    else:
        old = known.out_of_stock * min(max(could - fresh, DOUBT), 1)
        old = old * ((size - fresh) / max(total(old), DOUBT))
    return min(old + weights * (fresh / max(total(weights), DOUBT)), known.unseen)


@inlined
def _write_seat(table: Table, rules: Variation, seat: int, hand: Simd, place: int, row: np.ndarray) -> None:
    _show_seat(row, "points", total(hand * of_cards(rules.points)), place)
    _show_seat(row, "wilds", total(among(lanes_of(rules.wild), hand)), place)
    _show_seat(row, "cards", table.sizes[seat], place)
    _show_seat(row, "one_card", table.sizes[seat] == 1, place)
    if rules.stacks | rules.cancels:
        _show_seat(row, "answers", total(among(lanes_of(rules.stacks | rules.cancels), hand)), place)
    if rules.target:
        _show_seat(row, "score", _share(table.scores[seat], rules.target), place)
        _show_seat(row, "points_to_go", max(rules.target - table.scores[seat], 0), place)


@inlined
def _share(part: int, whole: int) -> Any:
    return np.float32(min(part, whole)) / np.float32(max(whole, 1))


@inlined
def _write_neighbour(table: Table, rules: Variation, known: Known, seat: int, hand: Simd, place: int, row: Any) -> None:
    """One seat may be two of the neighbours, or none."""
    history, size, plain = table.history[seat], max(table.sizes[seat], 1), among(known.plain, hand)
    could, likely = of_suits(history[state.COULD_SUIT :]), of_suits(history[state.LIKELY_SUIT :])
    holds, could, likely = suit_totals(plain), min(could / size, 1), min(likely / size, 1)
    wanted, left = of_suits(history[state.WANTED :]), of_suits(history[state.LEFT :])
    if place == 1:
        _show_cards(row, "next_holds", hand)
        _show_cards(row, "next_followers", among(known.plain, _following(plain)))
    for neighbour, its_place in enumerate((1, 2, rules.players - 1)):
        if place == its_place:
            _show_suits(row, "next_holds", holds, neighbour)
            _show_suits(row, "next_could", could, neighbour)
            _show_suits(row, "next_likely", likely, neighbour)
            _show_suits(row, "next_wanted", wanted, neighbour)
            _show_suits(row, "next_left", left, neighbour)


def _style_places() -> StylePlaces:
    by_choice, penalty, reshuffle, surprises = (
        _TABLE_AT + CHANNELS["table"][name] for name in ("voluntary_draw", "penalty", "reshuffle", "surprises")
    )
    held, wild = (CARD_KINDS * CHANNELS["cards"][name] for name in ("held", "wild"))
    cards = range(held, held + JOKER), range(wild, wild + JOKER)
    return StylePlaces(by_choice, penalty, reshuffle, range(surprises, surprises + 1), *cards)


LAYOUT = ChannelLayout(1, np.float32, PARTS, write_rules, write, _style_places())
