"""A policy as one ONNX file that takes any number of positions."""

import io
import json
import warnings
from importlib import metadata
from typing import Any

import onnx
import torch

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
    scores = model.graph.output[0].type.tensor_type.shape
    scores.dim[1].dim_value = len(ACTION_NAMES)  # the tracer loses track of it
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
    """By torch's older exporter, which is over ten times quicker here and writes no local paths."""
    observation, mask = Game(seed=0).observe()
    example = network.inputs(observation[None].repeat(2, 0), mask[None].repeat(2, 0))
    file: Any = io.BytesIO()
    torch.onnx.register_custom_op_symbolic("aten::__and_", _bitwise_and, OPSET)
    try:
        # It warns of whatever might differ for other inputs; the parity check shows that nothing does.
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                network,
                example,
                file,
                dynamo=False,
                opset_version=OPSET,
                input_names=INPUTS,
                output_names=OUTPUTS,
                dynamic_axes={name: {0: "batch"} for name in INPUTS + OUTPUTS},
            )
    finally:
        torch.onnx.unregister_custom_op_symbolic("aten::__and_", OPSET)
    return onnx.load_from_string(file.getvalue())


def _bitwise_and(graph: Any, numbers: Any, bits: Any) -> Any:
    return graph.op("BitwiseAnd", numbers, graph.op("CastLike", bits, numbers))
