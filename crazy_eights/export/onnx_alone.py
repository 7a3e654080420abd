"""Exports `policy.onnx` by itself, which needs no JavaScript twin."""

from pathlib import Path
from typing import Any

import numpy as np

from crazy_eights.agents.asking import Context
from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.networks.graph import Session
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.networks.trial_inputs import trial_inputs
from crazy_eights.agents.spec import files_of
from crazy_eights.common.files import PathLike, write_atomic
from crazy_eights.common.outputs import Kind, check_output
from crazy_eights.export.browser import GENERATOR, policy_of
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.parity import largest_difference

EXPORTED_MODEL = Kind("an exported model", lambda path: GENERATOR.encode() in path.read_bytes())


def export_onnx(
    agent: AgentLike | Policy, out: PathLike, positions: int = 3_000, *, force: bool = False
) -> tuple[Path, float]:
    """Write only the ONNX model: to `out` if that ends in `.onnx`, or else to `policy.onnx` in that folder.

    `force` replaces any file. Returns the file, and its largest difference from the policy in any score or value.
    """
    policy, path = policy_of(agent), Path(out).expanduser()
    path = path if path.suffix.lower() == ".onnx" else path / "policy.onnx"
    check_output(path, EXPORTED_MODEL, files_of(agent), force)
    if path.name == "policy.onnx" and path.with_name("policy.bin").exists() and not force:
        raise ValueError(f"{path.parent} holds a bundle, whose files must stay of one policy; choose another --out")
    player = PolicyAgent(policy)
    model, inputs = onnx_bytes(policy), trial_inputs(positions, player.history_length, policy.rules, player.layout)
    rows, states = np.arange(len(inputs[0])), [np.zeros((len(inputs[0]), player.state_size))] * bool(player.state_size)
    first: Any = {"context": Context(rows, 0 * rows, rows >= 0)} if states else {}
    found, expected = map(
        np.column_stack, (Session(model).assess(*inputs, *states)[:2], player.assess(*inputs, **first))
    )
    difference = largest_difference(path.name, found, expected)
    write_atomic(path, model)
    return path, difference
