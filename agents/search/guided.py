"""Search that a policy guides: it picks the moves to try, weighs the hidden hands, and plays and values the worlds."""

from typing import Any

import numpy as np

from crazy_eights.agents.arena.probabilities import chances_of
from crazy_eights.agents.networks.brisk import as_brisk
from crazy_eights.agents.protocol import name_of, require_turn
from crazy_eights.agents.search.playouts import Move, Playouts
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import CALL, CATCH
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View

PLAYOUTS = 1_000
MOST_CANDIDATES, ROUNDS, CLEARLY_BEHIND = 4, 3, 2.5  # standard errors
VALUED_AT = range(2, 9)  # the seat's own later decisions, over which the value head is averaged
# A move that the policy thinks e times likelier starts this many standard errors ahead, so noise seldom overrules it.
HEAD_START, LEAST_PRIOR = 0.15, 1e-4


class GuidedSearch:
    """Spends at most `playouts` hands on a decision, so a seed fixes its moves on any machine."""

    name = "search"

    def __init__(self, policy: Any, playouts: int | None = None, seed: int | None = None) -> None:
        self.agent, self.playouts, self.trained_on = policy, playouts or PLAYOUTS, getattr(policy, "trained_on", None)
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))
        self._desk: Playouts | None = None
        if callable(restart := getattr(self.agent, "seed", None)):
            restart(self._next_seed())

    def check_rules(self, rules: Rules) -> None:
        if hasattr(self.agent, "check_rules"):
            self.agent.check_rules(rules)

    def act(self, view: View) -> int:
        require_turn(view)
        observation, mask = (part[None] for part in view.observe())
        legal = np.flatnonzero(as_brisk(observation, mask, brisk=getattr(self.agent, "brisk", False))[1]).tolist()
        if len(legal) == 1 or CALL in legal or CATCH in legal:
            return int(legal[-1])
        if self._desk is None or self._desk.rules != view.rules:
            self._desk = Playouts(view.rules, [self.agent] * view.rules.players, self._next_seed())
        desk = self._desk
        guesses = desk.guesses(view, self._next_seed(), are_known=False)
        one = guesses.worlds(1)
        rows = desk.arena.show(one.tables, view.log, one.takings, view.origin)
        priors = chances_of(self.agent, desk.arena, rows, soft=True)[0]
        actions = np.array(sorted(legal, key=lambda action: -priors[action])[:MOST_CANDIDATES])
        head_starts = HEAD_START * np.log(np.maximum(priors / priors.max(), LEAST_PRIOR))

        best, left, results = actions[0], self.playouts, np.empty((0, len(actions)))
        for rounds_left in range(ROUNDS, 0, -1):
            if len(actions) == 1 or not (count := left // (2**rounds_left - 1) // len(actions)):
                continue
            worlds, moves = guesses.worlds(count), [Move(action) for action in actions]
            if desk.has_values:
                batch = desk.to_values(view, worlds, moves, VALUED_AT)
            else:
                batch = desk.to_the_end(view, worlds, moves).chances
            left, results = left - batch.size, np.concatenate([results, batch])
            leader, contenders = _rank(results, head_starts[actions])
            best, actions, results = actions[leader], actions[contenders], results[:, contenders]
        return int(best)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_desk": None}

    def __repr__(self) -> str:
        return f"<agent search guided by {name_of(self.agent)}>"

    def _next_seed(self) -> int:
        return int(self._generator.integers(2**63))


def _rank(results: np.ndarray, head_starts: np.ndarray) -> tuple[int, np.ndarray]:
    """The leading column, and which ones could still catch up. The first is the policy's own."""
    root = np.sqrt(len(results))
    means = results.mean(0) + head_starts * (results - results[:, :1]).std(0) / root
    leader = int(means.argmax())
    return leader, means[leader] - means <= CLEARLY_BEHIND * (results - results[:, [leader]]).std(0) / root
