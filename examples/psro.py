"""Policy-space response oracles (PSRO) on `tiny`: `python examples/psro.py`.

Each round finds an equilibrium among the agents so far, and adds the best response to that mixture. The method is from
Lanctot and others, "A Unified Game-Theoretic Approach to Multiagent Reinforcement Learning" (2017). On larger rules,
`ce.train(opponents=mixture)` and `ce.evaluate` take the place of the exact response and the exact win rates.
"""

import numpy as np
from scipy.optimize import linprog

import crazy_eights as ce

RULES = "tiny"


def lead_of(one: ce.Agent, other: ce.Agent) -> float:
    return (ce.exact_win_rate(one, other, RULES) - ce.exact_win_rate(other, one, RULES)) / 2


def equilibrium_of(leads: np.ndarray) -> np.ndarray:
    """The game is symmetric, so it is any mixture over which no agent has a lead."""
    size = len(leads)
    return linprog(np.zeros(size), leads, np.zeros(size), np.ones((1, size)), [1]).x.clip(min=0)


def psro(rounds: int = 40) -> list[float]:
    """Returns each round's exploitability."""
    agents, leads, found = [ce.load_agent("uniform")], np.zeros((1, 1)), []
    for number in range(rounds):
        mixture = ce.mixture(agents, equilibrium_of(leads))
        found.append((response := ce.best_response(mixture, RULES)).exploitability)
        print(f"Round {number}: a mixture of {len(mixture.members)} is exploitable by {100 * found[-1]:.3f} points")
        leads = np.pad(leads, (0, 1))
        leads[-1, :-1] = [lead_of(response.agent, other) for other in agents]
        leads[:, -1] = -leads[-1]
        agents.append(response.agent)
    return found


if __name__ == "__main__":
    psro()
