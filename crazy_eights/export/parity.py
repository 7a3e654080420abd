"""Checks that a bundle plays as its policy does in torch."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
import torch

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import LATENESS
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout, v0
from crazy_eights.envs.layout.base import named_arrays
from crazy_eights.export.onnx_model import network_of
from crazy_eights.export.positions import Positions

TOLERANCE = 1e-4
OLDEST_NODE = 18
ROWS_AT_ONCE = 1024
CHOICES = 500  # views on which `choose` is checked to take the best of the scores


class ParityError(ValueError):
    """The exported bot does not play as the policy does."""


@dataclass(frozen=True)
class Parity:
    """The largest difference from torch in any score or value."""

    positions: int
    onnx: float
    javascript: float | None  # None where there is no Node


def check_bundle(folder: Path, policy: Policy, positions: Positions) -> Parity:
    batches, layout = _batches(policy, positions), policy.architecture.layout
    expected = _torch_outputs(policy, batches)
    session = onnxruntime.InferenceSession((folder / "policy.onnx").read_bytes(), providers=["CPUExecutionProvider"])
    feeds = (named_arrays(layout.present(rows)) | {"mask": masks} for rows, masks in batches)
    outputs = [np.column_stack(session.run(None, feed)) for feed in feeds]
    onnx = largest_difference("policy.onnx", np.concatenate(outputs), expected)
    if not find_node():
        return Parity(len(expected), onnx, None)

    answers = node_answers(folder, positions.views, layout)
    _require_same("legal moves", answers["mask"] == positions.masks, positions)
    for name, array in named_arrays(layout.present(positions.observations)).items():
        differences = np.abs(answers[name].astype(np.float32) - array).reshape(len(array), -1)
        _require_same(name, differences <= TOLERANCE, positions)
    best = answers["outputs"][:CHOICES, :ACTIONS].argmax(1)
    _require_same("choice", (answers["action"][:CHOICES] == best)[:, None], positions)
    javascript = largest_difference("bot.mjs", answers["outputs"], expected)
    return Parity(len(expected), onnx, javascript)


def find_node() -> str | None:
    """Node's path, if it is installed and new enough to run the bundle."""
    if node := shutil.which("node"):
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        major = version.removeprefix("v").partition(".")[0]
        if major.isdigit() and int(major) >= OLDEST_NODE:
            return node
    return None


def node_answers(folder: Path, views: list[str], layout: Layout = DEFAULT_LAYOUT) -> np.ndarray:
    """A record for each view, as answer.mjs writes it."""
    seen = [(name, layout.dtype, array.shape) for name, array in named_arrays(layout.present(layout.high)).items()]
    answer = [*seen, ("mask", np.bool_, ACTIONS), ("outputs", np.float32, ACTIONS + 1), ("action", np.float32)]
    command = [str(find_node()), str(Path(__file__).with_name("answer.mjs")), str(folder.resolve()), str(CHOICES)]
    run = subprocess.run(command, input="\n".join(views).encode(), capture_output=True)
    if run.returncode:
        raise ParityError(f"bot.mjs failed in Node: {run.stderr.decode(errors='replace')[:1000]}")
    return np.frombuffer(run.stdout, answer)


def _batches(policy: Policy, positions: Positions) -> list[tuple[np.ndarray, np.ndarray]]:
    """In v0 with the lateness, as a port tells it to policy.onnx. The first few go alone, as they will in a game."""
    observations = positions.observations.copy()
    if policy.architecture.layout is v0.LAYOUT:
        observations[:, LATENESS] = policy.style.apply(observations, positions.masks, positions.moves)[0][:, LATENESS]
    cuts = [1, 2, 3, *range(4, len(observations), ROWS_AT_ONCE)]
    pairs = zip(np.split(observations, cuts), np.split(positions.masks, cuts), strict=True)
    return [(rows, masks) for rows, masks in pairs if len(masks)]


def _torch_outputs(policy: Policy, batches: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """With the layers in float64, so that the reference adds no rounding that depends on the processor."""
    network = network_of(policy)
    features = (network.features(*network.inputs(*policy.style.apply(*batch))) for batch in batches)
    outputs = (network.judge(each, torch.float64) for each in features)
    return np.concatenate([np.column_stack([scores.numpy(), values.numpy()]) for scores, values in outputs])


def largest_difference(name: str, outputs: np.ndarray, expected: np.ndarray) -> float:
    largest = float(np.abs(outputs - expected).max())
    if not largest <= TOLERANCE:  # also if it is not a number
        raise ParityError(f"{name} differs from torch by {largest:.1e}, more than {TOLERANCE:.0e}")
    return largest


def _require_same(what: str, agreement: np.ndarray, positions: Positions) -> None:
    if not agreement.all():
        view = positions.views[agreement.all(1).argmin()]
        raise ParityError(f"bot.mjs and Python differ in the {what} for this view: {view}")
