"""What the training loop asks of a way of learning."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

from torch import Tensor

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.envs.layout import Layout
from crazy_eights.training.budget import Status

Figures = dict[str, float]  # by their names in TensorBoard, such as `train/loss`


class Algorithm(ABC):
    """It trains `network` in place. The loop sees to the budget, the opponents, evaluation and files.

    One in `ALGORITHMS` is made from the tables, the network, its section of the recipe and a seed.

    The status is as it stood before this round of `collect` and `update`. Schedules should follow its `progress`,
    which also counts a budget in minutes, and carries on when a run is resumed.
    """

    network: BaseNetwork

    @classmethod
    def memory(cls, settings: Any, steps: int, layout: Layout) -> dict[str, int]:
        """The bytes that a run of so many steps is sure to fill, by the settings that are to blame."""
        return {}

    @abstractmethod
    def collect(self, tables: LearnerTables, status: Status) -> None:
        """Play until there is enough for an update."""

    @abstractmethod
    def update(self, status: Status) -> Figures:
        """Learn from what has been collected."""

    @abstractmethod
    def checkpoint(self) -> dict[str, Tensor]:
        """All that `restore` needs, the network's weights included."""

    @abstractmethod
    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        """Take up a checkpoint. The games that were under way are gone."""


def with_prefix(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Copies, as one part of a checkpoint."""
    return {f"{prefix}.{name}": tensor.detach().cpu().contiguous().clone() for name, tensor in tensors.items()}


def under_prefix(prefix: str, tensors: Mapping[str, Tensor]) -> dict[str, Tensor]:
    return {
        name.removeprefix(f"{prefix}."): tensor for name, tensor in tensors.items() if name.startswith(f"{prefix}.")
    }
