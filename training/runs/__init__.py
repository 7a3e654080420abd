"""What a run keeps: its folder, checkpoint, pool and evaluation. Importing this loads no torch."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from crazy_eights.common.files import PathLike
from crazy_eights.common.formats import CURVE_VERSION
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.runs.folder import RunFolder, read_json


@dataclass(frozen=True)
class Run:
    """A finished run. It stands for its folder wherever a path does, as in `ce.evaluate(run, "greedy")`."""

    path: Path
    recipe: Recipe = field(repr=False, hash=False)
    steps: int
    seconds: float
    curve: dict[str, Any] = field(repr=False, hash=False)
    final: dict[str, dict[str, Any]] = field(repr=False, hash=False)  # the best policy's match with each final opponent
    best_steps: int = 0  # how far the run had come when it had that policy
    chosen_by: str = ""

    @classmethod
    def load(cls, path: PathLike) -> "Run":
        folder = RunFolder(path)
        if not folder.finished:
            raise ValueError(f"{path} holds no finished run")
        result = read_json(folder.result, "run result", "steps", "seconds", "final", "best_steps")
        curve = read_json(folder.curve, "learning curve", "points", version=CURVE_VERSION)
        best = result["best_steps"], result.get("chosen_by", f"win rate against {curve.get('opponent')}")
        return cls(folder.path, folder.recipe(), result["steps"], result["seconds"], curve, result["final"], *best)

    @property
    def best_policy(self) -> str:
        """Which policy the run stands for, in words."""
        place = "the last" if self.best_steps == self.steps else "not the last" if self.best_steps else "untrained"
        return f"the policy of step {self.best_steps:,} ({place})"

    @property
    def snapshots(self) -> list[Path]:
        """The policy files that `pool.keep` has kept, the earliest first."""
        return RunFolder(self.path).snapshots

    def __fspath__(self) -> str:
        return os.fspath(self.path)
