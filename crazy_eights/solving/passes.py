"""Passes over one seat's states. They come parents first, each as the start and stop of its sequences, and its parent.

`values` give what each sequence wins in the endings that follow with no further choice of this seat's.
"""

import numpy as np

from crazy_eights.envs.engine.native.jit import compiled


@compiled
def spread_reach(states: np.ndarray, strategy: np.ndarray, reach: np.ndarray) -> None:
    """The chance that the seat's own choices lead to each sequence."""
    for state in states:
        for sequence in range(state[0], state[1]):
            reach[sequence] = reach[state[2]] * strategy[sequence]


@compiled
def respond_best(states: np.ndarray, values: np.ndarray, strategy: np.ndarray) -> None:
    """Choose the best action everywhere, and add what it wins to the values above."""
    for state in states[::-1]:
        best = state[0] + 0
        for sequence in range(state[0], state[1]):
            best, strategy[sequence] = sequence if values[sequence] > values[best] else best, 0
        strategy[best] = 1
        values[state[2]] += values[best]


@compiled
def match_regrets(
    states: np.ndarray, values: np.ndarray, strategy: np.ndarray, regrets: np.ndarray, kept: tuple[float, float]
) -> None:
    """Add to the regrets, keep a share of the positive and of the negative ones, and play in proportion to them."""
    for state in states[::-1]:
        sequences, worth, positive = range(state[0], state[1]), 0.0, 0.0
        for sequence in sequences:
            worth += strategy[sequence] * values[sequence]
        values[state[2]] += worth
        for sequence in sequences:
            regret = regrets[sequence] + values[sequence] - worth
            regrets[sequence] = regret * (kept[0] if regret > 0 else kept[1])
            positive += max(regrets[sequence], 0.0)
        for sequence in sequences:
            strategy[sequence] = max(regrets[sequence], 0.0) / positive if positive > 0 else 1 / len(sequences)
