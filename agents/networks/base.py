"""What every network states about itself. Importing this loads no torch."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.common.parsing import Options
from crazy_eights.envs.layout import LAYOUTS, Layout

Weights = Mapping[str, np.ndarray]


class BaseArchitecture(Options):
    """A network's name and sizes. A subclass fixes `kind` as a `Literal`, and adds its sizes as fields."""

    observation_version: ClassVar[int]
    shares_weights: ClassVar[bool] = False  # between cards, so that it is small, and can take larger steps
    records_as_onnx: ClassVar[bool] = False  # `export/symbols.py` can follow `assess`, so torch need not be traced
    kind: str

    def layers(self) -> dict[str, tuple[int, int]]:
        """Each linear layer's inputs and outputs, by its name."""
        return {}

    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        """What a policy file must hold, by the names in the torch network's `state_dict`."""
        shapes: dict[str, tuple[int, ...]] = {}
        for name, (inputs, outputs) in self.layers().items():
            shapes[f"{name}.weight"], shapes[f"{name}.bias"] = (outputs, inputs), (outputs,)
        return shapes

    @abstractmethod
    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Scores (batch, 61), `ILLEGAL` where the boolean mask is false, and values (batch,).

        A network with a `history_length` gets its tokens as one more argument.
        """

    def machine(self) -> Machine | None:
        """The network as machine code, if it has that form, which then plays in place of `assess`."""
        return None

    def trains_compiled(self) -> bool:
        """Whether its machine code, if it has any, is worth training with by default."""
        return True

    @property
    def layout(self) -> Layout:
        """Of the observations that it reads."""
        return LAYOUTS[self.observation_version]

    @property
    def history_length(self) -> int:
        return 0

    @property
    def is_own(self) -> bool:
        """Whether `kind` names a user's class."""
        return ":" in self.kind

    def sizes(self) -> dict[str, object]:
        return self.model_dump(exclude={"kind"})


def linear(weights: Weights, name: str, inputs: np.ndarray) -> np.ndarray:
    weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return (inputs.reshape(-1, weight.shape[1]) @ weight.T + bias).reshape(*inputs.shape[:-1], len(bias))


def relu(inputs: np.ndarray) -> np.ndarray:
    return np.maximum(inputs, 0)
