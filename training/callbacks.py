"""Shows a run to the user's own function between updates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat, TypeAlias

from crazy_eights.training.budget import Status

if TYPE_CHECKING:
    from torch.utils.tensorboard import SummaryWriter

    from crazy_eights.agents.networks.module import BaseNetwork
    from crazy_eights.agents.protocol import Agent


@dataclass
class LiveRun:
    """What a callback is given. It shows the run as it stands after an update."""

    status: Status
    network: "BaseNetwork"
    agent: "Agent"  # plays the network as it is now
    figures: Mapping[str, float]  # what the update reported, such as its losses
    writer: "SummaryWriter"
    path: Path
    stopping: bool = field(default=False, init=False)

    def log(self, name: str, value: SupportsFloat) -> None:
        """Add a point to TensorBoard."""
        self.writer.add_scalar(name, value, self.status.steps)

    def stop(self) -> None:
        """Finish the run now, as if its budget were spent."""
        self.stopping = True


Callback: TypeAlias = Callable[[LiveRun], object]
