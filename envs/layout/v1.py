"""Version 1 of the observation: the hand and the table as tensors. `web/bot/observe_v1.mjs` is its twin."""

from typing import Any, NamedTuple

import numpy as np

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import CARD_KINDS, JOKER, MAX_CARDS, MAX_PLAYERS
from crazy_eights.envs.engine import state
from crazy_eights.envs.engine.legal import suit_is_open
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.card_simd import (
    of_cards,
    of_ranks,
    of_set,
    of_suits,
    rank_totals,
    suit_totals,
    to_cards,
)
from crazy_eights.envs.engine.native.jit import inlined, shared
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH, Simd, load, store, total
from crazy_eights.envs.engine.state import Table, Variation
from crazy_eights.envs.engine.turns import are_partners, effect_of_turn, seat_after
from crazy_eights.envs.layout.base import StylePlaces
from crazy_eights.envs.layout.channels import ChannelLayout, channel_writer, part_of
from crazy_eights.envs.layout.v1_channels import CARD_RULES, CARDS, MEANINGS, SEATS, SUITS, TABLE

DOUBT = 0.02  # the weight left to a card that the evidence speaks against
SLIGHT = 0.05  # added to a divisor that may be zero

CHANNELS = {part: {name: number for number, name in enumerate(channels)} for part, channels in MEANINGS.items()}
PARTS = {
    "cards": part_of((CARD_KINDS,), CARDS, "a row for each card, by its number; zero for one that the deck lacks"),
    "suits": part_of((4,), SUITS, "a row for each suit"),
    "seats": part_of((MAX_PLAYERS,), SEATS, "a row for each seat from the observer's on; zero for an absent one"),
    "table": part_of((), TABLE, "the state of play, and then the rules"),
}
_SUITS_AT, _SEATS_AT, _TABLE_AT, _SIZE = np.cumsum([np.prod(part.shape) for part in PARTS.values()]).tolist()
_RULES_AT = _SUITS_AT - CARD_KINDS * len(CARD_RULES)  # from here on, a row starts as a copy of the template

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
            "two_players": players == 2,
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
    """What the observer knows of each card."""

    wild: Simd
    plain: Simd
    own: Simd
    unseen: Simd
    out_of_stock: Simd
    all_out_of_stock: float
    face_down: int


@shared
def write(table: Table, rules: Variation, seat: int, row: np.ndarray) -> None:
    for place in range(_RULES_AT, _SIZE - SIMD_WIDTH, SIMD_WIDTH):
        store(row, place, load(rules.template_v1, place))
    store(row, _SIZE - SIMD_WIDTH, load(rules.template_v1, _SIZE - SIMD_WIDTH))
    next_turn = _write_play(table, rules, seat, row)
    known = _write_known(table, rules, seat, row)
    other, fewest, surprises = seat, MAX_CARDS, 0
    for place in range(rules.players):
        hand = _expected_hand(table, rules, known, other) if place else known.own
        _write_seat(table, rules, known, other, hand, place, row)
        _show_seat(row, "plays_next", other == next_turn, place)
        for neighbour, its_place in enumerate((1, 2, rules.players - 1)):
            if place == its_place:
                _write_neighbour(table, known, other, hand, neighbour, row)
        if place == 1:
            _write_outlook(table, rules, known, other, hand, row)
        if not are_partners(rules, seat, other):
            fewest = min(fewest, table.sizes[other])
            surprises += table.history[other, state.SURPRISES]
        other = seat_after(rules, other, table.direction)
    if rules.players == 2:
        _show_cards(row, "second_holds", of_set(0))
    _show(row, "previous_cards", table.sizes[seat_after(rules, seat, -table.direction)])
    _show(row, "fewest_cards", fewest)
    _show(row, "surprises", surprises)


@inlined
def _write_play(table: Table, rules: Variation, seat: int, row: np.ndarray) -> int:
    """The decision and the turn so far. It returns the seat that has the next turn as things stand."""
    direction, skips, penalty = table.direction, 0, table.penalty
    if state.TURN < table.phase < state.HAND_OVER:
        direction, skips, penalty = effect_of_turn(table, rules)
    next_turn = table.turn
    for _ in range(skips + 1):
        next_turn = seat_after(rules, next_turn, direction)
    if table.phase < state.HAND_OVER:
        _show(row, "turn", 1, table.phase)
    playable = table.legal & state.ALL_CARDS if seat == table.player else 0
    _show_cards(row, "playable", of_set(playable))
    _show_cards(row, "top", of_set(1 << table.top))
    row[_SUITS_AT + 4 * _IN_PLAY + table.suit] = not suit_is_open(table, rules)
    _show(row, "can_play", playable != 0)
    _show(row, "wild_on_top", has(rules.wild, table.top))
    _show(row, "penalty", penalty)
    _show(row, "reversing", (direction != table.direction) & (rules.players > 2))
    _show(row, "set_size", table.set_size)
    _show(row, "draws", table.draws)
    _show(row, "passes", table.passes)
    _show(row, "age", table.moves)
    _show(row, "stock", table.stock_size)
    _show(row, "stock_empty", table.stock_size == 0)
    return next_turn


