"""Notices that training has diverged, or that a user's change would be lost, before anything unsound is saved."""

import copy
from collections.abc import Iterable

import torch

from crazy_eights.agents.networks.module import BaseNetwork, is_hooked
from crazy_eights.agents.networks.trial_inputs import trial_inputs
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
    rows, _, observations, masks = (part[:POSITIONS_TRIED] for part in tables.raw_decisions())
    if not len(masks):
        return
    inputs = network.inputs(observations, masks, tables.history(rows))
    (scores, values), legal = network(*inputs), inputs[1]
    finite = scores.isfinite().all() and values.isfinite().all()
    if not (finite and legal.gather(1, scores.argmax(1, keepdim=True)).all()):
        raise Diverged("its scores are out of range")


def require_nothing_ignored(network: BaseNetwork) -> None:
    """After a user's code has had the network."""
    if is_hooked(network, ["forward"]):
        raise ValueError(
            "training calls the network's judge, so a hook on the whole network would be ignored; "
            "put it on a layer, or on network.module if the class is yours"
        )
    if network.machine():
        network.machine_weights()


@torch.no_grad()
def require_weights_to_suffice(network: BaseNetwork, as_built: BaseNetwork) -> None:
    """The policy file of a built-in network holds nothing else."""
    if network.architecture.is_own or not any(map(is_hooked, network.modules())):
        return
    saved = copy.deepcopy(as_built)
    inputs = network.inputs(*trial_inputs(64, network.history_length, layout=network.layout))
    saved.load_state_dict(network.plain_state())
    if not all(torch.allclose(*pair, atol=1e-4) for pair in zip(network(*inputs), saved(*inputs), strict=True)):
        raise ValueError("a hook changes how the network plays, and no policy file can hold it; write your own network")
