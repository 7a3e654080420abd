"""Our exact exploitability beside that of OpenSpiel's own best response, through the adapter.

python -m results.open_spiel_check [RULES]
"""

import sys
from typing import Any

from open_spiel.python import policy
from open_spiel.python.algorithms import exploitability

import crazy_eights as ce
from crazy_eights.open_spiel import CrazyEightsGame


class Greedy(policy.Policy):
    def __init__(self, game: CrazyEightsGame) -> None:
        super().__init__(game, [0, 1])
        self._agent = ce.load_agent("greedy")

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        chosen = self._agent.act(state.node.view(state.current_player()))
        return {action: float(action == chosen) for action in state.legal_actions()}


def both(rules: ce.Rules) -> tuple[float, float]:
    """Ours and OpenSpiel's, for `greedy`. Its returns are 1 and -1, so its own figure is twice as large."""
    game = CrazyEightsGame(rules=rules)
    return ce.best_response("greedy", rules).exploitability, exploitability.exploitability(game, Greedy(game)) / 2


if __name__ == "__main__":
    print("ours {:.12f}, OpenSpiel's {:.12f}".format(*both(ce.Rules.load(sys.argv[1] if sys.argv[1:] else "tiny"))))
