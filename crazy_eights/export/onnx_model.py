"""A policy as one ONNX file that takes any number of positions.

A brisk policy's change to the mask is put in front of its network, so that no port has to make it. In front of that,
the named arrays of a v1 observation are joined into the one row that a network reads.
"""

import json
from functools import partial
from importlib import metadata

import numpy as np
import onnx
from onnx.helper import find_min_ir_version_for, make_model, make_node, make_opsetid, make_tensor_value_info
from onnx.numpy_helper import from_array

from crazy_eights.agents.networks import OWN_NETWORK
from crazy_eights.agents.networks.graph import INPUTS, OPSET, OUTPUTS, with_weights
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import Briskness
from crazy_eights.common.formats import ONNX_VERSION
from crazy_eights.envs.actions import ACTIONS, DRAW, NAME_SUIT
from crazy_eights.envs.layout import Layout
from crazy_eights.export.browser import GENERATOR
from crazy_eights.export.constants import interface_of
from crazy_eights.export.symbols import record

# `restrict` of `agents/play_style.py`, without the lateness. The type 1 is float.
BRISK_GRAPH = """front (observation, mask) => (shown, open) {
    numbers = Cast <to = 1> (observation)
    signs = Sign (numbers)
    reshuffle = Gather <axis = 1> (signs, reshuffle_place)
    surprises = Gather <axis = 1> (signs, surprise_places)
    any_surprise = ReduceSum (surprises, columns)
    is_needed = Greater (reshuffle, any_surprise)
    holds_back = Or (is_needed, always)
    is_hidden = And (holds_back, is_by_choice)
    shown = Where (is_hidden, zero, observation)
    legal = Cast <to = 1> (mask)
    cards = Gather <axis = 1> (legal, card_places)
    can_play = ReduceMax (cards, columns)
    penalty = Gather <axis = 1> (signs, penalty_place)
    has_choice = Greater (can_play, penalty)
    must_play = And (has_choice, holds_back)
    declined = And (must_play, is_draw)
    allowed = Not (declined)
    open = And (mask, allowed)
}"""


def _bare_model(policy: Policy) -> onnx.ModelProto:
    architecture = policy.architecture
    if policy.graph:
        return with_weights(policy.graph, policy.weights)
    if not architecture.records_as_onnx:
        from crazy_eights.agents.networks.module import network_of  # torch is slow to import
        from crazy_eights.agents.networks.tracing import trace

        return trace(network_of(policy))
    # Their numbers of playable cards differ, as do their batches.
    examples = [(architecture.layout.high[None].repeat(rows, 0), np.ones((rows, ACTIONS), bool)) for rows in (1, 2)]
    inputs = dict(zip(INPUTS, zip(*examples, strict=True), strict=False))
    opset = [make_opsetid("", OPSET)]
    graph = record(partial(architecture.assess, policy.weights), inputs, OUTPUTS)
    return make_model(graph, opset_imports=opset, ir_version=find_min_ir_version_for(opset))


def onnx_bytes(policy: Policy) -> bytes:
    model, layout = _bare_model(policy), policy.architecture.layout
    if policy.brisk:
        _add_briskness(model.graph, policy.brisk, layout)
    if isinstance(layout.present(layout.high), dict):
        _add_named_inputs(model.graph, layout)
    model.producer_name, model.producer_version = GENERATOR, metadata.version("crazy-eights")
    model.doc_string = "A Crazy Eights policy. Play the action with the highest score; illegal ones score -1e9."
    facts = {
        "version": ONNX_VERSION,
        **interface_of(layout),
        "architecture": policy.architecture.sizes(),
        "rules": [rules.to_dict() for rules in policy.rules],
        "mixtures": policy.mixtures,
        "brisk": policy.brisk,
        "hurries": policy.hurries,
        "steps": policy.steps,
    }
    properties = {name: json.dumps(value) for name, value in facts.items()}
    network = OWN_NETWORK if policy.architecture.is_own else policy.architecture.kind  # whose name may hold a path
    onnx.helper.set_model_props(model, properties | {"network": network, "algo": policy.algo, "reward": policy.reward})
    onnx.checker.check_model(model, full_check=True)
    return model.SerializeToString()


def _add_briskness(graph: onnx.GraphProto, brisk: Briskness, layout: Layout) -> None:
    """Its inputs and outputs stay as they are."""
    front, places = onnx.parser.parse_graph(BRISK_GRAPH), layout.style_places
    constants = {
        "reshuffle_place": np.array([places.reshuffle]),
        "surprise_places": np.array(places.surprises, np.int64),
        "penalty_place": np.array([places.penalty]),
        "card_places": np.arange(NAME_SUIT),
        "columns": np.array([1]),
        "is_by_choice": np.arange(layout.size) == places.by_choice,
        "is_draw": np.arange(ACTIONS) == DRAW,
        "zero": np.zeros(1, layout.dtype),
        "always": np.array([brisk != "auto"]),
    }
    _rename_inputs(front, {name: f"brisk/{name}" for name in [*constants, *(node.output[0] for node in front.node)]})
    _rename_inputs(graph, {"observation": "brisk/shown", "mask": "brisk/open"})
    for node in reversed(front.node):
        node.output[0] = f"brisk/{node.output[0]}"
        graph.node.insert(0, node)
    graph.initializer.extend(from_array(array, f"brisk/{name}") for name, array in constants.items())


def _add_named_inputs(graph: onnx.GraphProto, layout: Layout) -> None:
    """They take the place of the input `observation`."""
    places = layout.present(np.arange(layout.size))
    nodes = [
        *(make_node("Flatten", [name], [f"row/{name}"]) for name in places),
        make_node("Concat", [f"row/{name}" for name in places], ["row/joined"], axis=1),
        make_node("Gather", ["row/joined", "row/order"], ["observation"], axis=1),
    ]
    for node in reversed(nodes):
        graph.node.insert(0, node)
    graph.initializer.append(from_array(np.concatenate([*places.values()], axis=None).argsort(), "row/order"))
    row = graph.input.pop(0).type.tensor_type
    for name, part in reversed(places.items()):
        graph.input.insert(0, make_tensor_value_info(name, row.elem_type, [row.shape.dim[0].dim_param, *part.shape]))


def _rename_inputs(graph: onnx.GraphProto, replacements: dict[str, str]) -> None:
    for node in graph.node:
        node.input[:] = [replacements.get(name, name) for name in node.input]
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _rename_inputs(attribute.g, replacements)
