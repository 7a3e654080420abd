"""Takes a learner through its run: the budget, evaluations, the pool, checkpoints."""

import copy
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger, TensorBoardOutputFormat
from torch.utils.tensorboard import SummaryWriter

from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import Agent
from crazy_eights.common.formats import CURVE_VERSION, RUN_VERSION
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.training.learners import find_device, make_learner
from crazy_eights.training.recipes.recipe import POOL, Recipe
from crazy_eights.training.runs.checkpoint import load_checkpoint, save_checkpoint
from crazy_eights.training.runs.examiner import Examiner
from crazy_eights.training.runs.folder import RunFolder, write_json
from crazy_eights.training.runs.pool import OpponentPool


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


class Trainer(BaseCallback):
    """Does its work between rollouts, when the learner has used all that it collected.

    `watch` is shown the status each time, and pauses the run by returning False.
    """

    def __init__(
        self,
        recipe: Recipe,
        agents: Mapping[str, Agent],
        start: Policy | None,
        checkpoint: Path | None,
        watch: Callable[[Status], bool],
    ) -> None:
        super().__init__()
        self.recipe, self._watch = recipe, watch
        state, parts = load_checkpoint(checkpoint) if checkpoint else ({}, {})
        self.status = Status(**state)

        torch.manual_seed(self._seed(Purpose.FIRST_WEIGHTS))
        network = build_network(recipe.network, recipe.learner.draw_bias)
        if start:
            network.load_weights(start.weights)
        network.to(find_device(recipe.device))
        self.best = copy.deepcopy(network)
        self.pool = OpponentPool(network, recipe.pool.size, recipe.seed) if POOL in recipe.opponent_names else None
        self.examiner = Examiner(recipe, agents)
        # A resumed run gets a new seed, or it would meet its first deals again.
        self.learner = make_learner(recipe, network, agents, self.pool, self._seed(Purpose.LEARNING, self.status.steps))
        if parts:
            self.learner.restore(parts["learner"])
            self.learner.num_timesteps = self.status.steps
            self.best.load_state_dict(parts["best"])
            if self.pool:
                self.pool.restore(parts["pool"])

    def run(self, folder: RunFolder) -> None:
        """Train until the run is finished or paused."""
        self.folder, self._running = folder, True
        self._clock_zero = time.monotonic() - self.status.seconds
        self._checkpointed_at = time.monotonic()
        folder.note_start(self.recipe, self.status.steps)
        with closing(Logger(None, [_TensorBoard(folder.tensorboard, self.status)])) as logger:
            self.learner.set_logger(logger)
            self.learner.learn(self.recipe.steps - self.status.steps, self, reset_num_timesteps=False)
            if self._running or self.status.progress == 1:
                self._finish()

    def _on_rollout_start(self) -> None:
        status = self._read_clock()
        self.learner.set_progress(status.progress)
        if status.progress == 1:
            self._running = False
            return
        if self.pool and status.progress >= status.next_snapshot:
            status.next_snapshot = _next_mark(status.progress, self.recipe.pool.snapshots)
            self.pool.add(self.learner.network)
        if status.progress >= status.next_evaluation:
            status.next_evaluation = _next_mark(status.progress, self.recipe.evaluation.times)
            self._evaluate()
            self._publish()
        self._running = self._watch(status)
        if not self._running or time.monotonic() - self._checkpointed_at >= self.recipe.checkpoint_seconds:
            self._checkpoint()
            self._publish()
        if not status.steps:  # the clock starts here, so that compiling the engine does not use up `minutes`
            self._clock_zero = time.monotonic()

    def _on_step(self) -> bool:
        if not self._running:
            self.learner.num_timesteps = self.status.steps  # nothing is learnt from this last step
        return self._running

    def _read_clock(self) -> Status:
        status, recipe = self.status, self.recipe
        status.steps = int(self.learner.num_timesteps)
        status.seconds = time.monotonic() - self._clock_zero if status.steps else 0.0
        by_time = status.seconds / 60 / recipe.minutes if recipe.minutes else 0
        status.progress = min(1.0, max(status.steps / recipe.steps, by_time))
        return status

    def _evaluate(self) -> None:
        status = self.status
        result = self.examiner.check_up(self._agent(self.learner.network))
        if all(result["win_rate"] >= point["win_rate"] for point in status.points):
            self._keep_as_best()
        measures = {name: result[name] for name in ("win_rate", "ci_low", "ci_high")}
        status.points.append(
            {"steps": status.steps, "seconds": round(status.seconds, 2), **measures, "games": result["games"]}
        )
        for name, value in measures.items():
            self.learner.logger.record(f"eval/{name}", value)
        self.learner.logger.dump(status.steps)

    def _keep_as_best(self) -> None:
        self.best.load_state_dict(self.learner.network.state_dict())
        self.status.best_steps = self.status.steps

    def _publish(self) -> None:
        """Write the files that people read while the run goes on."""
        recipe, status = self.recipe, self.status
        self._policy(self.best, status.best_steps).save(self.folder.best)
        self._policy(self.learner.network, status.steps).save(self.folder.last)
        curve = {"label": recipe.label, "opponent": recipe.evaluation.opponent, "points": status.points}
        write_json(self.folder.curve, {"version": CURVE_VERSION, **curve})

    def _checkpoint(self) -> None:
        parts = {"learner": self.learner.checkpoint(), "best": self.best.state_dict()}
        if self.pool:
            parts["pool"] = self.pool.checkpoint()
        save_checkpoint(self.folder.checkpoint, asdict(self.status), parts)
        self._checkpointed_at = time.monotonic()

    def _finish(self) -> None:
        status, last = self._read_clock(), self._agent(self.learner.network)
        self._evaluate()
        self._watch(status)
        if status.best_steps != status.steps and (
            self.examiner.play_off(last) >= self.examiner.play_off(self._agent(self.best))
        ):
            self._keep_as_best()
        self._publish()
        # Played as `evaluate` will play the file: torch and numpy can break a near tie differently.
        final = self.examiner.final(PolicyAgent(self._policy(self.best, status.best_steps), name=self.recipe.algo))
        cost = {"steps": status.steps, "seconds": round(status.seconds, 2), "best_steps": status.best_steps}
        write_json(self.folder.result, {"version": RUN_VERSION, "kind": "run", **cost, "final": final})
        self.folder.checkpoint.unlink(missing_ok=True)

    def _policy(self, network: BaseNetwork, steps: int) -> Policy:
        recipe, rules = self.recipe, list(dict.fromkeys(self.recipe.rules))
        return Policy(recipe.network, network.weights(), rules, recipe.algo, recipe.reward, steps)

    def _agent(self, network: BaseNetwork) -> NetworkAgent:
        return NetworkAgent(network, name=self.recipe.algo)

    def _seed(self, *purpose: int) -> int:
        return int(game_seeds(self.recipe.seed, 1, *purpose)[0]) % 2**32  # SB3 takes no more bits


def _next_mark(progress: float, marks: int) -> float:
    return (int(progress * marks + 1e-9) + 1) / marks


class _TensorBoard(TensorBoardOutputFormat):
    """Tells TensorBoard to drop whatever a killed run logged after its last checkpoint."""

    def __init__(self, folder: Path, status: Status) -> None:
        self.writer = SummaryWriter(str(folder), purge_step=status.steps + 1 if status.points else 0)
        self._is_closed = False