_IN_PLAY = CHANNELS["suits"]["in_play"]


@inlined
def _write_known(table: Table, rules: Variation, seat: int, row: np.ndarray) -> Known:
    copies, own, discarded = of_cards(rules.copies), of_cards(table.hands[seat]), of_cards(table.pile)
    wild, recycled = of_set(rules.wild), of_cards(table.recycled)
    plain, unseen, reshuffled = min(copies, 1) - wild, max(copies - own - discarded, 0), total(recycled) > 0
    # What the latest reshuffle did not put into the stock is elsewhere, as is everything once the stock is empty.
    out_of_stock = max(unseen - (recycled + 4 * (not reshuffled)) * (table.stock_size > 0), 0)
    discards = rules.deck_size - table.stock_size
    for each in range(rules.players):
        discards -= table.sizes[each]
    known = Known(wild, plain, own, unseen, out_of_stock, total(out_of_stock), max(discards - table.pile_size, 0))

    spent = min(own, plain)
    _show_cards(row, "held", own)
    _show_cards(row, "discarded", discarded)
    _show_cards(row, "unseen", unseen)
    _show_cards(row, "out_of_stock", out_of_stock)
    _show_cards(row, "own_of_rank", rank_totals(own * plain) * plain - spent)
    _show_cards(row, "own_followers", _following(own * plain) * plain - spent)
    _show_cards(row, "unseen_followers", _following(unseen * plain) * plain)
    _show_suits(row, "held", suit_totals(own * plain))
    _show_suits(row, "unseen", suit_totals(unseen * plain))
    _show_suits(row, "out_of_stock", suit_totals(out_of_stock * plain))
    _show(row, "discards", max(discards, 0))
    _show(row, "face_down", known.face_down)
    _show(row, "reshuffled", reshuffled)
    _show(row, "out_of_stock", known.all_out_of_stock)
    _show(row, "unseen_wilds", total(unseen * wild))
    return known


@inlined
def _following(cards: Simd) -> Simd:
    """For each card, how many of these plain ones follow it."""
    return to_cards(suit_totals(cards)) + (rank_totals(cards) - cards)


@inlined
def _expected_hand(table: Table, rules: Variation, known: Known, seat: int) -> Simd:
    """Shares the seat's cards out over the unseen ones, as its draws suggest.

    Those that it has taken since the latest reshuffle came from the stock, and its older ones are out of the stock.
    """
    history, size = table.history[seat], np.float32(table.sizes[seat])
    if_plain = min(to_cards(of_suits(history[state.COULD_SUIT :])), of_ranks(history[state.COULD_RANK :]))
    could = if_plain * known.plain + history[state.COULD_WILD] * known.wild
    fresh, doubt = min(np.float32(history[state.COULD_RECYCLED] * (table.stock_size > 0)), size), DOUBT
    if rules.players == 2 and not known.face_down:  # nobody else can hold what is out of the stock
        fresh, doubt = max(size - known.all_out_of_stock, np.float32(0)), 1.0
    old_weight = known.out_of_stock * min(max(could - fresh, doubt), 1)
    fresh_weight = (known.unseen - known.out_of_stock) * max(min(could, fresh), DOUBT)
    old = old_weight * ((size - fresh) / max(total(old_weight), np.float32(DOUBT)))
    return min(old + fresh_weight * (fresh / max(total(fresh_weight), np.float32(DOUBT))), known.unseen)


@inlined
def _write_seat(table: Table, rules: Variation, known: Known, seat: int, hand: Simd, place: int, row: Any) -> None:
    history, size = table.history[seat], table.sizes[seat]
    _show_seat(row, "decides", seat == table.player, place)
    _show_seat(row, "has_turn", seat == table.turn, place)
    _show_seat(row, "cards", size, place)
    _show_seat(row, "one_card", size == 1, place)
    _show_seat(row, "points", total(hand * of_cards(rules.points)), place)
    _show_seat(row, "wilds", total(hand * known.wild), place)
    if rules.stacks | rules.cancels:
        _show_seat(row, "answers", total(hand * of_set(rules.stacks | rules.cancels)), place)
    _show_seat(row, "could_wild", _share(history[state.COULD_WILD], size), place)
    _show_seat(row, "fresh", _share(history[state.COULD_RECYCLED], size), place)
    _show_seat(row, "surprises", history[state.SURPRISES], place)
    if rules.target:
        _show_seat(row, "score", _share(table.scores[seat], rules.target), place)
        _show_seat(row, "points_to_go", max(rules.target - table.scores[seat], 0), place)


