"""Puts a brisk style's change to the mask in front of an ONNX model, so that no port has to make it."""

import numpy as np
import onnx
from onnx.numpy_helper import from_array

from crazy_eights.agents.play_style import BY_CHOICE, PENALTY, RESHUFFLE, Briskness
from crazy_eights.envs.actions import ACTIONS, DRAW, NAME_SUIT
from crazy_eights.envs.layout.v0 import LAYOUT

# `restrict` of `agents/play_style.py`, without the lateness. The type 1 is float.
FRONT = """front (uint8[] observation, bool[] mask) => (uint8[] shown, bool[] open) {
    bytes = Cast <to = 1> (observation)
    reshuffle = Gather <axis = 1> (bytes, reshuffle_place)
    surprises = Gather <axis = 1> (bytes, surprise_places)
    any_surprise = ReduceMax (surprises, columns)
    is_needed = Greater (reshuffle, any_surprise)
    holds_back = Or (is_needed, always)
    is_hidden = And (holds_back, is_by_choice)
    shown = Where (is_hidden, zero, observation)
    legal = Cast <to = 1> (mask)
    cards = Gather <axis = 1> (legal, card_places)
    can_play = ReduceMax (cards, columns)
    penalty = Gather <axis = 1> (bytes, penalty_place)
    has_choice = Greater (can_play, penalty)
    must_play = And (has_choice, holds_back)
    declined = And (must_play, is_draw)
    allowed = Not (declined)
    open = And (mask, allowed)
}"""
CONSTANTS = {
    "reshuffle_place": np.array([RESHUFFLE]),
    "surprise_places": np.arange(LAYOUT.size)[LAYOUT.slices["surprises"]],
    "penalty_place": np.array([PENALTY]),
    "card_places": np.arange(NAME_SUIT),
    "columns": np.array([1]),
    "is_by_choice": np.arange(LAYOUT.size) == BY_CHOICE,
    "is_draw": np.arange(ACTIONS) == DRAW,
    "zero": np.zeros(1, np.uint8),
}


def with_briskness(model: onnx.ModelProto, brisk: Briskness) -> onnx.ModelProto:
    """Its inputs and outputs stay as they are."""
    front, constants = onnx.parser.parse_graph(FRONT), CONSTANTS | {"always": np.array([brisk != "auto"])}
    _feed(front, {name: f"brisk/{name}" for name in [*constants, *(node.output[0] for node in front.node)]})
    _feed(model.graph, {"observation": "brisk/shown", "mask": "brisk/open"})
    for node in reversed(front.node):
        node.output[0] = f"brisk/{node.output[0]}"
        model.graph.node.insert(0, node)
    model.graph.initializer.extend(from_array(array, f"brisk/{name}") for name, array in constants.items())
    return model


def _feed(graph: onnx.GraphProto, replacements: dict[str, str]) -> None:
    for node in graph.node:
        node.input[:] = [replacements.get(name, name) for name in node.input]
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _feed(attribute.g, replacements)
