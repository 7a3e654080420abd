"""The training loop: collect, update, and then the evaluation, the pool, the callback and the checkpoint."""

import copy
import shlex
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.module import BaseNetwork, NeedsTorch
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import PlayStyle
from crazy_eights.agents.protocol import Agent, name_of
from crazy_eights.agents.user_code import what_happened
from crazy_eights.common.formats import CURVE_VERSION, RUN_VERSION
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.common.terminal import on_one_line
from crazy_eights.envs.actions import IllegalAction
from crazy_eights.evaluation.referee import AgentError
from crazy_eights.training.algorithm import Figures
from crazy_eights.training.budget import Budget, Status
from crazy_eights.training.callbacks import Callback, LiveRun
from crazy_eights.training.learners import make_algorithm, make_network
from crazy_eights.training.recipes.recipe import POOL, Recipe
from crazy_eights.training.runs import soundness
from crazy_eights.training.runs.checkpoint import load_checkpoint, save_checkpoint
from crazy_eights.training.runs.folder import Digests, RunFolder, write_json
from crazy_eights.training.runs.own_graph import graph_of, plays_alike
from crazy_eights.training.runs.periodic_evaluation import Evaluator
from crazy_eights.training.runs.pool import OpponentPool
from crazy_eights.training.tables import RecipeTables
from crazy_eights.training.tensorboard_log import TensorBoardLog
from crazy_eights.training.value_fit import fit_chance


