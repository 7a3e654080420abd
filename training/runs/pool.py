"""Past versions of the learner, as opponents."""

import copy
import itertools
from collections.abc import Mapping

import numpy as np
import torch

from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.play_style import PlayStyle
from crazy_eights.agents.protocol import Agent
from crazy_eights.agents.tables.opponents import SELF, OpponentsLike, Weighted
from crazy_eights.training.recipes.recipe import POOL, Recipe


class OpponentPool:
    """Keeps every snapshot and seats a few, since each seated network costs a batch of its own.

    The first slot holds the newest snapshot. The others are drawn from all of them whenever one is added.
    """

    def __init__(self, network: BaseNetwork, size: int, seed: int, brisk: bool = False) -> None:
        style = PlayStyle(sample=True, brisk=brisk, hurries=True)
        self.slots = [NetworkAgent(copy.deepcopy(network), style, POOL) for _ in range(size)]
        self.snapshots: list[torch.Tensor] = []
        self._seed = seed

    def add(self, network: BaseNetwork) -> None:
        state, names = network.plain_state(), self.slots[0].network.state_dict()  # pruning changes their order
        self.snapshots.append(torch.cat([state[name].reshape(-1).float() for name in names]).cpu())
        self._seat()

    def checkpoint(self) -> dict[str, torch.Tensor]:
        return {"snapshots": torch.stack(self.snapshots)}

    def restore(self, tensors: Mapping[str, torch.Tensor]) -> None:
        self.snapshots = list(tensors["snapshots"])
        self._seat()

    def _seat(self) -> None:
        count = len(self.snapshots)
        drawn = np.random.default_rng([self._seed, count]).integers(count, size=len(self.slots) - 1)
        for slot, index in zip(self.slots, [count - 1, *drawn], strict=True):
            tensors = slot.network.state_dict().values()  # buffers too, such as a batch norm's statistics
            parts = self.snapshots[index].split([each.numel() for each in tensors])
            for tensor, part in zip(tensors, parts, strict=True):
                tensor.copy_(part.view(tensor.shape))


def seat_opponents(recipe: Recipe, agents: Mapping[str, Agent], pool: OpponentPool | None) -> OpponentsLike:
    """The recipe's opponents as `LearnerTables` takes them. The pool's weight is shared among its slots."""
    slots = pool.slots if pool else []
    named: dict[str, Agent | str] = {**agents, SELF: SELF}
    if isinstance(recipe.opponents, list) and len(recipe.opponents) > 1:
        turns = itertools.cycle(slots)
        return [next(turns) if name == POOL else named[name] for name in recipe.opponents]
    weights = recipe.opponents if isinstance(recipe.opponents, dict) else {recipe.opponent_names[0]: 1.0}
    if len(weights) == 1 and POOL not in weights:
        return named[recipe.opponent_names[0]]
    seated = [(named[name], weight) for name, weight in weights.items() if name != POOL]
    return Weighted([*seated, *((slot, weights[POOL] / len(slots)) for slot in slots)])
