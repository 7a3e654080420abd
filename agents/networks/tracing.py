"""From a torch network to ONNX, for any number of positions."""

import contextlib
import copy
import io
import logging
import warnings
from collections.abc import Iterator

import onnx
import torch
from onnxscript import optimizer

from crazy_eights.agents.networks.graph import INPUTS, NEXT_STATE, OPSET, OUTPUTS, STATE
from crazy_eights.agents.networks.module import BaseNetwork
from crazy_eights.agents.networks.trial_inputs import trial_inputs

PARAMETERS = ("observations", "masks", "history")  # of `forward`


def trace(network: BaseNetwork, fold_weights: bool = True) -> onnx.ModelProto:
    """Unless they are folded, the weights keep their names and values, and others can take their place."""
    network = copy.deepcopy(network).cpu().eval().requires_grad_(False)
    example = network.inputs(*trial_inputs(3, network.history_length, layout=network.layout))
    state = {STATE: torch.zeros(3, network.state_size)} if network.state_size else {}
    batch = torch.export.Dim("batch")
    with _quietly():
        program = torch.onnx.export(
            network,
            example,
            kwargs=state,
            dynamo=True,
            opset_version=OPSET,
            input_names=[*INPUTS[: len(example)], *state],
            output_names=OUTPUTS + [NEXT_STATE] * len(state),
            dynamic_shapes={name: {0: batch} for name in [*PARAMETERS[: len(example)], *state]},
            optimize=False,  # its search for patterns takes a third of the time, and runtimes do their own
            verbose=False,
        )
        assert program is not None
        if fold_weights:
            optimizer.fold_constants(program.model)
        optimizer.remove_unused_nodes(program.model)
    model = program.model_proto
    _drop_metadata(model.graph)
    model.ir_version = onnx.helper.find_min_ir_version_for(model.opset_import, ignore_unknown=True)  # for old runtimes
    return model


def _drop_metadata(graph: onnx.GraphProto) -> None:
    """It is for debugging, and holds the paths of this machine."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")
    for attribute in (attribute for node in graph.node for attribute in node.attribute if attribute.HasField("g")):
        _drop_metadata(attribute.g)


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """The exporter warns of things that do not matter here, such as torchvision's absence."""
    before = logging.root.manager.disable
    logging.disable(logging.ERROR)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(before)