@inlined
def _share(part: Any, whole: int) -> Any:
    return min(part / max(whole, 1), 1)


@inlined
def _write_neighbour(table: Table, known: Known, seat: int, hand: Simd, neighbour: int, row: np.ndarray) -> None:
    history, size = table.history[seat], table.sizes[seat]
    _show_cards(row, "next_holds", hand, neighbour)
    _show_suits(row, "next_holds", suit_totals(hand * known.plain), neighbour)
    _show_suits(row, "next_could", _share(of_suits(history[state.COULD_SUIT :]), size), neighbour)
    _show_suits(row, "next_likely", _share(of_suits(history[state.LIKELY_SUIT :]), size), neighbour)
    _show_suits(row, "next_wanted", of_suits(history[state.WANTED :]), neighbour)
    _show_suits(row, "next_left", of_suits(history[state.LEFT :]), neighbour)


@inlined
def _write_outlook(table: Table, rules: Variation, known: Known, seat: int, hand: Simd, row: np.ndarray) -> None:
    """What the next player can reply to each card, and to each suit if it is named."""
    plain, wild, size = known.plain, known.wild, np.float32(max(table.sizes[seat], 1))
    replies = hand * plain
    followers, of_suit = _following(replies), suit_totals(replies)
    _show_cards(row, "next_followers", followers * plain)
    if rules.special != rules.wild:
        attacks = min(of_cards(rules.draw) + of_cards(rules.seats_skipped), 1)
        _show_suits(row, "next_attacks", suit_totals(replies * attacks))

    # A card that is all but certain counts threefold, which leaves next to no chance that it is missing.
    sureness = hand / max(known.unseen, 1)
    weights = hand * (1 + 2 * sureness * sureness)
    no_wild = _chance_of_none(total(weights * wild), total(hand * wild), size)
    lacks_suit = _chance_of_none(suit_totals(weights * plain), of_suit, size)
    _show(row, "next_no_wild", no_wild)
    _show_cards(row, "next_stuck", _chance_of_none(_following(weights * plain), followers, size) * no_wild * plain)
    _show_suits(row, "next_stuck", lacks_suit * (no_wild if rules.wild_on_wild else 1))

    drawable, stock = known.unseen - known.out_of_stock, table.stock_size
    in_stock, wilds = stock / max(total(drawable), max(stock, 1)), total(drawable * wild)
    most = 1 if rules.drawn_card == state.ENDS_TURN else rules.max_draws
    after_card = (_following(drawable * plain) + wilds) * in_stock
    after_suit = (suit_totals(drawable * plain) + wilds * rules.wild_on_wild) * in_stock
    _show_cards(row, "next_draws", min((stock + 1) / (after_card + 1), most) * plain)
    _show_suits(row, "next_draws", min((stock + 1) / (after_suit + 1), most))

    own_followers = _following(known.own * plain)  # a card that is played would itself have followed each reply
    traps = _following(replies * min(max(2 - own_followers, 0), 1))
    _show_cards(row, "next_traps", min(traps / (followers + SLIGHT), 1) * plain)
    _show_suits(row, "next_traps", suit_totals(replies * max(1 - own_followers, 0)) / (of_suit + SLIGHT))


@inlined
def _chance_of_none(weight: Any, expected: Any, size: float) -> Any:
    """About `exp(-weight)`, in a few products, and less where the `expected` cards are much of the hand."""
    root = max(1 - weight * (1 + expected * (1 / size)) * 0.125, 0)
    square = root * root
    return square * square * (square * square)


def _style_places() -> StylePlaces:
    by_choice, penalty, reshuffle, surprises = (
        _TABLE_AT + CHANNELS["table"][name] for name in ("voluntary_draw", "penalty", "reshuffle", "surprises")
    )
    held, wild = (CARD_KINDS * CHANNELS["cards"][name] for name in ("held", "wild"))
    cards = range(held, held + JOKER), range(wild, wild + JOKER)
    return StylePlaces(by_choice, penalty, reshuffle, range(surprises, surprises + 1), *cards)


LAYOUT = ChannelLayout(1, np.float32, PARTS, write_rules, write, _style_places())
