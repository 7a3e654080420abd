"""Positions as people give them: without the history of the hand."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np

from crazy_eights.common.formats import VIEW_VERSION
from crazy_eights.common.parsing import prefixed, whole_number
from crazy_eights.common.seeds import game_seeds
from crazy_eights.envs.cards import SUITS, parse_card
from crazy_eights.envs.fields import CardsLike, code_of, read_cards, read_numbers, read_suit, require
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.view_json import Origin, for_a_table_of
from crazy_eights.envs.views.origin import check_hands, require_in_deck
from crazy_eights.envs.views.tables import copies_of
from crazy_eights.envs.views.view import View


def position(
    rules: RulesLike,
    hand: CardsLike,
    top: SupportsIndex | str,
    hand_sizes: Sequence[int] | str,
    *,
    suit: int | str | None = None,
    penalty: int = 0,
    scores: Sequence[int] | str | None = None,
    stock_size: int | None = None,
    gone: CardsLike = (),
    lacks: Mapping[int, Any] | Sequence[Any] | str = (),
    drawn: SupportsIndex | str | None = None,
    draws: int | None = None,
    decision: str = "turn",
    earlier_in_set: CardsLike = (),
    silent: int | None = None,
    dealer: int | None = None,
) -> View:
    """A view without a history, for seat 0 to act. The other seats follow in the order of play.

    `gone` are discards that everyone has seen, and `lacks` gives suits by seat. `drawn` is the last of the `draws`
    cards that the seat has drawn in this turn. `earlier_in_set` are the cards of a set under the top card, whose
    effects still wait. What is not given is unknown.
    """
    sizes = _read("hand_sizes", read_numbers, hand_sizes)
    loaded = for_a_table_of(len(sizes), rules)
    return View.from_json(
        {
            "version": VIEW_VERSION,
            "rules": loaded.to_dict() | {"players": loaded.players},
            "hand": hand,
            "top": _read("top", code_of, top),
            "hand_sizes": sizes,
            "suit": None if suit is None else SUITS[_read("suit", read_suit, suit)],
            "penalty": penalty,
            "scores": None if scores is None else _read("scores", read_numbers, scores),
            "stock_size": stock_size,
            "gone": gone,
            "lacks": lacks,
            "drawn": None if drawn is None else _read("drawn", code_of, drawn),
            "draws": None if draws is None else _read("draws", whole_number, draws),
            "decision": decision,
            "earlier_in_set": earlier_in_set,
            "silent": silent,
            "dealer": dealer,
        }
    )


def full_position(
    rules: RulesLike, hands: Sequence[CardsLike], top: int | str, seed: int, stock: CardsLike = (), **facts: Any
) -> tuple[Rules, np.ndarray, Origin]:
    """An array of one engine table with every card in a place."""
    require(not isinstance(hands, str), "hands", "give a list with each seat's cards")
    held, on_top = [_read("hands", read_cards, hand) for hand in hands], _read("stock", read_cards, stock)
    view = position(rules, held[0] if held else (), top, [*map(len, held)], **facts)
    if len(on_top) > view.stock_size:
        require(facts.get("stock_size") is None, "stock", f"lists more than the {view.stock_size} cards of stock_size")
        facts["stock_size"] = len(on_top)
        view = position(rules, held[0], top, view.hand_sizes, **facts)
    rules, origin, tables = view.rules, view.origin, view.to_table()
    assert origin is not None
    placed = {"gone": [origin.top, *origin.gone], "hands": [code for hand in held for code in hand], "stock": on_top}
    require_in_deck(rules, placed)
    check_hands(origin, rules, {seat: map(parse_card, hand) for seat, hand in enumerate(held)})

    table = tables[0]
    for seat, hand in enumerate(held):
        table["hands"][seat], table["held"][seat] = copies_of(hand), sum({1 << parse_card(code) for code in hand})
    rest = Counter(rules.cards) - Counter(parse_card(code) for codes in placed.values() for code in codes)
    order = [*map(parse_card, on_top), *np.random.default_rng(seed).permutation([*rest.elements()])]
    table["stock"][: view.stock_size] = order[: view.stock_size][::-1]
    table["seed"], (table["card_stream"], table["bot_stream"]) = seed, game_seeds(seed, 2)
    return rules, tables, origin


def _read(field: str, reader: Callable[[Any], Any], given: Any) -> Any:
    with prefixed(f"{field}: "):
        return reader(given)
