"""Puts the rule of `agents/networks/brisk.py` in front of an ONNX model, so that no port has to."""

from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from crazy_eights.agents.networks.brisk import BY_CHOICE, PENALTY, RESHUFFLE, SURPRISES, Briskness
from crazy_eights.envs.actions import ACTIONS, DRAW, NAME_SUIT
from crazy_eights.envs.layout import OBSERVATION_SIZE

CONSTANTS = {
    "is_by_choice": np.arange(OBSERVATION_SIZE) == BY_CHOICE,
    "zero_byte": np.zeros(1, np.uint8),
    "is_card": (np.arange(ACTIONS) < NAME_SUIT).astype(np.float32)[:, None],
    "is_draw": np.arange(ACTIONS) == DRAW,
    "penalty_place": np.array([PENALTY], np.int64),
    "reshuffle_place": np.array([RESHUFFLE], np.int64),
    "surprise_places": np.arange(OBSERVATION_SIZE, dtype=np.int64)[SURPRISES],
    "seat_axis": np.array([1], np.int64),
}
# Each step's operator, its inputs, its output and any attributes
STEPS: list[tuple[str, list[str], str, dict[str, Any]]] = [
    ("Gather", ["observation", "reshuffle_place"], "reshuffle", {"axis": 1}),
    ("Cast", ["reshuffle"], "can_loop", {"to": onnx.TensorProto.BOOL}),
    ("Gather", ["observation", "surprise_places"], "surprises", {"axis": 1}),
    ("Cast", ["surprises"], "counts", {"to": onnx.TensorProto.FLOAT}),
    ("ReduceSum", ["counts", "seat_axis"], "total", {}),
    ("Cast", ["total"], "is_provoked", {"to": onnx.TensorProto.BOOL}),
    ("Not", ["is_provoked"], "is_unprovoked", {}),
    ("And", ["can_loop", "is_unprovoked"], "is_needed", {}),
    ("Or", ["is_needed", "always"], "holds_back", {}),
    ("And", ["holds_back", "is_by_choice"], "is_hidden", {}),
    ("Where", ["is_hidden", "zero_byte", "observation"], "observation", {}),
    ("Cast", ["mask"], "legal", {"to": onnx.TensorProto.FLOAT}),
    ("MatMul", ["legal", "is_card"], "playable", {}),
    ("Cast", ["playable"], "can_play", {"to": onnx.TensorProto.BOOL}),
    ("Gather", ["observation", "penalty_place"], "penalty", {"axis": 1}),
    ("Cast", ["penalty"], "is_penalised", {"to": onnx.TensorProto.BOOL}),
    ("Not", ["is_penalised"], "is_free", {}),
    ("And", ["can_play", "is_free"], "has_choice", {}),
    ("And", ["has_choice", "holds_back"], "must_play", {}),
    ("And", ["must_play", "is_draw"], "declined", {}),
    ("Not", ["declined"], "allowed", {}),
    ("And", ["mask", "allowed"], "mask", {}),
]


def with_briskness(model: onnx.ModelProto, brisk: Briskness) -> onnx.ModelProto:
    """Its inputs and outputs stay as they are."""
    _feed(graph := model.graph, {"observation": "brisk/observation", "mask": "brisk/mask"})
    for place, (operator, inputs, output, attributes) in enumerate(STEPS):
        names = [name if name in ("observation", "mask") else f"brisk/{name}" for name in inputs]
        graph.node.insert(place, helper.make_node(operator, names, [f"brisk/{output}"], **attributes))
    constants = CONSTANTS | {"always": np.array([brisk != "auto"])}
    graph.initializer.extend(numpy_helper.from_array(array, f"brisk/{name}") for name, array in constants.items())
    return model


def _feed(graph: onnx.GraphProto, replacements: dict[str, str]) -> None:
    for node in graph.node:
        node.input[:] = [replacements.get(name, name) for name in node.input]
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _feed(attribute.g, replacements)
