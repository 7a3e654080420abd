"""Notices that training has diverged, before anything unsound is saved."""

from collections.abc import Iterable

import torch

from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.tables.learner_tables import LearnerTables

POSITIONS_TRIED = 4096


class Diverged(ValueError):
    """The `ValueError` of a run whose numbers have left the range of floating point."""


def has_nan(tensors: Iterable[torch.Tensor]) -> bool:
    """Infinities are let pass, since a user's network or algorithm may keep some."""
    return any(bool(tensor.isnan().any()) for tensor in tensors if tensor.is_floating_point())


def require_finite_weights(network: BaseNetwork) -> None:
    """In one pass, since DQN has thousands of updates."""
    if not torch.nn.utils.get_total_norm(network.parameters()).isfinite():
        raise Diverged("its weights are no longer finite numbers")


@torch.no_grad()
def require_sound_play(network: BaseNetwork, tables: LearnerTables) -> None:
    """Weights can be finite, and yet so large that the outputs are not, or that they outweigh the mask."""
    rows, _, observations, masks = (part[:POSITIONS_TRIED] for part in tables.decisions())
    if not len(masks):
        return
    inputs = network.inputs(observations, masks, tables.history(rows))
    (scores, values), legal = network(*inputs), inputs[1]
    finite = scores.isfinite().all() and values.isfinite().all()
    if not (finite and legal.gather(1, scores.argmax(1, keepdim=True)).all()):
        raise Diverged("its scores are out of range")
