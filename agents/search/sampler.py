"""Guesses at the hidden cards that agree with everything a seat has seen."""

import numpy as np

from crazy_eights.agents.protocol import require_view
from crazy_eights.agents.search.constraints import LEDGER, NEVER, PIECE, SLOT, STOCK, Clues, gather_clues
from crazy_eights.agents.search.determinizations import (
    EMPTY,
    Walk,
    lay_out_world,
    match_pieces,
    start_walk,
    wander,
    weigh_walk,
)
from crazy_eights.common.seeds import checked_seed, game_seeds
from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.game import Game
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.view import View

CHOICES_READ = 32  # the latest moves of other seats that count as evidence
# Swaps tried for each piece that can move
SWAPS_AT_FIRST, SWAPS_BETWEEN_GAMES = 40, 20
MOST_FIRST_WALKS = 50  # with two decks, it can take several to put a reshuffle's copies in their places


class Sampler:
    """An endless supply of games that look exactly like `view` from its seat.

    Other hands hold only what the rules allow, given every draw, pass, play and reshuffle. With `read_play`,
    hands that make the others' choices sensible are likelier; without it, all possible deals are equally likely.
    """

    def __init__(self, view: View, seed: int | None = None, *, read_play: bool = True) -> None:
        require_view(view)
        if view.decision == "over":
            raise ValueError("the game is over, so there is nothing to sample")
        self.view, self.rules = view, variation_of(view.rules)[0]
        self.known = view.to_table()
        table = self.known[0]
        self.clues = _read_clues(view, self.known, CHOICES_READ if read_play else 0)
        hidden = np.arange(len(table["sizes"])) != view.seat
        table["hands"][hidden] = table["held"][hidden] = table["sizes"][hidden] = 0

        self.walk = Walk(
            movable=self._movable_pieces(),
            likelihoods=np.ones(STOCK + 1),
            greediness=np.zeros(STOCK + 1),
            surplus=-self._latest_shuffle(),
            stream=game_seeds(checked_seed(seed), 1).astype(np.uint64),
        )
        self.clues = self._clues_to_walk_by(self.clues)
        start_walk(self.clues, self.walk)
        self._settle()

    def __iter__(self) -> "Sampler":
        return self

    def __next__(self) -> Game:
        wander(self.rules, self.clues, self.walk, SWAPS_BETWEEN_GAMES * len(self.walk.movable))
        tables = self.known.copy()
        lay_out_world(tables[0], self.rules, self.view.seat, self.clues, self.walk)
        if self.view.dealer is None:
            tables["dealer"] = tables["seed"] % self.view.rules.players
        return Game.from_table(self.view.rules, tables, self.clues.log, self.view)

    def _clues_to_walk_by(self, clues: Clues) -> Clues:
        return clues

    def _settle(self) -> None:
        """Wander until it no longer matters where the walk began."""
        weigh_walk(self.rules, self.clues, self.walk)
        for _ in range(MOST_FIRST_WALKS):
            wander(self.rules, self.clues, self.walk, SWAPS_AT_FIRST * len(self.walk.movable))
            if not self.walk.surplus.any():
                break

    def _movable_pieces(self) -> np.ndarray:
        """Those that are hidden now, bear on a choice that is read, or may have come with the latest shuffle."""
        pieces, choices = self.clues.pieces, self.clues.choices
        recent = pieces["played"] >= choices["moves"].min(initial=NEVER)
        recent |= pieces["stop"] > self.clues.ledgers["stock_start"]
        settled = (pieces["earliest"][:, self.view.seat] != NEVER) & (self.rules["copies"].max() == 1)
        return np.flatnonzero(recent & ~settled)

    def _latest_shuffle(self) -> np.ndarray:
        """The copies of each card that it put into the stock."""
        if self.clues.ledgers["stock_start"][0]:
            return self.known["recycled"][0].astype(np.int64)
        return np.bincount(self.clues.pieces["card"], minlength=CARD_KINDS)


def sample_game(view: View, seed: int | None = None, *, read_play: bool = True) -> Game:
    """One game that agrees with `view`. For many, iterate over a `Sampler`."""
    return next(Sampler(view, seed, read_play=read_play))


def _read_clues(view: View, known: np.ndarray, choices: int) -> Clues:
    """The clues, with every piece in a slot."""
    log, first = view.log, view.first_table()
    first["scores"], first["hand_number"] = known["scores"], known["hand_number"]
    played = np.count_nonzero(log["action"] <= JOKER)
    size = played + sum(view.hand_sizes) + view.stock_size + int(known["face_down"][0])
    clues = Clues(np.zeros(size, SLOT), np.zeros(size, PIECE), np.zeros(choices, TABLE), log, np.zeros(1, LEDGER))
    gather_clues(first[0], variation_of(view.rules)[0], view.seat, known["hands"][0, view.seat], clues)
    clues = clues._replace(choices=clues.choices[: clues.ledgers["choices"][0]])
    clues.slots["piece"] = clues.pieces["slot"] = EMPTY
    if not match_pieces(clues, *np.full((3, size + 1), EMPTY)):
        raise ValueError("no deal agrees with this view: its events contradict each other or its hand")
    return clues
