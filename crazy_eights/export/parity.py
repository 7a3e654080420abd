"""Checks that a bundle plays as its policy does in Python."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime

from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import LATENESS
from crazy_eights.common.threads import default_threads
from crazy_eights.envs.actions import ACTIONS
from crazy_eights.envs.layout import DEFAULT_LAYOUT, Layout, v0
from crazy_eights.envs.layout.base import named_arrays
from crazy_eights.export.positions import Positions

TOLERANCE = 1e-4
OLDEST_NODE = 18
ROWS_AT_ONCE = 1024
CHOICES = 500  # views on which `choose` is checked to take the best of the scores


class ParityError(ValueError):
    """The exported bot does not play as the policy does."""


@dataclass(frozen=True)
class Parity:
    """The largest difference from Python in any score or value."""

    positions: int
    onnx: float
    javascript: float | None  # None where there is no Node


def check_bundle(folder: Path, policy: Policy, positions: Positions) -> Parity:
    batches, layout = _batches(policy, positions), policy.architecture.layout
    expected = _python_outputs(policy, batches)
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
    command = [str(find_node()), str(Path(__file__).with_name("answer.mjs")), str(folder.resolve())]
    size = max(-(-len(views) // default_threads()), CHOICES)

    def answers(first: int) -> np.ndarray:
        given, choices = "\n".join(views[first : first + size]).encode(), 0 if first else CHOICES
        run = subprocess.run([*command, str(choices)], input=given, capture_output=True)
        if run.returncode:
            raise ParityError(f"bot.mjs failed in Node: {run.stderr.decode(errors='replace')[:1000]}")
        return np.frombuffer(run.stdout, answer)

    with ThreadPoolExecutor(default_threads()) as pool:
        return np.concatenate([*pool.map(answers, range(0, len(views), size))])


def _batches(policy: Policy, positions: Positions) -> list[tuple[np.ndarray, np.ndarray]]:
    """In v0 with the lateness, as a port tells it to policy.onnx. The first few go alone, as they will in a game."""
    observations = positions.observations.copy()
    if policy.architecture.layout is v0.LAYOUT:
        observations[:, LATENESS] = policy.style.apply(observations, positions.masks, positions.moves)[0][:, LATENESS]
    cuts = [1, 2, 3, *range(4, len(observations), ROWS_AT_ONCE)]
    pairs = zip(np.split(observations, cuts), np.split(positions.masks, cuts), strict=True)
    return [(rows, masks) for rows, masks in pairs if len(masks)]


def _python_outputs(policy: Policy, batches: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """With the layers in float64, so that the reference adds no rounding that depends on the processor."""
    weights = {name: array.astype(float) for name, array in policy.weights.items()}
    outputs = (policy.architecture.assess(weights, *policy.style.apply(*batch)) for batch in batches)
    return np.concatenate([*map(np.column_stack, outputs)])


def largest_difference(name: str, outputs: np.ndarray, expected: np.ndarray) -> float:
    largest = float(np.abs(outputs - expected).max())
    if not largest <= TOLERANCE:  # also if it is not a number
        raise ParityError(f"{name} differs from Python by {largest:.1e}, more than {TOLERANCE:.0e}")
    return largest


def _require_same(what: str, agreement: np.ndarray, positions: Positions) -> None:
    if not agreement.all():
        view = positions.views[agreement.all(1).argmin()]
        raise ParityError(f"bot.mjs and Python differ in the {what} for this view: {view}")
