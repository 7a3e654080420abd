"""What a run writes for TensorBoard."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from torch.utils.tensorboard import SummaryWriter

from crazy_eights.training.algorithm import Figures
from crazy_eights.training.budget import Status
from crazy_eights.training.tables import RecipeTables

# An entry is due after any of these. It holds the means over its updates, of which DQN makes thousands.
STEPS_PER_ENTRY, GAMES_PER_ENTRY, PROGRESS_PER_ENTRY = 10_000, 1_000, 0.01


class TensorBoardLog:
    def __init__(self, folder: Path, status: Status, tables: RecipeTables) -> None:
        # TensorBoard reads the starts of a run in the order of their files' names, which tell only the second.
        if any(folder.glob(f"*.{int(time.time())}.*")):
            time.sleep(1 - time.time() % 1)
        # It drops whatever a killed run logged after its last checkpoint.
        self.writer = SummaryWriter(str(folder), purge_step=status.steps + 1 if status.points else 0)
        self._tables = tables
        self._begin_entry(status)

    def after_update(self, status: Status, figures: Figures) -> None:
        for name, value in figures.items():
            self._gathered[name].append(value)
        steps, games = status.steps - self._steps, self._tables.games - self._games
        progress = status.progress - self._progress
        if steps < STEPS_PER_ENTRY and games < GAMES_PER_ENTRY and progress < PROGRESS_PER_ENTRY:
            return
        entry = {name: fmean(values) for name, values in self._gathered.items()}
        if games:
            entry["rollout/win_rate"] = (self._tables.wins - self._wins) / games
        if seconds := status.seconds - self._seconds:
            entry["time/fps"] = steps / seconds
        self.write(status, entry)
        self._begin_entry(status)

    def write(self, status: Status, figures: Figures) -> None:
        for name, value in figures.items():
            self.writer.add_scalar(name, value, status.steps)
        self.writer.flush()

    def _begin_entry(self, status: Status) -> None:
        self._gathered: dict[str, list[float]] = defaultdict(list)
        self._steps, self._seconds, self._progress = status.steps, status.seconds, status.progress
        self._games, self._wins = self._tables.games, self._tables.wins
