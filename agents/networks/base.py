"""What every network states about itself. Importing this loads no torch."""

import inspect
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

import numpy as np

from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.common.parsing import Options

Weights = Mapping[str, np.ndarray]


class BaseArchitecture(Options):
    """A network's name and sizes. A subclass fixes `kind` as a `Literal`, and adds its sizes as fields."""

    observation_version: ClassVar[int]
    kind: str

    @abstractmethod
    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        """What a policy file must hold, by the names in the torch network's `state_dict`."""

    @abstractmethod
    def assess(self, weights: Weights, observations: np.ndarray, masks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Scores (batch, 61), `ILLEGAL` where the boolean mask is false, and values (batch,).

        A network with a `history_length` gets its tokens as one more argument.
        """

    def machine(self) -> Machine | None:
        """The network as machine code, if it has that form, which then plays in place of `assess`."""
        return None

    @property
    def history_length(self) -> int:
        return 0

    @property
    def is_own(self) -> bool:
        """Whether `kind` names a user's class."""
        return ":" in self.kind

    def sizes(self) -> dict[str, object]:
        return self.model_dump(exclude={"kind"})

    def javascript(self) -> dict[str, str]:
        """The sources of the network's twin for browsers, by file name; empty if it has none."""
        folder = Path(inspect.getfile(type(self))).parent
        return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.mjs")}
