"""`master`: a policy, the search that it guides, and the endgame solver. `web/bot/search/master.mjs` is the twin."""

from contextlib import suppress

from crazy_eights.agents.search.agent import GuidedSearchAgent
from crazy_eights.agents.search.endgame import OverBudget, Solver, is_endgame
from crazy_eights.envs.views.view import View


class MasterAgent(GuidedSearchAgent):
    """Its budget is counted in playouts and in the solver's nodes, so a seed fixes its moves on any machine."""

    name = "master"
    playouts, nodes, is_thrifty = 800, 200_000, True

    def _choose(self, view: View, actions: list[int]) -> int:
        """Of the moves that lose alike, the search finds the one after which the other seat may most easily err."""
        if is_endgame(view):
            solver = Solver(view, self.nodes)
            with suppress(OverBudget):
                if (value := solver.value(solver.root)) > 0:
                    return solver.best_action(solver.root)
                actions = [action for action in actions if solver.keeps(solver.root, action, value)] or actions
        return super()._choose(view, actions) if actions[1:] else actions[0]

    def __repr__(self) -> str:
        return f"<agent {self.name}>"
