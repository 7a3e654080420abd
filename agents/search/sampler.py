"""The simplest belief: a Markov chain of determinizations that agree with everything a seat has seen."""

from collections.abc import Callable

import numpy as np

from crazy_eights.agents.protocol import require_view
from crazy_eights.agents.search.chain import EMPTY, Chain, burn_in, match_pieces
from crazy_eights.agents.search.constraints import COUNTS, NEVER, PIECE, SLOT, STOCK, Constraints, gather_constraints
from crazy_eights.agents.search.core import Determinizations
from crazy_eights.agents.search.particles import draw_tables
from crazy_eights.common.seeds import checked_seed, game_seeds
from crazy_eights.envs.cards import CARD_KINDS, JOKER
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.tables import table_at
from crazy_eights.envs.views.view import View

CHOICES_READ = 32  # the latest moves of other seats that count as evidence
SWAPS_A_PIECE = 20  # between the games that a caller gets
SWAPS_IN_A_SEARCH = 16  # in all, since many determinizations that are much alike serve better than a few that are not


class Sampler:
    """An endless supply of determinizations of a view. Each is a game that looks exactly like it from its seat.

    Other hands hold only what the rules allow, given every draw, pass, play and reshuffle. With `read_play`,
    hands that make the others' choices sensible are likelier; without it, all possible deals are equally likely.
    """

    def __init__(self, view: View, seed: int | None = None, *, read_play: bool = True) -> None:
        require_view(view)
        if view.decision == "over":
            raise ValueError("the game is over, so there is nothing to sample")
        self.view, choices = view, CHOICES_READ if read_play else 0
        # A site's events are only evidence, which a player who draws by choice can contradict.
        for first in [
            view.first_table(),
            *([table_at(view.origin, view.rules)] if view.is_lenient and view.origin else []),
        ]:
            if chain := _chain_of(view, first, choices, checked_seed(seed), self._weighed_by):
                break
        else:
            raise ValueError("no deal agrees with this view: its events contradict each other or its hand")
        self.chain: Chain = chain
        burn_in(self.chain)

    def __iter__(self) -> "Sampler":
        return self

    def __next__(self) -> Game:
        tables, _ = self._tables(1, SWAPS_A_PIECE * len(self.chain.movable))
        if self.view.dealer is None:
            tables["dealer"] = tables["seed"] % self.view.rules.players
        return Game.from_table(self.view.rules, tables, self.chain.log, self.view)

    def sample(self, count: int) -> Determinizations:
        tables, greediness = self._tables(count, SWAPS_IN_A_SEARCH)
        greediness[:, [self.view.seat, STOCK]] = 0
        is_greedy = np.random.default_rng(self.chain.stream).random(greediness.shape) < greediness
        return Determinizations(tables, np.arange(count) / count, is_greedy @ (1 << np.arange(STOCK + 1)))

    def _tables(self, count: int, swaps: int) -> tuple[np.ndarray, np.ndarray]:
        tables, greediness = np.empty(count, TABLE), np.empty((count, STOCK + 1))
        draw_tables(self.chain, self.view.seat, swaps, tables, greediness)
        return tables, greediness

    def _weighed_by(self, constraints: Constraints) -> Constraints:
        """With the choices by which the chain is to weigh its swaps."""
        return constraints


def sample_game(view: View, seed: int | None = None, *, read_play: bool = True) -> Game:
    """One determinization of a view. For many, iterate over a `Sampler`."""
    return next(Sampler(view, seed, read_play=read_play))


def has_a_deal(view: View) -> bool:
    """Whether any deal agrees with all that the seat has seen."""
    return _chain_of(view, view.first_table(), 0, 0, lambda constraints: constraints) is not None


def _chain_of(
    view: View, first: np.ndarray, choices: int, seed: int, weighed_by: Callable[[Constraints], Constraints]
) -> Chain | None:
    """With each piece in a slot, if that can be done. `first` is the table at which the log starts."""
    known = view.table_to_play_on()
    constraints = _constraints_of(view, first, known, choices)
    for name in ("hands", "held", "sizes"):
        known[name][0, np.arange(STOCK) != view.seat] = 0
    # The copies of each card that the latest shuffle put into the stock
    all_cards = np.bincount(constraints.pieces["card"], minlength=CARD_KINDS)
    shuffled = known["recycled"][0].astype(np.int64) if constraints.counts["stock_start"][0] else all_cards
    chain = Chain(
        *weighed_by(constraints),
        variations=variation_of(view.rules),
        known=known,
        movable=_movable_pieces(view, constraints),
        likelihoods=np.ones(STOCK + 1),
        greediness=np.zeros(STOCK + 1),
        surplus=-shuffled,
        stream=game_seeds(seed, 1).astype(np.uint64),
    )
    return chain if match_pieces(chain, *np.full((3, len(constraints.slots) + 1), EMPTY)) else None


def _constraints_of(view: View, first: np.ndarray, known: np.ndarray, choices: int) -> Constraints:
    """No piece is in a slot yet."""
    log = view.log
    first["scores"], first["hand_number"] = known["scores"], known["hand_number"]
    played = np.count_nonzero(log["action"] <= JOKER)
    size = played + sum(view.hand_sizes) + view.stock_size + int(known["face_down"][0])
    found = Constraints(np.zeros(size, SLOT), np.zeros(size, PIECE), np.zeros(choices, TABLE), log, np.zeros(1, COUNTS))
    gather_constraints(first[0], variation_of(view.rules)[0], view.seat, known["hands"][0, view.seat], found)
    found.slots["piece"] = found.pieces["slot"] = EMPTY
    return found._replace(choices=found.choices[: found.counts["choices"][0]])


def _movable_pieces(view: View, constraints: Constraints) -> np.ndarray:
    """Those that are hidden now, bear on a choice that is read, or may have come with the latest shuffle."""
    pieces = constraints.pieces
    recent = pieces["played"] >= constraints.choices["moves"].min(initial=NEVER)
    recent |= pieces["stop"] > constraints.counts["stock_start"]
    settled = (pieces["earliest"][:, view.seat] != NEVER) & (variation_of(view.rules)["copies"].max() == 1)
    return np.flatnonzero(recent & ~settled)
