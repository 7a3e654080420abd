"""Version 1 of the observation: the hand and the table as tensors. `web/bot/observe_v1.mjs` is its twin."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, MAX_PLAYERS
from crazy_eights.envs.engine import state
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.card_simd import (
    byte_total,
    in_lanes,
    of_lanes,
    of_suits,
    own_suit_totals,
    rank_bytes,
    rank_totals,
    suit_bytes,
    suit_totals,
)
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import gathered, prefetcher
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, Simd, copier, real, total
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.engine.turns import are_partners, effect_of_turn, seat_after
from crazy_eights.envs.layout.base import StylePlaces
from crazy_eights.envs.layout.channels import ChannelLayout, channel_writer, part_of
from crazy_eights.envs.layout.v1_channels import CARDS, MEANINGS, SEATS, SUITS, TABLE

DOUBT = np.float32(0.02)  # the weight left to a card that the evidence speaks against

CHANNELS = {part: {name: number for number, name in enumerate(channels)} for part, channels in MEANINGS.items()}
PARTS = {
    "cards": part_of((CARD_KINDS,), CARDS, "a row for each card, by its number; zero for one that the deck lacks"),
    "suits": part_of((4,), SUITS, "a row for each suit"),
    "seats": part_of((MAX_PLAYERS,), SEATS, "a row for each seat from the observer's on; zero for an absent one"),
    "table": part_of((), TABLE, "the state of play, and then the rules"),
}
_SUITS_AT, _SEATS_AT, _TABLE_AT, _SIZE = np.cumsum([np.prod(part.shape) for part in PARTS.values()]).tolist()
# These start as the template has them, in whole cache lines. The rest is always written.
_copy_rules = copier(range(CARD_KINDS * CHANNELS["cards"]["held"]), range(_SUITS_AT - _SUITS_AT % SIMD_WIDTH, _SIZE))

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
            "wild": cards("wild"),
            **{name: rules[name] for name in ("points", "draw")},
            "answers": np.maximum(cards("cancels"), cards("stacks") / 2),
            "skips": (skipped > 0) / 2 + (skipped == players - 1) / 2,
            "reverses": cards("reverses") * (players > 2),
        },
        "suits": {"in_deck": rules["namings"] >> NAME_SUIT + np.arange(4) & 1},
        "seats": {"present": seats < players, "own_side": (seats < players) & (seats % _sides(rules) == 0)},
        "table": {
            **{name: rules[name] for name in (*switches.split(), "deck_size", "hand_size")},
            "players": players - 2,
            "two_players": players == 2,
            "has_target": rules["target"] > 0,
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
    """What the observer knows. The copies of each card are bytes."""

    own: Simd
    unseen: Simd
    out_of_stock: Simd
    reshuffled: bool


_PART = -(-_SIZE // 6)
_prefetch_part = prefetcher(range(4 * _PART))


@inlined
def _fetch_later(row: np.ndarray, part: int) -> None:
    """A sixth of the row after the next. A batch outgrows the cache, and a whole row is too much to ask for at once."""
    _prefetch_part(row, 4 * (2 * _SIZE + part * _PART))


@compiled
def write(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    _fetch_later(row, 0)
    known, following = _known(table, rules, seat), seat_after(rules, seat, table.direction)
    # What takes longest is begun first and stored last, so that the processor does the rest while it waits.
    hand, points = _expected_hand(table, rules, known, following), of_lanes(rules.points_by_lane)
    own_points, unseen_points = total(real(known.own) * points), total(real(known.unseen) * points)
    _fetch_later(row, 1)
    _copy_rules(rules.template_v1, row)
    _fetch_later(row, 2)
    _write_known(table, rules, known, row)
    _fetch_later(row, 3)
    _write_turn(table, rules, seat, row)
    _write_seat(table, rules, seat, 0, row)
    _fetch_later(row, 4)
    _show(row, "own_points", own_points)
    _show(row, "unseen_points", unseen_points)
    _show_cards(row, "next_holds", hand)
    theirs = hand * of_lanes(rules.plain_by_lane)
    _show_suits(row, "next_bridges", suit_totals(real(min(of_lanes(rules.plain_lanes), known.own)) * _bridges(theirs)))
    _show_suits(row, "next_lacks", max(1 - suit_totals(theirs), 0))
    _fetch_later(row, 5)
    _write_other(table, rules, following, hand, 1, row)
    if rules.players > 2:
        _write_later_seats(table, rules, seat, row)
    else:
        _show(row, "fewest_cards", table.sizes[following])
        _show(row, "surprises", table.history[following, state.SURPRISES])


@compiled
def _write_later_seats(table: Table, rules: Variation, observer: int, row: np.ndarray) -> None:
    known, seat, fewest, surprises = _known(table, rules, observer), observer, MAX_CARDS, 0
    for place in range(1, rules.players):
        seat = seat_after(rules, seat, table.direction)
        if place > 1:
            _write_other(table, rules, seat, _expected_hand(table, rules, known, seat), place, row)
        if not are_partners(rules, observer, seat):
            fewest, surprises = min(fewest, table.sizes[seat]), surprises + table.history[seat, state.SURPRISES]
    _show(row, "fewest_cards", fewest)
    _show(row, "surprises", surprises)


@inlined
def _known(table: Table, rules: Variation, seat: int) -> Known:
    own = in_lanes(table.hands[seat])
    unseen = in_lanes(rules.copies) - own - in_lanes(table.pile)
    # What the latest reshuffle did not put into the stock is elsewhere, as is everything once the stock is empty.
    reshuffled = gathered(table.recycled) & state.ALL_CARDS != 0
    in_stock_at_most = max(in_lanes(table.recycled), 255 * (not reshuffled))
    out_of_stock = unseen - min(in_stock_at_most, 255 * (table.stock_size > 0))
    return Known(own, unseen, out_of_stock, reshuffled)


@inlined
def _write_known(table: Table, rules: Variation, known: Known, row: np.ndarray) -> None:
    plain, answers = of_lanes(rules.plain_lanes), of_lanes(rules.answer_lanes)
    own, unseen = min(plain, known.own), min(plain, known.unseen)
    lengths, is_bridged = suit_totals(own), min(_bridges(own), 1)
    _show_cards(row, "held", known.own)
    _show_cards(row, "unseen", known.unseen)
    _show_cards(row, "out_of_stock", known.out_of_stock)
    _show_cards(row, "own_followers", min(plain, _followers(own) - min(own, 1)))
    _show_cards(row, "unseen_followers", min(plain, _followers(unseen)))
    _show_suits(row, "held", lengths)
    _show_suits(row, "any_held", min(lengths, 1))
    _show_suits(row, "unseen", suit_totals(unseen))
    _show_suits(row, "out_of_stock", suit_totals(min(plain, known.out_of_stock)))
    _show_suits(row, "own_bridges", suit_totals(own * is_bridged))
    _show_suits(row, "unseen_bridged", suit_totals(unseen * is_bridged))
    _show_suits(row, "unseen_bridges", suit_totals(own * _bridges(unseen)))
    _show(row, "own_wilds", byte_total(known.own - own))
    _show(row, "unseen_wilds", byte_total(known.unseen - unseen))
    if rules.special != rules.wild:
        _show_suits(row, "own_skips", suit_totals(min(of_lanes(rules.skip_lanes), own)))
        _show_suits(row, "own_draws", suit_totals(min(of_lanes(rules.draw_lanes), own)))
        _show_suits(row, "unseen_draws", suit_totals(min(of_lanes(rules.draw_lanes), unseen)))
    if rules.stacks | rules.cancels:
        _show(row, "own_answers", byte_total(min(answers, known.own)))
        _show(row, "unseen_answers", byte_total(min(answers, known.unseen)))
    _show(row, "reshuffled", known.reshuffled)
    _show(row, "discards", np.uint8(table.pile_size + table.face_down))
    _show(row, "face_down", table.face_down)


@inlined
def _bridges(cards: Simd) -> Simd:
    """For each card, how many of these plain ones are bridges for it."""
    return rank_totals(cards) - cards


@inlined
def _followers(cards: Simd) -> Simd:
    return own_suit_totals(cards) + _bridges(cards)


@inlined
def _write_turn(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    if table.phase == state.TURN and seat == table.player:  # as the other branch would, but quicker
        _write_decision(row, table.phase, 0, 0, 1, table.penalty)
    elif table.phase < state.HAND_OVER:
        direction, skips, penalty = table.direction, 0, table.penalty
        if table.phase != state.TURN:
            direction, skips, penalty = effect_of_turn(table, rules)
        decides, has_turn = _place_of(table, rules, seat, table.player), _place_of(table, rules, seat, table.turn)
        next_turn = table.turn
        for _ in range(skips + 1):
            next_turn = seat_after(rules, next_turn, direction)
        _write_decision(row, table.phase, decides, has_turn, _place_of(table, rules, seat, next_turn), penalty)
        _show(row, "reversing", (direction != table.direction) & (rules.players > 2))
        _show(row, "set_size", np.uint8(table.set_size))
    playable = table.legal & state.ALL_CARDS if seat == table.player else 0
    _show_cards(row, "playable", playable)
    _show_cards(row, "top", 1.0, table.top)
    _show_suits(row, "in_play", not suit_is_open(table, rules), table.suit)
    _show(row, "can_play", playable != 0)
    _show(row, "wild_on_top", has(rules.wild, table.top))
    _show(row, "stock", np.uint8(table.stock_size))
    _show(row, "stock_empty", table.stock_size == 0)
    _show(row, "draws", np.uint8(table.draws))
    _show(row, "passes", np.uint8(table.passes))
    _show(row, "age", table.moves)


@inlined
def _write_decision(row: np.ndarray, phase: int, decides: int, has_turn: int, plays_next: int, penalty: int) -> None:
    _show(row, "turn", 1.0, phase)
    _show_seat(row, "decides", 1.0, decides)
    _show_seat(row, "has_turn", 1.0, has_turn)
    _show_seat(row, "plays_next", 1.0, plays_next)
    _show(row, "penalty", penalty)


@inlined
def _place_of(table: Table, rules: Variation, observer: int, seat: int) -> int:
    place = (seat - observer) * table.direction
    return place + rules.players * (place < 0)


@inlined
def _expected_hand(table: Table, rules: Variation, known: Known, seat: int) -> Simd:
    """Shares the seat's cards out over the unseen ones, as its draws suggest.

    Those that it has taken since the latest reshuffle came from the stock, and its older ones are out of the stock.
    """
    history, size = table.history[seat], np.float32(table.sizes[seat])
    if_plain = min(suit_bytes(history[state.COULD_SUIT :]), rank_bytes(history[state.COULD_RANK :]))
    plain = of_lanes(rules.plain_lanes)
    could = min(if_plain, plain) + (history[state.COULD_WILD] - plain)
    taken = min(history[state.COULD_RECYCLED], table.sizes[seat]) * (table.stock_size > 0)
    old, fresh = real(known.out_of_stock), np.float32(taken)
    in_stock = real(known.unseen) - old
    weights = in_stock * max(real(min(could, taken)), DOUBT)
    if rules.players == 2 and not table.face_down:  # nobody else can hold what is out of the stock
        fresh = max(size - np.float32(byte_total(known.out_of_stock)), np.float32(0))
    else:
        old_weights = old * max(real(min(could - taken, 1)), DOUBT)
        old = min(old_weights * ((size - fresh) / max(total(old_weights), DOUBT)), old)
    return old + min(weights * (fresh / max(total(weights), DOUBT)), in_stock)


@inlined
def _write_seat(table: Table, rules: Variation, seat: int, place: int, row: np.ndarray) -> None:
    _show_seat(row, "cards", table.sizes[seat], place)
    _show_seat(row, "one_card", table.sizes[seat] == 1, place)
    if rules.target:
        _show_seat(row, "score", _share(table.scores[seat], rules.target), place)
        _show_seat(row, "points_to_go", max(rules.target - table.scores[seat], 0), place)


@inlined
def _share(part: int, whole: int) -> Any:
    return np.float32(min(part, whole)) / np.float32(max(whole, 1))


@inlined
def _write_other(table: Table, rules: Variation, seat: int, hand: Simd, place: int, row: Any) -> None:
    history, size = table.history[seat], table.sizes[seat]
    _write_seat(table, rules, seat, place, row)
    _show_seat(row, "could_wild", _share(history[state.COULD_WILD], size), place)
    _show_seat(row, "fresh", _share(history[state.COULD_RECYCLED], size), place)
    _show_seat(row, "surprises", history[state.SURPRISES], place)
    _show(row, "previous_cards", size)  # until a later seat's
    holds = suit_totals(hand * of_lanes(rules.plain_by_lane))
    could = min(of_suits(history[state.COULD_SUIT :]) / max(size, 1), 1)
    likely = min(of_suits(history[state.LIKELY_SUIT :]) / max(size, 1), 1)
    wanted, left = of_suits(history[state.WANTED :]), of_suits(history[state.LEFT :])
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


LAYOUT = ChannelLayout("v1", 1, np.float32, PARTS, write_rules, write, _style_places())
