"""Says in one line why a run cannot start or go on."""

import copy
import shlex
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from crazy_eights.agents.protocol import Agent, name_of
from crazy_eights.agents.user_code import what_happened
from crazy_eights.common.memory import gigabytes, memory_limit
from crazy_eights.evaluation.referee import AgentError
from crazy_eights.training.learners import algorithm_class
from crazy_eights.training.recipes.recipe import Recipe, section_of
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.runs.soundness import Diverged


@contextmanager
def within_memory(recipe: Recipe) -> Iterator[None]:
    """Refuse at once what cannot fit, and name the likely settings if memory runs out all the same."""
    needs = algorithm_class(recipe.algo).memory(recipe.learner, recipe.steps, recipe.network.layout)
    setting = max(needs, key=needs.__getitem__, default=f"{section_of(recipe.algo)}.tables")
    if (needed := sum(needs.values())) > (limit := memory_limit()):
        raise ValueError(f"{setting} needs {gigabytes(needed)} of memory, and there is {gigabytes(limit)}; lower it")
    try:
        yield
    except (MemoryError, RuntimeError) as error:
        if not (isinstance(error, MemoryError | torch.OutOfMemoryError) or "can't allocate memory" in str(error)):
            raise
        raise ValueError(f"out of memory; lower {setting}, the size of a batch or that of the network") from error


def diverged(reason: object, folder: RunFolder, steps: int) -> Diverged:
    kept = [what for what, file in (("policy", folder.last), ("checkpoint", folder.checkpoint)) if file.exists()]
    where = f"{folder.path} keeps the last sound {' and '.join(kept)}. " if kept else ""
    remedy = "Start a new run with milder settings, such as a lower learning rate"
    return Diverged(f"training diverged at step {steps:,}: {reason}. {where}{remedy}")


def opponent_failed(error: BaseException, opponent: Agent | None, folder: RunFolder) -> ValueError:
    """`opponent` sat at the training tables. Without one, the error is an evaluation's, and names its agent."""
    failure = copy.copy(error) if isinstance(error, AgentError) else ValueError()
    story = f"{error};" if opponent is None else f"the opponent {name_of(opponent)} raised {what_happened(error)};"
    kept = "the checkpoint is kept, so " if folder.checkpoint.exists() else ""
    failure.args = (
        f"{story} {kept}mend it and run: crazy-eights train --resume --out {shlex.quote(str(folder.path))}",
    )
    return failure
