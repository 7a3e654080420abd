"""Who plays the rollouts of an analysis."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from crazy_eights.agents.default_rules import default_policy, hard_policy
from crazy_eights.agents.loading import AgentLike, load_agent
from crazy_eights.agents.protocol import name_of
from crazy_eights.agents.search.belief import ParticleBelief
from crazy_eights.agents.search.evaluators import AgentRollouts
from crazy_eights.agents.search.master import MasterAgent
from crazy_eights.agents.spec import read_agents
from crazy_eights.agents.tables.opponents import other_seats, require_fit
from crazy_eights.common.seeds import Purpose, checked_seed, game_seeds
from crazy_eights.common.threads import default_threads
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import View

Opponents = AgentLike | Sequence[AgentLike] | None


class Analyst:
    """The players of the rollouts, for any number of positions under the same rules."""

    def __init__(
        self,
        rules: Rules,
        policy: AgentLike | None,
        opponent: Opponents,
        seed: int | None,
        threads: int | None,
        partner: AgentLike | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self.seed, self.names, has_policy = checked_seed(seed), names, policy is not None
        seeds = iter(game_seeds(self.seed, 2 + rules.players, Purpose.ANALYSIS).tolist())
        self.generator, loaded = np.random.default_rng(next(seeds)), dict[object, Any]()

        def load(source: AgentLike) -> Any:
            """The same name gives the same object, which can then play many seats in one batch."""
            key = source if isinstance(source, str) else id(source)
            return loaded.get(key) or loaded.setdefault(key, load_agent(source, next(seeds)))

        if policy is None:
            loaded["hard"], policy = hard_policy(), default_policy(rules)
        listed = read_agents(opponent) if isinstance(opponent, str) else opponent
        opponents: Sequence[Any] = listed if isinstance(listed, list | tuple) else [opponent]
        require_fit(len(opponents), rules, names_partner=partner is not None)
        named = [None, *other_seats(opponents, partner, rules)]
        self.known = [place for place, source in enumerate(named) if source is not None]
        self.may_solve = not (self.known and has_policy)  # which asks what just those players would do
        self.players = agents = [load(policy if source is None else source) for source in named]
        if all(agent is agents[0] for agent in agents) and isinstance(agents[0], MasterAgent):
            # It is far too slow for playouts. Between equals, the chances are those between copies of its policy.
            agents = [agents[0].agent] * rules.players
        self.rollouts = AgentRollouts(rules, agents, next(seeds), default_threads() if threads is None else threads)

    def belief(self, view: View, rollouts: AgentRollouts | None = None) -> ParticleBelief:
        return (rollouts or self.rollouts).belief(view, int(self.generator.integers(2**63)), self.known)

    def about(self) -> dict[str, Any]:
        """The fields of an `Appraisal`, but its seat."""
        rules, (policy, *against) = self.rollouts.rules, map(name_of, self.players)
        stake = "game" if rules.target else "hand"
        return {"rules": rules, "chance_of": stake, "policy": policy, "against": against, "seed": self.seed}
