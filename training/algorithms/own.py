"""An algorithm that a user wrote, named as `file.py:Class`, inside the machinery of a run."""

import json
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.protocol import has_method
from crazy_eights.agents.tables.learner_tables import LearnerTables
from crazy_eights.agents.user_code import construct
from crazy_eights.common.spelling import quote
from crazy_eights.training.algorithm import Algorithm, Figures
from crazy_eights.training.algorithms.tensors import under_prefix, with_prefix
from crazy_eights.training.budget import Status


class OwnAlgorithm(Algorithm):
    """The class takes the network and its settings, and has `collect` and `update`.

    Its checkpoint is every attribute that is a tensor, an array or a number, or that has a `state_dict`. A class that
    keeps anything else can have `checkpoint` and `restore` itself.
    """

    def __init__(self, own: Any, network: BaseNetwork) -> None:
        self.own, self.network = own, network

    @classmethod
    def create(cls, tables: LearnerTables, network: BaseNetwork, settings: Any, seed: int) -> Self:
        """`settings` is the class's name on this machine, and the arguments of its constructor."""
        name, arguments = settings
        own = construct(name, arguments, network, seed=seed)
        for method in ("collect(tables, status)", "update(status)"):
            if not has_method(own, method.partition("(")[0]):
                raise ValueError(f"{type(own).__name__} is not an algorithm: it needs a method {method}")
        return cls(own, network)

    def collect(self, tables: LearnerTables, status: Status) -> None:
        self.own.collect(tables, status)

    def update(self, status: Status) -> Figures:
        figures = self.own.update(status)
        if not isinstance(figures, Mapping | None):
            name = type(self.own).__name__
            raise ValueError(f"{name}.update must return figures by name, or nothing, and not {quote(figures)}")
        return {name: torch.as_tensor(value).item() for name, value in (figures or {}).items()}

    def checkpoint(self) -> dict[str, Tensor]:
        tensors = with_prefix("network", self.network.state_dict())
        if hasattr(self.own, "checkpoint"):
            return tensors | with_prefix("own", self.own.checkpoint())
        found: dict[str, Tensor] = {}
        outline = {name: _outline(state, found) for name, state in self._states().items()}
        found["outline"] = torch.tensor(list(json.dumps(outline).encode()), dtype=torch.uint8)
        return tensors | with_prefix("own", found)

    def restore(self, tensors: Mapping[str, Tensor]) -> None:
        self.network.load_state_dict(under_prefix("network", tensors))
        found = under_prefix("own", tensors)
        if hasattr(self.own, "checkpoint"):
            self.own.restore(found)
            return
        for name, outline in json.loads(found["outline"].numpy().tobytes()).items():
            state, now = _filled(outline, found), getattr(self.own, name, None)
            if hasattr(now, "load_state_dict"):
                now.load_state_dict(state)  # type: ignore[union-attr]
            elif isinstance(now, Tensor):  # in place, since an optimizer may hold it
                now.data = state.to(now.device)
            else:
                setattr(self.own, name, state.to(self.network.device) if isinstance(state, Tensor) else state)

    def _states(self) -> dict[str, Any]:
        return {
            name: value.state_dict() if hasattr(value, "load_state_dict") else value
            for name, value in vars(self.own).items()
            if value is not self.network
            and (hasattr(value, "load_state_dict") or isinstance(value, Tensor | np.ndarray | np.number | int | float))
        }


def _outline(state: Any, found: dict[str, Tensor]) -> Any:
    """`state` as JSON, with its tensors moved into `found`. A checkpoint holds no pickle."""
    if isinstance(state, Tensor | np.ndarray):
        found[place := str(len(found))] = torch.as_tensor(state)
        return {"tensor" if isinstance(state, Tensor) else "array": place}
    if isinstance(state, Mapping):
        return {"dict": [[key, _outline(value, found)] for key, value in state.items()]}
    if isinstance(state, list | tuple):
        return {"list" if isinstance(state, list) else "tuple": [_outline(each, found) for each in state]}
    if not isinstance(state, str | int | float | np.generic | None):
        raise ValueError(f"a checkpoint cannot hold {quote(state)}; give the algorithm a checkpoint and a restore")
    return state.item() if isinstance(state, np.generic) else state


def _filled(outline: Any, found: Mapping[str, Tensor]) -> Any:
    match outline:
        case {"tensor": place}:
            return found[place]
        case {"array": place}:
            return found[place].numpy()
        case {"dict": pairs}:
            return {key: _filled(value, found) for key, value in pairs}
        case {"list": items} | {"tuple": items}:
            return (list if "list" in outline else tuple)(_filled(each, found) for each in items)
    return outline
