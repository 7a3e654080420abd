"""The training loop: collect, update, and then the chores."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import torch

from crazy_eights.agents.code_snapshot import NO_CODE, Code
from crazy_eights.agents.networks.live import NetworkAgent
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import Agent
from crazy_eights.common.formats import RUN_VERSION
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.common.terminal import on_one_line
from crazy_eights.envs.actions import IllegalAction
from crazy_eights.evaluation.referee import AgentError
from crazy_eights.training.budget import Budget, Status
from crazy_eights.training.callbacks import Callback
from crazy_eights.training.failures import diverged, opponent_failed
from crazy_eights.training.hooks import CallsBack, Checkpoints, CheckUps, Chore, Snapshots
from crazy_eights.training.learners import find_device, make_algorithm, make_network
from crazy_eights.training.recipes.recipe import POOL, Recipe
from crazy_eights.training.runs.best_checkpoint import Keeper
from crazy_eights.training.runs.checkpoint import load_checkpoint, save_checkpoint
from crazy_eights.training.runs.folder import NO_DIGESTS, Digests, RunFolder, write_json
from crazy_eights.training.runs.periodic_evaluation import Examiner
from crazy_eights.training.runs.pool import OpponentPool
from crazy_eights.training.runs.soundness import Diverged, has_nan, require_finite_weights, require_sound_play
from crazy_eights.training.tables import RecipeTables
from crazy_eights.training.tensorboard_log import Logbook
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
        *,
        code: Code = NO_CODE,
        callback: Callback | None = None,
    ) -> None:
        self.recipe, self._watch, self._callback = recipe, watch, callback
        state, parts = load_checkpoint(checkpoint) if checkpoint else ({}, {})
        self.status = Status(**state)

        torch.manual_seed(self._seed(Purpose.FIRST_WEIGHTS))
        self.network = network = make_network(recipe, code)
        if start:
            with _fitting(recipe, f"the weights of {recipe.start_from}"):
                network.load_weights(start.weights)
        network.to(find_device(recipe.device))
        self.keeper = Keeper(recipe, network)
        self.best = self.keeper.best
        has_pool = POOL in recipe.opponent_names
        self.pool = OpponentPool(network, recipe.pool.size, recipe.seed, recipe.brisk) if has_pool else None
        self.examiner = Examiner(recipe, agents)

        # A resumed run gets a new seed, or it would meet its first deals again.
        seed = self._seed(Purpose.LEARNING, self.status.steps)
        free_threads = torch.get_num_threads() if network.machine() else 1  # else torch's spin on the other cores
        self.tables = RecipeTables(recipe, agents, self.pool, network.history_length, free_threads)
        self.tables.reset(seed)
        self.learner = make_algorithm(recipe, network, self.tables, seed, code)
        if parts:
            with _fitting(recipe, "the checkpoint's weights"):
                self.best.load_state_dict(parts["best"])
            self.learner.restore(parts["learner"])
            if self.pool:
                self.pool.restore(parts["pool"])

    def run(self, folder: RunFolder, digests: Digests = NO_DIGESTS) -> None:
        """Train until the run is finished or paused."""
        folder.note_start(self.recipe, self.status.steps, digests)
        try:
            with _noted_if_it_fails(folder), self.network.own_threads(), self._saved_if_an_agent_fails(folder):
                self._learn(folder)
                if self.status.progress == 1:
                    self._finish(folder)
                else:
                    self._save(folder)
        except Diverged as error:
            raise diverged(error, self.recipe, folder, self.status.steps) from None

    def _learn(self, folder: RunFolder) -> None:
        recipe, status, learner, tables = self.recipe, self.status, self.learner, self.tables
        with closing(Logbook(folder.tensorboard, status, tables)) as logbook:
            chores = self._chores(folder, logbook)
            for chore in chores:
                chore.after_update(status, {})

            budget = Budget(status, recipe.steps, recipe.minutes)  # only now, so that compiling uses none of it
            while self._watch(status) and not budget.spent:
                before = tables.decided
                learner.collect(tables, status)
                with _in_training_mode(self.network):
                    figures = learner.update(status)
                budget.spend(tables.decided - before)
                require_finite_weights(self.network)
                for chore in chores:
                    chore.after_update(status, figures)

    @contextmanager
    def _saved_if_an_agent_fails(self, folder: RunFolder) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            opponent = self.tables.arena.asking
            if isinstance(error, IllegalAction | AgentError):  # it may be the learner's, and a sign of divergence
                require_sound_play(self.network, self.tables)
            if opponent is None and not isinstance(error, AgentError):
                raise
            if self.status.steps:
                self._save(folder)
            raise opponent_failed(error, opponent, folder) from error

    def _chores(self, folder: RunFolder, logbook: Logbook) -> list[Chore]:
        recipe, agent, best = self.recipe, self._agent(self.network), self._agent(self.best)
        check_ups = CheckUps(recipe.evaluation.times, self.examiner, agent, best, self.keeper, folder, logbook)
        return [
            logbook,
            check_ups,
            *([Snapshots(recipe.pool.snapshots, self.pool, self.network)] if self.pool else []),
            *([CallsBack(self._callback, check_ups, lambda: self._save(folder))] if self._callback else []),
            Checkpoints(recipe.checkpoint_seconds, lambda: self._save(folder)),
        ]

    def _save(self, folder: RunFolder) -> None:
        parts = {"learner": self.learner.checkpoint(), "best": self.best.state_dict()}
        if self.pool:
            parts["pool"] = self.pool.checkpoint()
        require_sound_play(self.network, self.tables)
        if has_nan(parts["learner"].values()):
            raise Diverged("its optimizer's numbers are no longer finite")
        save_checkpoint(folder.checkpoint, asdict(self.status), parts)
        self.keeper.publish(folder, self.status)

    def _finish(self, folder: RunFolder) -> None:
        status, keeper, examiner = self.status, self.keeper, self.examiner
        if status.best_steps != status.steps and examiner.wins_play_off(*map(self._agent, (self.network, self.best))):
            keeper.keep_as_best(status)
            keeper.publish(folder, status)
        if self.recipe.fit_chance:
            self._fit_chance(folder)
        keeper.check_graph(folder, status)
        # Played as `evaluate` will play the file: torch and numpy can break a near tie differently.
        policy = keeper.best_policy(status)
        playable = policy.graph or not policy.architecture.is_own
        final = examiner.final(PolicyAgent(policy, name=self.recipe.algo_name) if playable else self._agent(self.best))
        cost = {"steps": status.steps, "seconds": round(status.seconds, 2), "best_steps": status.best_steps}
        outcome = {"chosen_by": self.recipe.selection, "final": final}
        write_json(folder.result, {"version": RUN_VERSION, "kind": "run", **cost, **outcome})
        folder.checkpoint.unlink(missing_ok=True)

    def _fit_chance(self, folder: RunFolder) -> None:
        threads = self.tables.arena.threads
        fit_chance(self.network, self.recipe, self.status.steps, threads)
        if self.status.best_steps == self.status.steps:
            self.keeper.keep_as_best(self.status)
        else:
            fit_chance(self.best, self.recipe, self.status.steps, threads)
        self.keeper.publish(folder, self.status)

    def _agent(self, network: BaseNetwork) -> NetworkAgent:
        return NetworkAgent(network, name=self.recipe.algo_name, brisk=self.recipe.brisk_in_play)

    def _seed(self, *purpose: int) -> int:
        return int(game_seeds(self.recipe.seed, 1, *purpose)[0]) % 2**32  # SB3 takes no more bits


@contextmanager
def _noted_if_it_fails(folder: RunFolder) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit):
        with suppress(OSError):  # a full disk may be the very failure
            folder.note_failure()
        raise


@contextmanager
def _in_training_mode(network: BaseNetwork) -> Iterator[None]:
    """For a user's dropout or batch normalization, which must not act while the network plays."""
    network.train()
    try:
        yield
    finally:
        network.eval()


@contextmanager
def _fitting(recipe: Recipe, what: str) -> Iterator[None]:
    """A user's class may have been edited since."""
    try:
        yield
    except RuntimeError as error:
        raise ValueError(
            f"{what} do not fit {recipe.network.kind}: {on_one_line(error).partition(': ')[2][:300]}"
        ) from None
