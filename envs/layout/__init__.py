"""The observation's layout, version 0: the same bytes for every variation and table size.

Seats are counted from the observer in the direction of play, so seat 1 and opponent 0 is whoever plays next.
Rows of absent seats are zero. Every number stops at 255 or at the stated limit.
"""

from typing import NamedTuple

import numpy as np

from crazy_eights.envs.cards import MAX_CARDS, MAX_PLAYERS, OPPONENTS

OBSERVATION_VERSION = 0

# The bits of `effects`
DRAW_BITS, STACKS_BIT, CANCELS_BIT, SKIP_BIT, REVERSE_BIT = 15, 16, 32, 64, 128
MOST_WANTED = 4


class Field(NamedTuple):
    shape: tuple[int, ...]
    high: int
    meaning: str


PLAY = {
    "hand": Field((53,), 4, "copies of each card that the observer holds"),
    "discards": Field((53,), 4, "copies in the discard pile, top card included; and any suit left out"),
    "recycled": Field((53,), 4, "copies that the latest reshuffle put into the stock"),
    "top_suit": Field((4,), 1, "the top card's own suit; none for a joker"),
    "top_rank": Field((14,), 1, "the top card's rank; a joker is the last"),
    "suit": Field((4,), 1, "the suit in play; none while a wild card waits for its suit"),
    "drawn_suit": Field((4,), 1, "suit of the card that the observer has just drawn in this turn"),
    "drawn_rank": Field((14,), 1, "its rank"),
    "decision": Field((4,), 1, "what is being decided: turn, suit, call, catch; none once the game is over"),
    "to_act": Field((1,), OPPONENTS, "the seat that decides"),
    "turn": Field((1,), OPPONENTS, "the seat whose turn it is; not `to_act` during a catch"),
    "reversed": Field((1,), 1, "1 while play runs down the seats"),
    "penalty": Field((1,), 255, "cards pending"),
    "draws": Field((1,), MAX_CARDS, "cards drawn in this turn"),
    "passes": Field((1,), MAX_PLAYERS, "turns in a row that were only a pass"),
    "stock_size": Field((1,), MAX_CARDS, "cards in the stock"),
    "hand_sizes": Field((MAX_PLAYERS,), MAX_CARDS, "cards in each hand"),
    "scores": Field((MAX_PLAYERS,), 255, "each total, in 255ths of the target; zero without one"),
    "points_to_go": Field((MAX_PLAYERS,), 255, "the target less each total; zero without one"),
}
HISTORY = {
    "could_suit": Field((OPPONENTS, 4), MAX_CARDS, "how many of its cards could be plain ones of each suit"),
    "could_rank": Field((OPPONENTS, 13), MAX_CARDS, "how many could be plain ones of each rank"),
    "could_wild": Field((OPPONENTS,), MAX_CARDS, "how many could be wild"),
    "could_recycled": Field((OPPONENTS,), MAX_CARDS, "how many it has drawn since the latest reshuffle"),
    "likely_suit": Field((OPPONENTS, 4), MAX_CARDS, "`could_suit`, if it passes or plays wild only when stuck"),
    "wanted": Field((OPPONENTS, 4), MOST_WANTED, "4 for a suit it named, 2 for one it changed to; 1 less a play"),
    "left": Field((OPPONENTS, 4), 255, "times it has changed away from each suit since it last played it"),
    "surprises": Field((OPPONENTS,), 255, "cards it played that its draws had seemed to rule out"),
}
RULES = {
    "effects": Field((53,), 255, "each card's draw (up to 15) + 16 stacks + 32 cancels + 64 skip + 128 reverse"),
    "copies": Field((14,), 4, "copies of each rank in one suit of the deck; then jokers"),
    "wild_rank": Field((13,), 1, "the wild rank"),
    "players": Field((1,), MAX_PLAYERS, "the table's size"),
    "wild_points": Field((1,), 255, "what a card of the wild rank is worth"),
    "wild_on_wild": Field((1,), 1, "the option"),
    "max_draws": Field((1,), MAX_CARDS, "the option; 0 for no limit"),
    "voluntary_draw": Field((1,), 1, "the option"),
    "reshuffle": Field((1,), 1, "the option"),
    "finish_on_special": Field((1,), 1, "the option"),
    "last_card": Field((2,), 1, "catch, mau"),
    "penalty_scoring": Field((1,), 1, "1 if the lowest total wins"),
    "target": Field((1,), 255, "the target in tens, rounded up; 0 for a single hand"),
}
FIELDS = PLAY | HISTORY | RULES

OBSERVATION = np.dtype([(name, np.uint8, field.shape) for name, field in FIELDS.items()])
OBSERVATION_SIZE = OBSERVATION.itemsize


def _slices() -> dict[str, slice]:
    ends = np.cumsum([OBSERVATION[name].itemsize for name in FIELDS]).tolist()
    return {name: slice(start, end) for name, start, end in zip(FIELDS, [0, *ends], ends, strict=False)}


SLICES = _slices()
HIGH = np.concatenate([np.full(field.shape, field.high, np.uint8).ravel() for field in FIELDS.values()])


def unpack(observation: np.ndarray) -> dict[str, np.ndarray]:
    """The named parts of one observation or of a batch, each in its own shape."""
    batch = observation.shape[:-1]
    return {name: observation[..., SLICES[name]].reshape(*batch, *f.shape) for name, f in FIELDS.items()}


def could_hold(observation: np.ndarray) -> np.ndarray:
    """For each opponent and card, shape (..., 6, 53): how many of its cards could be that card.

    Zero is certain where drawing by choice is not allowed, and evidence where it is.
    """
    part = unpack(observation)
    suit, rank = np.divmod(np.arange(52), 13)
    could = np.minimum(part["could_suit"][..., suit], part["could_rank"][..., rank])
    wild = part["could_wild"][..., None]
    could = np.concatenate([np.where(part["wild_rank"][..., None, rank], wild, could), wild], axis=-1)
    copies = part["copies"][..., np.append(rank, 13)]
    all_recycled = (part["recycled"] == copies)[..., None, :]
    could = np.where(all_recycled, np.minimum(could, part["could_recycled"][..., None]), could)
    return could * (copies > part["hand"] + part["discards"])[..., None, :]
