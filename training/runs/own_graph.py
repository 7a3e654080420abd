"""The graph through which a policy file plays a user's network."""

import copy
import warnings

import numpy as np
import torch

from crazy_eights.agents.networks.graph import Session, with_weights, without_weights
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.common.terminal import on_one_line


class NoGraphWarning(UserWarning):
    """A user's network cannot be written as ONNX, so its policy files hold only weights."""


def graph_of(network: BaseNetwork) -> bytes | None:
    """Traced with other weights than it has, so that the check shows that they can be replaced."""
    from crazy_eights.agents.networks.tracing import trace  # slow to import

    stand_in, generator = copy.deepcopy(network).cpu(), torch.Generator().manual_seed(0)
    for weight in stand_in.parameters():
        weight.data += 0.01 * torch.rand(weight.shape, generator=generator)
    try:
        with torch.random.fork_rng(devices=[]):
            graph = without_weights(trace(stand_in, fold_weights=False), network.weights())
        if plays_alike(graph, network):
            return graph
        reason = "its outputs in ONNX differ from those in torch"
    except Exception as error:
        reason = on_one_line(str(error.__cause__ or error).strip().partition("\n")[0])[:200]
    message = (
        f"{network.architecture.kind} cannot be written as ONNX ({reason}); it trains, but its files will not play"
    )
    warnings.warn(message, NoGraphWarning, stacklevel=2)
    return None


@torch.no_grad()
def plays_alike(graph: bytes, network: BaseNetwork) -> bool:
    session = Session(with_weights(graph, network.weights()).SerializeToString(), network.layout)
    for count in (1, 64):
        inputs = trial_inputs(count, network.history_length, layout=network.layout, state_size=network.state_size)
        state = {"state": torch.as_tensor(inputs[-1], device=network.device)} if network.state_size else {}
        for found, expected in zip(
            session.assess(*inputs), network(*network.inputs(*inputs[:3]), **state), strict=True
        ):
            if not np.allclose(found, expected.cpu().numpy(), rtol=1e-2, atol=1e-2):  # a GPU rounds coarsely
                return False
    return True
