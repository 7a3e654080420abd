"""An algorithm that a user wrote, named as `file.py:Class`, inside the machinery of a run."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.common.parsing import quote
from crazy_eights.training.algorithm import Algorithm, Figures, under_prefix, with_prefix
from crazy_eights.training.algorithms.own_state import OwnState
from crazy_eights.training.budget import Status


class OwnAlgorithm(Algorithm):
    """The class takes the network and its settings, and has `collect` and `update`.

    Its checkpoint is its attributes, unless it has `checkpoint` and `restore` itself.
    """

    def __init__(self, own: Any, network: BaseNetwork) -> None:
        restore = ["restore(tensors)"] if _can(own, "checkpoint") else []
        for method in ("collect(tables, status)", "update(status)", *restore):
            if not _can(own, method):
                raise ValueError(f"{type(own).__name__} is not an algorithm: it needs a method {method}")
        self.own, self.network = own, network
        self._state = own if _can(own, "checkpoint") else OwnState(own, network)
        self._has_updated = False
        self._names = network.state_dict().keys()  # as the constructor leaves them, also in a resumed run

    def collect(self, tables: LearnerTables, status: Status) -> None:
        self.own.collect(tables, status)

    def update(self, status: Status) -> Figures:
        figures = self.own.update(status)
        if not isinstance(figures, Mapping | None):
            name = type(self.own).__name__
            raise ValueError(f"{name}.update must return figures by name, or nothing, and not {quote(figures)}")
        if not self._has_updated:  # much is made only now, and what cannot be kept should cost no training
            self._has_updated = True
            self.checkpoint()
        return {name: torch.as_tensor(value).item() for name, value in (figures or {}).items()}

    def checkpoint(self) -> dict[str, Tensor]:
        tensors = self._state.checkpoint()
        if not (isinstance(tensors, Mapping) and all(isinstance(each, Tensor) for each in tensors.values())):
            raise ValueError(f"{type(self.own).__name__}.checkpoint must return tensors by name, not {quote(tensors)}")
        is_as_made = self.network.state_dict().keys() == self._names  # or else a layer has been pruned since
        weights = self.network.state_dict() if is_as_made else self.network.plain_state()
        return with_prefix("network", weights) | with_prefix("own", tensors)

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        self.network.load_state_dict(under_prefix("network", tensors))
        self._state.restore(under_prefix("own", tensors))


def _can(own: object, call: str) -> bool:
    return callable(getattr(own, call.partition("(")[0], None))
