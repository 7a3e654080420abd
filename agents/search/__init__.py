"""Monte Carlo search: try each move in many guesses at the hidden cards, and keep the one that wins most."""

from typing import Any

import numpy as np
from pydantic import Field

from crazy_eights.agents.bots.lapses import Lapses
from crazy_eights.agents.protocol import require_turn
from crazy_eights.agents.search.rollouts import playout_move, try_actions
from crazy_eights.agents.search.sampler import Sampler
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import CALL, CATCH
from crazy_eights.envs.engine.state import TABLE
from crazy_eights.envs.variation import variation_of
from crazy_eights.envs.views.view import View

PLAYOUTS = 2_500
ROUNDS, FEWEST_DEALS = 6, 24  # moves that are clearly behind are dropped after each round
SWAPS_BETWEEN_DEALS = 16
LONGEST_PLAYOUT = 400  # moves; some rules let a hand go round for thousands
# The expert's own move starts ahead by this many standard deviations of one result, so noise alone seldom beats it.
HEAD_START = 14
CLEARLY_BEHIND = 1.5  # standard errors


class SearchOptions(Lapses):
    playouts: int | None = Field(default=None, ge=1, le=1_000_000)
    policy: Any = None  # an agent, to guide it


class Search:
    """Spends at most `playouts` hands on a decision, so a seed fixes its moves on any machine."""

    name = "search"

    def __init__(self, playouts: int = PLAYOUTS, seed: int | None = None) -> None:
        self.playouts = SearchOptions.parse({"playouts": playouts}).playouts or PLAYOUTS
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def act(self, view: View) -> int:
        require_turn(view)
        legal = view.legal_actions()
        if len(legal) == 1 or CALL in legal or CATCH in legal:
            return int(legal[-1])

        sampler = Sampler(view, int(self._generator.integers(2**63)))
        rules = variation_of(view.rules).copy()[0]
        rules["max_moves"] = min(rules["max_moves"], len(sampler.clues.log) + LONGEST_PLAYOUT)
        favourite = playout_move(view.to_table()[0], rules)
        actions, results = np.array(legal, np.int64), np.zeros((0, len(legal)))
        best, left, scratch = favourite, self.playouts, np.zeros(2, TABLE)
        for rounds_left in range(ROUNDS, 0, -1):
            deals = min(max(left // rounds_left, FEWEST_DEALS * len(actions)), left) // len(actions)
            if len(actions) == 1 or not deals:
                break
            batch = np.empty((deals, len(actions)))
            try_actions(sampler.known, scratch, rules, sampler.clues, sampler.walk, SWAPS_BETWEEN_DEALS, actions, batch)
            left -= batch.size
            results = np.concatenate([results, batch])
            leader, contenders = _rank(results, actions == favourite)
            best, actions, results = actions[leader], actions[contenders], results[:, contenders]
        return int(best)


def _rank(results: np.ndarray, is_favourite: np.ndarray) -> tuple[int, np.ndarray]:
    """The leading column, and which ones could still catch up."""
    totals = results.sum(axis=0) + is_favourite * (HEAD_START * results.std() + 1e-9)
    leader = int(totals.argmax())
    noise = (results - results[:, [leader]]).std(axis=0) * np.sqrt(len(results))
    return leader, totals[leader] - totals <= CLEARLY_BEHIND * noise
