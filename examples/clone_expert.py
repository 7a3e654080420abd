"""Learns to play like `expert` from its stored decisions: `python examples/clone_expert.py`."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from torch import nn

import crazy_eights as ce


class Clone(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(nn.Linear(ce.OBSERVATION_SIZE, 256), nn.ReLU(), nn.Linear(256, 61))

    def scores(self, observations: np.ndarray, masks: np.ndarray) -> torch.Tensor:
        return self(torch.tensor(observations).clamp(max=8) / 4).masked_fill(torch.tensor(masks) == 0, -1e9)

    @torch.no_grad()
    def act_batch(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self.scores(observations, masks).argmax(1).numpy()


def clone(games: int = 50_000, epochs: int = 4) -> tuple[Clone, float]:
    """The clone, and how often it agrees with `expert` in the tenth of the games that it did not learn from."""
    with tempfile.TemporaryDirectory() as folder:
        file = ce.collect("expert", "self", "online", games, out=Path(folder, "expert.npz"))
        with np.load(file) as data:
            observations, masks, actions = data["observations"], data["masks"], data["actions"]
            held_out = data["game"] % 10 == 0

    torch.manual_seed(0)
    network, generator = Clone(), np.random.default_rng(0)
    optimizer = torch.optim.Adam(network.parameters())
    for epoch in range(epochs):
        optimizer.param_groups[0]["lr"] = 4e-3 * (1 - epoch / epochs)
        order = generator.permutation(np.flatnonzero(~held_out))
        for rows in np.array_split(order, len(order) // 256 + 1):
            scores = network.scores(observations[rows], masks[rows])
            optimizer.zero_grad()
            nn.functional.cross_entropy(scores, torch.tensor(actions[rows])).backward()
            optimizer.step()
    return network, float(np.mean(network.act_batch(observations[held_out], masks[held_out]) == actions[held_out]))


if __name__ == "__main__":
    network, agreement = clone()
    print(f"It agrees with expert in {agreement:.1%} of unseen decisions.\n")
    print(ce.evaluate(network, "greedy", rules="online"))
