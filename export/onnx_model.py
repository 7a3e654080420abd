"""A policy as one ONNX file that takes any number of positions."""

import json
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata

import onnx
import torch
from onnxscript import optimizer

from crazy_eights.agents.networks.module import BaseNetwork, build_network
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.common.formats import ONNX_VERSION
from crazy_eights.envs.game import Game
from crazy_eights.export.browser import GENERATOR
from crazy_eights.export.constants import ACTION_NAMES, LAYOUT

OPSET = 18  # the first with BitwiseAnd
INPUTS, OUTPUTS = ["observation", "mask"], ["scores", "value"]


def network_of(policy: Policy) -> BaseNetwork:
    with torch.random.fork_rng(devices=[]):  # the weights that it starts with must not use up the caller's randomness
        network = build_network(policy.architecture)
    network.load_weights(policy.weights)
    return network.eval().requires_grad_(False)


def onnx_bytes(policy: Policy) -> bytes:
    model = _trace(network_of(policy))
    model.producer_name, model.producer_version = GENERATOR, metadata.version("crazy-eights")
    model.doc_string = "A Crazy Eights policy. Play the action with the highest score; illegal ones score -1e9."
    facts = {
        "version": ONNX_VERSION,
        "observation_version": policy.architecture.observation_version,
        "observation_layout": LAYOUT,
        "actions": ACTION_NAMES,
        "architecture": policy.architecture.sizes(),
        "rules": [rules.to_dict() for rules in policy.rules],
        "steps": policy.steps,
    }
    properties = {name: json.dumps(value) for name, value in facts.items()}
    onnx.helper.set_model_props(
        model, properties | {"network": policy.architecture.kind, "algo": policy.algo, "reward": policy.reward}
    )
    onnx.checker.check_model(model, full_check=True)
    return model.SerializeToString()


def _trace(network: BaseNetwork) -> onnx.ModelProto:
    observation, mask = Game(seed=0).observe()
    example = network.inputs(observation[None].repeat(2, 0), mask[None].repeat(2, 0))
    batch = torch.export.Dim("batch")
    with _quietly():
        program = torch.onnx.export(
            network,
            example,
            dynamo=True,
            opset_version=OPSET,
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_shapes=[{0: batch}] * len(INPUTS),
            optimize=False,  # its search for patterns takes a third of the time, and runtimes do their own
            verbose=False,
        )
        assert program is not None
        optimizer.fold_constants(program.model)
        optimizer.remove_unused_nodes(program.model)
    model = program.model_proto
    graph = model.graph
    # Its notes for debugging hold the paths of this machine.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    model.ir_version = onnx.helper.find_min_ir_version_for(model.opset_import)  # for the oldest runtimes
    return model


@contextmanager
def _quietly() -> Iterator[None]:
    """The exporter tells of its own affairs, such as torchvision's absence. The parity check judges its work."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)
