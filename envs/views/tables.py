"""The engine's table for a view: where its events start, and then the seat's own cards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from crazy_eights.envs.cards import CARD_KINDS, JOKER, SUITS, card_code, parse_card, suit_of
from crazy_eights.envs.engine.replay import lay_out
from crazy_eights.envs.engine.single import rebuild_one
from crazy_eights.envs.engine.state import COULD_SUIT, DECISIONS, LIKELY_SUIT, NO_CARD, TABLE, WANTED, Table
from crazy_eights.envs.engine.tokens import UNKNOWN_CARD
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.view_json import Origin
from crazy_eights.envs.views.information import Step


def before_the_deal(dealer: int, starter: int) -> np.ndarray:
    """A new array of one table, which the engine deals when it retraces a log."""
    tables = np.frombuffer(bytearray(TABLE.itemsize), TABLE)  # quicker than `zeros`
    tables["dealer"], tables["starter"] = dealer, starter
    return tables


def table_at(origin: Origin, rules: Rules) -> np.ndarray:
    """A new array of one table, whose hands have their sizes and no cards. Without a size, the stock has the rest."""
    return np.frombuffer(bytearray(_table_bytes(origin, rules)), TABLE)


def table_after(
    first: np.ndarray, rules: Rules, log: np.ndarray, seat: int, hand: Counter[int], draws: bytes
) -> np.ndarray:
    """A new array of one table, after a log that starts at `first`. The seat has this hand, and has had these draws."""
    tables, copies = first.copy(), np.bincount(np.fromiter(hand.elements(), int), minlength=CARD_KINDS)
    table, variations = tables[0], variation_of(rules)
    rebuild_one(tables, variations, log.copy(), copies, (seat, 0, draws[-1] if draws else NO_CARD))
    for card in np.flatnonzero(copies + table["pile"] > variations["copies"][0]).tolist():
        raise ValueError(f"the deck has no {card_code(card)} left for the hand")
    table["drawn"] = table["drawn"] if table["draws"] and table["drawn"] != UNKNOWN_CARD else NO_CARD
    return tables


def last_decision(
    first: np.ndarray, rules: Rules, log: np.ndarray, seat: int, hand: Iterable[int], steps: Sequence[Step]
) -> int | None:
    """The place in the log of the seat's latest move that had an alternative, or that may have had one."""
    held, draws = Counter(map(int, hand)), bytes(card for step in steps for card in step.cards)
    for place, (mover, action, _, cards) in reversed([*enumerate(steps)]):
        held.subtract(cards)
        draws = draws[: len(draws) - len(cards)]
        if mover == seat:
            held[action] += action <= JOKER
            if min(held.values()) < 0 or UNKNOWN_CARD in draws[-1:]:  # its hand at the time is not known
                return place
            if int(table_after(first, rules, log[:place], seat, held, draws)["legal"][0]).bit_count() > 1:
                return place
    return None


def note_lacks(table: Table, lacks: Sequence[Sequence[str]]) -> None:
    for seat, suits in enumerate(lacks):
        for suit in map(SUITS.index, suits):
            table["history"][seat, [COULD_SUIT + suit, LIKELY_SUIT + suit]] = 0


def take_up_hand(table: Table, rules: Rules, seat: int, hand: Iterable[str], drawn: str | None) -> None:
    """The other hands and the stock get the unseen cards, and the table its legal actions."""
    table["drawn"] = NO_CARD if drawn is None else parse_card(drawn)
    lay_out(table, variation_of(rules)[0], seat, copies_of(hand))


def copies_of(codes: Iterable[str]) -> np.ndarray:
    return np.bincount(np.fromiter(map(parse_card, codes), int), minlength=CARD_KINDS)


def earlier_in_set(table: Table) -> list[int]:
    return table["set_cards"][: table["set_size"]].tolist()


@lru_cache(maxsize=256)
def _table_bytes(origin: Origin, rules: Rules) -> bytes:
    table, sizes, top = np.zeros(1, TABLE)[0], origin.hand_sizes, parse_card(origin.top)
    rest = len(rules.cards) - sum(sizes) - len(origin.gone) - 1
    table["sizes"][: rules.players] = sizes
    table["history"][: rules.players, :WANTED] = np.array(sizes)[:, None]
    note_lacks(table, origin.lacks)
    table["pile"], table["pile_size"] = copies_of([origin.top, *origin.gone]), 1 + len(origin.gone)
    table["stock_size"] = rest if origin.stock_size is None else origin.stock_size
    table["face_down"] = rest - table["stock_size"]
    table["top"], table["suit"] = top, SUITS.index(origin.suit) if origin.suit else suit_of(top) % len(SUITS)
    table["phase"], table["draws"] = DECISIONS.index(origin.decision), origin.drew
    table["set_size"] = size = len(origin.earlier_in_set)
    table["set_cards"][:size] = [*map(parse_card, origin.earlier_in_set)]
    for name in ("penalty", "direction", "player", "turn"):
        table[name] = getattr(origin, name)
    table["dealer"] = (origin.player - 1) % rules.players if origin.dealer is None else origin.dealer
    table["starter"] = table["drawn"] = NO_CARD
    return table.tobytes()
