"""Where a run stands, and how much of its steps or minutes it has used."""

from dataclasses import dataclass, field
from typing import Any

from crazy_eights.envs.engine.native.clock import working_time

MOST_IDLE_UPDATES = 1_000


@dataclass
class Status:
    """Where a run stands. With the tensors, this is all that a checkpoint holds."""

    steps: int = 0
    seconds: float = 0.0
    progress: float = 0.0  # 0-1: through the steps or the minutes, whichever is further along
    points: list[dict[str, Any]] = field(default_factory=list)  # the learning curve
    best_steps: int = 0
    next_evaluation: float = 0.0  # as progress
    next_snapshot: float = 0.0


class Budget:
    """Moves a status on. Its clock runs from when it is made, and stands still while code is compiled."""

    def __init__(self, status: Status, steps: int, minutes: float | None) -> None:
        self._status, self._steps, self._minutes = status, steps, minutes
        self._idle = 0
        self._clock_zero = working_time() - status.seconds

    def spend(self, steps: int) -> None:
        status = self._status
        self._idle = 0 if steps or self._minutes else self._idle + 1
        if self._idle > MOST_IDLE_UPDATES:
            raise ValueError("the algorithm plays at no table, so a budget in steps would never end; give minutes")
        status.steps += steps
        status.seconds = working_time() - self._clock_zero
        by_time = status.seconds / 60 / self._minutes if self._minutes else 0
        status.progress = min(1.0, max(status.steps / self._steps, by_time))
