"""Test vectors, for people who port the bot to another language."""

import json

import numpy as np

from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import LATE_FROM
from crazy_eights.common.formats import VECTORS_VERSION
from crazy_eights.envs.layout.v0 import unpack
from crazy_eights.export.browser import GENERATOR
from crazy_eights.export.constants import ACTION_NAMES, LAYOUT
from crazy_eights.export.parity import TOLERANCE
from crazy_eights.export.positions import Positions

EACH_KIND = 6
# A port goes wrong most easily where these parts of the observation are in use.
RARE_PARTS = ("recycled", "penalty", "draws", "passes", "reversed", "scores", "wanted", "left", "surprises")


def vectors_json(policy: Policy, positions: Positions) -> str:
    """One case a line."""
    rows = _varied_rows(positions)
    scores, values = PolicyAgent(policy).assess(positions.observations[rows], positions.masks[rows])
    cases = [
        {
            "view": json.loads(positions.views[row]),
            "observation": positions.observations[row].tolist(),
            "legal_actions": np.flatnonzero(positions.masks[row]).tolist(),
            "scores": [round(score, 6) for score in row_scores[positions.masks[row]].tolist()],
            "value": round(float(value), 6),
            "action": int(row_scores.argmax()),
        }
        for row, row_scores, value in zip(rows, scores, values, strict=True)
    ]
    head = {
        "version": VECTORS_VERSION,
        "generator": GENERATOR,
        "tolerance": TOLERANCE,
        "observation_version": policy.architecture.observation_version,
        "observation_layout": LAYOUT,
        "actions": ACTION_NAMES,
    }
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in head.items()]
    listed = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    return "{\n" + ",\n".join([*lines, f'"cases": [\n{listed}\n]']) + "\n}\n"


def _varied_rows(positions: Positions) -> list[int]:
    parts = unpack(positions.observations)
    kinds = [parts[name].reshape(len(positions.views), -1).any(1) for name in RARE_PARTS]
    kinds += [*parts["decision"].T, positions.masks.sum(1) > 2]
    kinds = [kind.astype(bool) & (positions.moves < LATE_FROM) for kind in kinds]  # where the observation is all
    generator = np.random.default_rng(0)
    return sorted({int(row) for kind in kinds for row in generator.permutation(np.flatnonzero(kind))[:EACH_KIND]})
