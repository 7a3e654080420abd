"""A forward pass as ONNX. That is data, so playing it imports nobody's code and needs no torch."""

from typing import Any

import numpy as np

from crazy_eights.agents.networks.base import Weights
from crazy_eights.common.limits import MAX_STATE_SIZE, checked_count
from crazy_eights.common.terminal import on_one_line
from crazy_eights.envs.actions import ACTIONS, ILLEGAL
from crazy_eights.envs.engine.tokens import checked_length
from crazy_eights.envs.layout import DEFAULT_LAYOUT, LAYOUTS, Layout
from crazy_eights.envs.layout.base import named_arrays

INPUTS, OUTPUTS = ["observation", "mask", "history"], ["scores", "value"]
STATE, NEXT_STATE = "state", "next_state"  # the further input and output of a recurrent network
OPSET = 18  # the first with BitwiseAnd
_TYPES = {"tensor(float)": "float32", "tensor(double)": "float64"}


def without_weights(model: Any, weights: Weights) -> bytes:
    """The graph alone, which stays the same through a run."""
    for tensor in model.graph.initializer:
        if tensor.name in weights:
            tensor.ClearField("raw_data")
    return model.SerializeToString()


def with_weights(graph: bytes, weights: Weights) -> Any:
    import onnx
    from google.protobuf.message import DecodeError

    try:
        model = onnx.load_from_string(graph)
    except DecodeError:
        raise ValueError("its graph is not ONNX") from None
    if _names_other_files(model):
        raise ValueError("its graph names other files")
    for tensor in model.graph.initializer:
        if tensor.name in weights:
            tensor.CopyFrom(onnx.numpy_helper.from_array(weights[tensor.name], tensor.name))
    return model


def _names_other_files(message: Any) -> bool:
    for field, value in message.ListFields():
        parts = [value] if hasattr(value, "ListFields") else value if field.message_type else ()
        if field.name == "external_data" or any(map(_names_other_files, parts)):
            return True
    return False


class Session:
    """Runs a model that takes observations, and perhaps masks and history, and gives scores and perhaps values.

    An observation is one row of a layout, or its named arrays. By default the inputs show which layout that is.
    """

    def __init__(self, model: bytes, layout: Layout | None = None) -> None:
        self._model, self._runtime = model, _start(model)
        self.metadata: dict[str, str] = self._runtime.get_modelmeta().custom_metadata_map
        listed = self._runtime.get_inputs()
        fitting = (each for each in LAYOUTS.values() if any(_part_of(given, each) for given in listed))
        self.layout = layout = layout or next(fitting, DEFAULT_LAYOUT)
        inputs = {_role_of(each, layout): each for each in listed}
        if not (seen := [each for each in listed if _part_of(each, layout)]) or len(inputs) < len(listed):
            raise ValueError(f"it needs one input of shape (N, {layout.size}), and at most one mask and history")
        self._feeds = {
            role: (each.name, _TYPES.get(each.type, each.type[len("tensor(") : -1])) for role, each in inputs.items()
        }
        self.history_length = checked_length(inputs["history"].shape[1], "its history") if "history" in inputs else 0
        self.state_size = (
            checked_count(inputs[STATE].shape[-1], "its state's size", MAX_STATE_SIZE) if STATE in inputs else 0
        )
        self._outputs = [each.name for each in self._runtime.get_outputs()]
        if self.state_size and NEXT_STATE not in self._outputs:
            raise ValueError(f"it has an input {STATE}, and so needs an output {NEXT_STATE}")
        if isinstance(rows := seen[0].shape[0], int) and rows != 1:
            raise ValueError(f"it takes only batches of {rows}; export it with a dynamic batch size")
        self._one_at_a_time = rows == 1

    def assess(self, observations: np.ndarray, masks: np.ndarray, *extras: np.ndarray) -> tuple[np.ndarray, ...]:
        """Masked scores, and values, which are NaN if the model has none.

        The `extras` are any history, and then a recurrent model's states. It returns the next ones last.
        """
        inputs = (observations, masks, *extras)
        if self._one_at_a_time and len(masks) > 1:
            each = [self.assess(*(part[row : row + 1] for part in inputs)) for row in range(len(masks))]
            return tuple(map(np.concatenate, zip(*each, strict=True)))
        given = dict(zip(INPUTS, inputs, strict=False)) | ({STATE: inputs[-1]} if self.state_size else {})
        if not self._feeds.keys() <= given.keys():
            given |= named_arrays(self.layout.present(observations))
        outputs = self._runtime.run(
            None, {name: np.asarray(given[role], kind) for role, (name, kind) in self._feeds.items()}
        )
        states = [outputs.pop(self._outputs.index(NEXT_STATE))] if self.state_size else []
        scores = next((each for each in outputs if np.shape(each) == masks.shape), None)
        if scores is None:
            shapes = " and ".join(str(np.shape(each)) for each in outputs)
            raise ValueError(f"it must give scores of shape (N, {ACTIONS}), but for N = {len(masks)} it gave {shapes}")
        values = (each for each in outputs if np.size(each) == len(masks) and each.dtype.kind == "f")
        masked = np.where(masks, scores, np.float32(ILLEGAL))  # which half precision cannot hold
        return masked, next(values, np.full(len(masks), np.nan)).reshape(-1), *states

    def __reduce__(self) -> tuple[Any, ...]:
        return Session, (self._model, self.layout)


def _start(model: bytes) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4  # workers share out the cores
    try:
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # it has a class for each of its codes
        raise ValueError(f"onnxruntime cannot run it: {on_one_line(error)[:300]}") from None


def _part_of(given: Any, layout: Layout) -> str | None:
    """Which of the layout's arrays an input is, or `observation` for a whole row."""
    shape, part = tuple(given.shape[1:]), named_arrays(layout.present(layout.high)).get(given.name)
    return (
        given.name if part is not None and shape == part.shape else "observation" if shape == (layout.size,) else None
    )


def _role_of(given: Any, layout: Layout) -> str:
    """By its name if that is ours, and else by its width."""
    if part := _part_of(given, layout):
        return part
    if len(given.shape) == 2 and given.name == STATE:
        return STATE
    if len(given.shape) == 2 and (given.name == "history" or given.shape[1] == ACTIONS):
        return "history" if given.name == "history" else "mask"
    raise ValueError(
        f"its input {given.name} has the shape {given.shape}, and is no observation, mask, history or state"
    )
