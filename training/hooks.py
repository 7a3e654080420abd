"""What a run does between updates. Each chore decides for itself when it is due."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.training.algorithm import Figures
from crazy_eights.training.budget import Status
from crazy_eights.training.callbacks import Callback, LiveRun
from crazy_eights.training.runs.best_checkpoint import Keeper
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.runs.periodic_evaluation import Examiner
from crazy_eights.training.runs.pool import OpponentPool
from crazy_eights.training.tensorboard_log import Logbook


class Chore(Protocol):
    def after_update(self, status: Status, figures: Figures) -> None:
        """Also called before the first update, with no figures."""


@dataclass
class Snapshots:
    """Adds the network to the pool, `times` times in the run."""

    times: int
    pool: OpponentPool
    network: BaseNetwork

    def after_update(self, status: Status, figures: Figures) -> None:
        if status.next_snapshot <= status.progress < 1:
            status.next_snapshot = _next_mark(status.progress, self.times)
            self.pool.add(self.network)


@dataclass
class CheckUps:
    """Adds a point to the learning curve at the start and `times` times after it, the last at the very end."""

    times: int
    examiner: Examiner
    agent: NetworkAgent
    best: NetworkAgent
    keeper: Keeper
    folder: RunFolder
    logbook: Logbook

    def after_update(self, status: Status, figures: Figures) -> None:
        now = {"steps": status.steps, "seconds": round(status.seconds, 2)}
        measured = any(now.items() <= point.items() for point in status.points[-1:])  # before the run was resumed
        if status.progress < min(status.next_evaluation, 1) or measured:
            return
        result = self.examiner.check_up(self.agent)
        status.next_evaluation = _next_mark(status.progress, self.times)
        measures = {name: result[name] for name in ("win_rate", "ci_low", "ci_high")}
        measures |= self.examiner.exploitability(self.agent)
        status.points.append({**now, **measures, "games": result["games"]})
        # The starting policy is the best only until there is a trained one.
        if not status.best_steps or self.examiner.improves(self.agent, self.best, status):
            self.keeper.keep_as_best(status)
        self.logbook.write(status, {f"eval/{name}": value for name, value in measures.items()})
        self.keeper.publish(self.folder, status)


@dataclass
class CallsBack:
    """Shows the run to the user's callback after each update. As in SB3, returning False also stops it."""

    callback: Callback
    check_ups: CheckUps
    save: Callable[[], None]
    begun: bool = False

    def after_update(self, status: Status, figures: Figures) -> None:
        if not self.begun:
            self.begun = True
            return
        agent, writer, path = self.check_ups.agent, self.check_ups.logbook.writer, self.check_ups.folder.path
        run = LiveRun(copy.deepcopy(status), agent.network, agent, figures, writer, path)
        try:
            go_on = self.callback(run)
        except Exception:
            self.save()
            raise
        if run.stopping or go_on is False or go_on is np.False_:
            status.progress = 1
            self.check_ups.after_update(status, {})


@dataclass
class Checkpoints:
    """Saves the unfinished run every so many seconds."""

    seconds: float
    save: Callable[[], None]
    saved_at: float = field(default_factory=time.monotonic)

    def after_update(self, status: Status, figures: Figures) -> None:
        if status.progress < 1 and time.monotonic() - self.saved_at >= self.seconds:
            self.save()
            self.saved_at = time.monotonic()


def _next_mark(progress: float, marks: int) -> float:
    return (int(progress * marks + 1e-9) + 1) / marks