class Trainer:
    """`watch` is shown the status between updates, and pauses the run by returning False."""

    def __init__(
        self,
        recipe: Recipe,
        agents: Mapping[str, Agent],
        start: Policy | None,
        checkpoint: Path | None,
        watch: Callable[[Status], bool],
        callback: Callback | None = None,
    ) -> None:
        self.recipe, self._watch, self._callback = recipe, watch, callback
        state, parts = load_checkpoint(checkpoint) if checkpoint else ({}, {})
        self.status = Status(**state)

        torch.manual_seed(self._seed(Purpose.FIRST_WEIGHTS))
        self.network = network = make_network(recipe)
        recipe.require_shown(network.layout)  # a user's class has only now said what it reads
        if start:
            with _fitting(recipe, f"the weights of {recipe.start_from}"):
                network.load_weights(start.weights)
        self.best = copy.deepcopy(network)
        self._graph = graph_of(network) if recipe.network.is_own else None
        has_pool = POOL in recipe.opponent_names
        self.pool = OpponentPool(network, recipe.pool.size, recipe.seed, recipe.brisk) if has_pool else None
        free_threads = torch.get_num_threads() if network.machine() else 1  # else torch's spin on the other cores
        self.evaluator = Evaluator(recipe, agents, free_threads)
        style = PlayStyle(brisk=recipe.brisk_in_play, hurries=True)
        self._agent, self._best_agent = (NetworkAgent(each, style, recipe.algo_name) for each in (network, self.best))

        # A resumed run gets a new seed, or it would meet its first deals again.
        seed = self._seed(Purpose.LEARNING, self.status.steps)
        self.tables = RecipeTables(recipe, agents, self.pool, network, free_threads)
        self.tables.reset(seed)
        self.learner = make_algorithm(recipe, network, self.tables, seed)
        soundness.require_nothing_ignored(self.network)
        if parts:
            with _fitting(recipe, "the checkpoint's weights"):
                self.best.load_state_dict(parts["best"])
            self.learner.restore(parts["learner"])
            if self.pool:
                self.pool.restore(parts["pool"])

    def run(self, folder: RunFolder, digests: Digests) -> None:
        """Train until the run is finished or paused."""
        self.folder = folder
        folder.drop_snapshots_after(self.status.steps)
        folder.note_start(self.recipe, self.status.steps, digests, self.network.backend)
        try:
            with self.network.own_threads(), self._saved_if_it_can_be_mended():
                self._log = TensorBoardLog(folder.tensorboard, self.status, self.tables)
                with self._log.writer:
                    self._learn()
                if self.status.progress == 1:
                    self._finish()
                else:
                    self._save()
        except (Exception, SystemExit) as error:
            with suppress(OSError):  # a full disk may be the very failure
                folder.note_failure()
            if isinstance(error, soundness.Diverged):
                raise self._divergence(error) from None
            raise

    def _learn(self) -> None:
        recipe, status, network, tables = self.recipe, self.status, self.network, self.tables
        self._evaluate_if_due()
        self._add_to_pool_if_due()
        budget = Budget(status, recipe.steps, recipe.minutes)
        saved_at = time.monotonic()
        while self._watch(status) and status.progress < 1:
            before = tables.decided
            self.learner.collect(tables, status)
            network.train()  # for a user's dropout or batch normalization, which must not act while it plays
            try:
                figures = self.learner.update(status)
            finally:
                network.eval()
            budget.spend(tables.decided - before)
            soundness.require_finite_weights(network)
            self._log.after_update(status, figures)
            self._evaluate_if_due()
            self._add_to_pool_if_due()
            self._call_back(figures)
            if status.progress < 1 and time.monotonic() - saved_at >= recipe.checkpoint_seconds:
                self._save()
                saved_at = time.monotonic()

    def _evaluate_if_due(self) -> None:
        """The curve has a point at the start and `times` after it, the last at the very end."""
        status, evaluator = self.status, self.evaluator
        now = {"steps": status.steps, "seconds": round(status.seconds, 2)}
        measured = any(now.items() <= point.items() for point in status.points[-1:])  # before the run was resumed
        if status.progress < min(status.next_evaluation, 1) or measured:
            return
        result = evaluator.curve_point(self._agent)
        status.next_evaluation = _next_mark(status.progress, self.recipe.evaluation.times)
        measures = {name: result[name] for name in ("win_rate", "ci_low", "ci_high")}
        measures |= evaluator.exploitability(self._agent)
        status.points.append({**now, **measures, "games": result["games"]})
        # The starting policy is the best only until there is a trained one.
        if not status.best_steps or evaluator.improves(self._agent, self._best_agent, status):
            self._keep_as_best()
        self._log.write(status, {f"eval/{name}": value for name, value in measures.items()})
        self._publish()

    def _add_to_pool_if_due(self) -> None:
        status, settings = self.status, self.recipe.pool
        if (self.pool or settings.keep) and status.next_snapshot <= status.progress < 1:
            status.next_snapshot = _next_mark(status.progress, settings.snapshots)
            if self.pool:
                self.pool.add(self.network)
            if settings.keep:
                self._policy(self.network, status.steps).save(self.folder.snapshot(status.steps))

    def _call_back(self, figures: Figures) -> None:
        """As in SB3, returning False also stops the run."""
        if not self._callback:
            return
        status = copy.deepcopy(self.status)
        run = LiveRun(status, self.network, self._agent, figures, self._log.writer, self.folder.path)
        try:
            go_on = self._callback(run)
            soundness.require_nothing_ignored(self.network)
        except Exception:
            self._save()
            raise
        if run.stopping or go_on is False or go_on is np.False_:
            self.status.progress = 1
            self._evaluate_if_due()

    def _keep_as_best(self) -> None:
        self.best.load_state_dict(self.network.plain_state())
        self.status.best_steps = self.status.steps

    def _policy(self, network: BaseNetwork, steps: int) -> Policy:
        recipe, rules = self.recipe, list(dict.fromkeys(self.recipe.rules))
        about = network.architecture, network.weights(), rules, recipe.algo_name, recipe.reward, steps, self._graph
        return Policy(*about, brisk=recipe.brisk_in_play, mixtures=recipe.mixtures, hurries=recipe.brisk)

    def _publish(self) -> None:
        """Write the files that people read while the run goes on."""
        recipe, status, folder = self.recipe, self.status, self.folder
        soundness.require_weights_to_suffice(self.network, self.best)
        self._policy(self.best, status.best_steps).save(folder.best)
        self._policy(self.network, status.steps).save(folder.last)
        curve = {"label": recipe.label, "opponent": recipe.curve_opponent, "points": status.points}
        write_json(folder.curve, {"version": CURVE_VERSION, **curve, "fair_share": recipe.fair_share})

    def _save(self) -> None:
        parts = {"learner": self.learner.checkpoint(), "best": self.best.state_dict()}
        if self.pool:
            parts["pool"] = self.pool.checkpoint()
        soundness.require_sound_play(self.network, self.tables)
        if soundness.has_nan(parts["learner"].values()):
            raise soundness.Diverged("its optimizer's numbers are no longer finite")
        save_checkpoint(self.folder.checkpoint, asdict(self.status), parts)
        self._publish()

    def _finish(self) -> None:
        recipe, status, networks = self.recipe, self.status, [self.network, self.best]
        is_best = status.best_steps == status.steps or self.evaluator.wins_play_off(self._agent, self._best_agent)
        if recipe.fit_chance:
            for each in [self.network] if is_best else networks:
                fit_chance(each, recipe, status.steps, self.tables.arena.threads)
        if is_best:
            self._keep_as_best()
        if self._graph and not all(plays_alike(self._graph, each) for each in networks):
            self._graph = graph_of(self.network)  # a user's network may have changed in more than its weights
        self._publish()
        # Played as `evaluate` will play the file: torch and numpy can break a near tie differently.
        policy = self._policy(self.best, status.best_steps)
        playable = policy.graph or not policy.architecture.is_own
        final = self.evaluator.final(PolicyAgent(policy, name=recipe.algo_name) if playable else self._best_agent)
        cost = {"steps": status.steps, "seconds": round(status.seconds, 2), "best_steps": status.best_steps}
        outcome = {"chosen_by": self.evaluator.chosen_by, "final": final}
        write_json(self.folder.result, {"version": RUN_VERSION, "kind": "run", **cost, **outcome})
        self.folder.checkpoint.unlink(missing_ok=True)

    @contextmanager
    def _saved_if_it_can_be_mended(self) -> Iterator[None]:
        """An agent that fails, or a change that needs the other back end, costs no training."""
        try:
            yield
        except NeedsTorch:
            self._save()
            raise
        except (Exception, SystemExit) as error:
            opponent = self.tables.arena.asking
            if isinstance(error, IllegalAction | AgentError):  # it may be the learner's, and a sign of divergence
                soundness.require_sound_play(self.network, self.tables)
            if opponent is None and not isinstance(error, AgentError):
                raise
            if self.status.steps:
                self._save()
            # Without an opponent at the training tables, the error is an evaluation's, and names its agent.
            cause = error if opponent is None else f"the opponent {name_of(opponent)} raised {what_happened(error)}"
            kept = "the checkpoint is kept, so " if self.folder.checkpoint.exists() else ""
            command = f"crazy-eights train --resume --out {shlex.quote(str(self.folder.path))}"
            failure = copy.copy(error) if isinstance(error, AgentError) else ValueError()
            failure.args = (f"{cause}; {kept}mend it and run: {command}",)
            raise failure from error

    def _divergence(self, reason: object) -> soundness.Diverged:
        folder = self.folder
        kept = [what for what, file in (("policy", folder.last), ("checkpoint", folder.checkpoint)) if file.exists()]
        where = f"{folder.path} keeps the last sound {' and '.join(kept)}. " if kept else ""
        remedy = "Start a new run with milder settings, such as a lower learning rate"
        return soundness.Diverged(f"training diverged at step {self.status.steps:,}: {reason}. {where}{remedy}")

    def _seed(self, *purpose: int) -> int:
        return int(game_seeds(self.recipe.seed, 1, *purpose)[0]) % 2**32  # SB3 takes no more bits


def _next_mark(progress: float, marks: int) -> float:
    return (int(progress * marks + 1e-9) + 1) / marks


@contextmanager
def _fitting(recipe: Recipe, what: str) -> Iterator[None]:
    """A user's class may have been edited since."""
    try:
        yield
    except RuntimeError as error:
        reason = on_one_line(error).partition(": ")[2][:300]
        raise ValueError(f"{what} do not fit {recipe.network.kind}: {reason}") from None
