"""An agent with a memory, played at thousands of tables at once: `python examples/recurrent_agent.py`.

Its weights are random, so load your own. What it shows is where each player's state lives, and when it starts afresh.
"""

import numpy as np
import torch

import crazy_eights as ce

MOST_SEATS = 7


class Recurrent:
    def __init__(self, size: int = 32) -> None:
        with torch.random.fork_rng():
            torch.manual_seed(0)
            self.cell, self.head = torch.nn.GRUCell(ce.OBSERVATION_SIZE, size), torch.nn.Linear(size, 61)
        self.states = torch.zeros(0, MOST_SEATS, size)

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray, context: ce.Context) -> np.ndarray:
        if (missing := context.tables.max() + 1 - len(self.states)) > 0:
            self.states = torch.cat([self.states, torch.zeros(missing, *self.states.shape[1:])])
        players = context.tables, context.seats
        states = self.states[players] * torch.tensor(~context.first)[:, None]
        self.states[players] = states = self.cell(torch.tensor(observations).clamp(max=8) / 4, states)
        return np.where(masks, self.head(states), -np.inf).argmax(axis=1)


if __name__ == "__main__":
    match = ce.evaluate(Recurrent(), "random", rules="online", games=4_000)
    print(match)
