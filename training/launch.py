"""Starts and resumes training runs. Torch is loaded only once there is something to train."""

import math
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

from crazy_eights.agents.digests import digests_of
from crazy_eights.agents.loading import load_agent
from crazy_eights.agents.networks import FIRST_NETWORK
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.protocol import Agent, name_of
from crazy_eights.common.files import PathLike
from crazy_eights.common.forks import torch_can_use_threads
from crazy_eights.common.garbage import collector_paused
from crazy_eights.training.budget import Status
from crazy_eights.training.callbacks import Callback
from crazy_eights.training.recipes.recipe import Recipe
from crazy_eights.training.recipes.sources import AgentsRules, RecipeLike, starting_policy
from crazy_eights.training.runs import Run
from crazy_eights.training.runs.folder import Digests, RunFolder, sole_writer


def train(
    recipe: RecipeLike | None = None,
    *,
    out: PathLike | None = None,
    resume: bool = False,
    progress: bool = True,
    callback: Callback | None = None,
    **settings: Any,
) -> Run:
    """Train a policy from a recipe. That is a name, a YAML file or a mapping, and `settings` are laid over it.

    `train("dqn", rules="mau_mau", steps=1e6, dqn={"n_steps": 5})`. Opponents and a partner may be agent objects.
    Without `out`, the run gets a new folder under `runs/`. With `resume`, a run that is already in `out` carries on.
    `callback` is given a `LiveRun` after each update.
    """
    objects: dict[str, Agent] = {}
    for name in ("opponents", "partner"):
        if settings.get(name) is not None:
            settings[name] = _by_name(settings[name], objects)
    with _torch_threads(None):  # an opponent may be a torch model
        chosen = choose_recipe(recipe, settings, out, resume, objects)
    return train_recipe(chosen, out, resume, progress, objects, callback)


def choose_recipe(
    source: RecipeLike | None,
    settings: Mapping[str, Any],
    out: PathLike | None,
    resume: bool,
    objects: Mapping[str, Agent] | None = None,
) -> Recipe:
    """A run that is resumed without naming a recipe keeps its own."""
    if resume and out is None:
        raise ValueError("--resume needs --out, the folder of the run")
    resumed = RunFolder(out) if resume and out is not None else None
    if resumed and source is None:
        if resumed.started:
            source = resumed.recipe_to_resume()
        elif not settings:
            raise ValueError(f"{out} holds no run to resume")
    first_defaults = bool(resumed and resumed.has_first_defaults)
    recipe = AgentsRules(source, objects).load(source, settings, first_defaults)
    return recipe.with_first_defaults() if first_defaults else recipe


def train_recipe(
    recipe: Recipe,
    out: PathLike | None,
    resume: bool,
    progress: bool,
    objects: Mapping[str, Agent],
    callback: Callback | None = None,
) -> Run:
    from crazy_eights.training.display import progress_bar  # rich is slow to import

    with progress_bar(recipe, progress) as show:
        folder = None if out is None else RunFolder(out)
        return Run.load(advance_run(recipe, folder, resume, objects, show=show, callback=callback).path)


def advance_run(
    recipe: Recipe,
    folder: RunFolder | None,
    resume: bool,
    objects: Mapping[str, Agent],
    *,
    start: Policy | None = None,
    show: Callable[[RunFolder, Status, str], None] | None = None,
    seconds: float = math.inf,
    digests: Digests | None = None,
    callback: Callback | None = None,
) -> RunFolder:
    """Train until the run is finished, or pause it after `seconds`. Bad settings leave no folder behind."""
    checkpoint = folder.checkpoint if folder and folder.checkpoint.is_file() else None
    if digests is None:
        names = [*recipe.code_names, *recipe.agent_names] if checkpoint else recipe.supplied_names
        with nullcontext() if torch_can_use_threads() else _torch_threads(1):  # this runs the user's files
            digests = digests_of(names, objects)
    if folder:
        folder.check(recipe, resume, digests)
        if folder.finished:
            return folder
    with _torch_threads(recipe.threads):  # an opponent may be a torch model
        agents = {name: load_agent(name, recipe.seed) for name in recipe.agent_names if name not in objects}
    recipe.require_readable({**objects, **agents})
    if start is None and recipe.start_from and not checkpoint:
        is_first_hard = (recipe.start_from, recipe.network.kind) == ("hard", FIRST_NETWORK)  # as it was once called
        start = starting_policy("hard_v1" if is_first_hard else recipe.start_from)
    # A user's class may have moved, or take other settings, so there only the weights can tell.
    if start and start.architecture != recipe.network and not (start.architecture.is_own and recipe.network.is_own):
        raise ValueError(f"network is {recipe.network}, but {recipe.start_from} has {start.architecture}")

    with collector_paused():
        from crazy_eights.training.learners import within_memory
        from crazy_eights.training.trainer import Trainer

    interrupted, deadline = threading.Event(), time.monotonic() + seconds

    def watch(status: Status) -> bool:
        if show:
            show(target, status, trainer.network.backend)
        return not interrupted.is_set() and (time.monotonic() < deadline or status.steps == first_step)

    with _torch_threads(recipe.threads), within_memory(recipe):
        trainer = Trainer(recipe, {**objects, **agents}, start, checkpoint, watch, callback)
        first_step = trainer.status.steps
        target = folder or RunFolder.fresh(f"{recipe.algo_name}-{recipe.rules_name}")
        with sole_writer(target.path), _deferred_signals(interrupted):
            target.check(recipe, resume, digests)  # again, now that nobody else can change it
            if not target.finished:
                trainer.run(target, digests)
    if interrupted.is_set():
        raise KeyboardInterrupt
    return target


def _by_name(opponents: Any, objects: dict[str, Agent]) -> Any:
    """A recipe holds only text, so agent objects are set aside under their names."""
    if isinstance(opponents, Mapping):
        return {_by_name(agent, objects): weight for agent, weight in opponents.items()}
    if isinstance(opponents, list | tuple):
        return [_by_name(agent, objects) for agent in opponents]
    if isinstance(opponents, str | os.PathLike):
        return opponents
    agent = load_agent(opponents)
    name = f"<{name_of(agent)}>"
    while objects.setdefault(name, agent) is not agent:
        name += "'"
    return name


@contextmanager
def _torch_threads(threads: int | None) -> Iterator[None]:
    with collector_paused():
        import torch

    before = torch.get_num_threads()
    torch.set_num_threads((threads or before) if torch_can_use_threads() else 1)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _deferred_signals(interrupted: threading.Event) -> Iterator[None]:
    """Ctrl-C, or a scheduler's SIGTERM, waits for a checkpoint. A second one does not."""

    def defer(*_: object) -> None:
        if interrupted.is_set():
            raise KeyboardInterrupt
        interrupted.set()

    usual: dict[int, Any] = {signal.SIGINT: signal.default_int_handler, signal.SIGTERM: signal.SIG_DFL}
    in_charge = threading.current_thread() is threading.main_thread()
    taken = [number for number, handler in usual.items() if in_charge and signal.getsignal(number) == handler]
    for number in taken:
        signal.signal(number, defer)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, usual[number])
