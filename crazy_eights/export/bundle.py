"""Writes a policy's bundle: first as a draft, which takes its place only once it has passed the parity check."""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import LATE_FROM
from crazy_eights.agents.spec import files_of
from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.formats import CHECKSUMS_VERSION, VECTORS_VERSION, check_version
from crazy_eights.common.outputs import Kind, check_output
from crazy_eights.envs.layout import Layout, v0
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.view_json import view_schema
from crazy_eights.export.browser import GENERATOR, TYPES, package_modules, package_texts, policy_of, site_files
from crazy_eights.export.constants import interface_of
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.parity import TOLERANCE, Parity, check_bundle
from crazy_eights.export.positions import Positions, house_settings, sample_positions, web_settings

CHECKSUMS = "checksums.json"  # of the other files as they were written, by which an edit shows
# A bundle of the first release may have gained files of these names, which are the user's own and stay.
LEFT_IF_OWN = ("package.json", "bot.js", "policy.js")
FOR_PORTS = ("policy.onnx", "view.schema.json", "test-vectors.json")
PAGE = ("index.html", "page.js", "page.css", "icon.svg", "policy.bin")
FILES = ("bot.mjs", "bot.cjs", *PAGE, *TYPES, "README.md", *LEFT_IF_OWN, *FOR_PORTS, CHECKSUMS)
MIXTURES_CHECKED = 20
_ADVICE = "choose a new or empty folder"
EACH_KIND, EACH_CHANNEL = 6, 1  # test vectors for each kind of position in v0, and for each channel of v1
# A port goes wrong most easily where these parts of v0 are in use.
RARE_PARTS = ("recycled", "penalty", "draws", "passes", "reversed", "scores", "wanted", "left", "surprises")


def export_bundle(agent: AgentLike | Policy, out: PathLike, positions: int = 3_000, *, force: bool = False) -> Parity:
    """Write the browser bundle. `out` is a new or empty folder, or an earlier bundle, whose other files are kept.

    Only with `force` does it replace a file that was edited, or write into a folder of other things.
    """
    policy, folder = policy_of(agent), Path(out).expanduser()
    names = [name for name in FILES if not (name in LEFT_IF_OWN and _is_users_file(folder / name))]
    unedited = None if force or not folder.is_dir() else _unedited_files(folder)
    for name in names:
        check_output(folder / name, unedited, files_of(agent), force, _ADVICE)
    site = site_files(policy) | package_modules(policy)
    mixed = mixtures(min(policy.mixtures, MIXTURES_CHECKED), 0, policy.architecture.layout.shows_house_rules)
    layout = policy.architecture.layout
    settings = dict.fromkeys([*web_settings(), *policy.rules, *mixed, *filter(layout.shows, house_settings())])
    sample = sample_positions(list(settings), positions, layout=layout)
    texts = package_texts(policy) | {
        "view.schema.json": json.dumps({"$comment": f"Written by {GENERATOR}.", **view_schema()}, indent=2) + "\n",
        "test-vectors.json": _test_vectors(policy, sample),
    }
    files = site | {"policy.onnx": onnx_bytes(policy)} | {name: t.encode() for name, t in texts.items()}
    digests = {name: _digest(content) for name, content in files.items() if name in names}
    record = {"version": CHECKSUMS_VERSION, "generator": GENERATOR, "sha256": digests}
    files[CHECKSUMS] = f"{json.dumps(record, indent=2)}\n".encode()

    folder = folder.resolve()
    nearest = next(place for place in (folder, *folder.parents) if place.exists())  # so that moving is only renaming
    try:
        with TemporaryDirectory(dir=nearest, prefix=".bundle-draft-") as scratch:
            (draft := Path(scratch, "bundle")).mkdir()
            for name, content in files.items():
                (draft / name).write_bytes(content)
            parity = check_bundle(draft, policy, sample)
            _move_in(draft, folder, names)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(out)) from None  # name the folder, not its draft
    return parity


def _unedited_files(folder: Path) -> Kind | None:
    """Of the bundle in a folder; None if the folder is empty."""
    if not (present := {path.name for path in folder.iterdir() if not path.name.startswith(".")}):
        return None
    remedy = f"{_ADVICE}, or add --force"
    if CHECKSUMS not in present and present >= {"bot.mjs", "policy.bin"}:
        raise ValueError(f"{folder} is a bundle without {CHECKSUMS}, so any edits would be lost unseen; {remedy}")
    if CHECKSUMS not in present or _is_users_file(folder / CHECKSUMS):
        raise ValueError(f"{folder} holds other files and is not a bundle; {remedy}")
    try:
        record = parse_json(read_text(folder / CHECKSUMS))
        check_version(record["version"], CHECKSUMS_VERSION, "bundle")
        written = dict(record["sha256"])
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"{folder / CHECKSUMS} cannot be read ({error}); {remedy}") from None
    return Kind(
        "as an export left it, so its edits would be lost",
        lambda path: path.name == CHECKSUMS or written.get(path.name) == _digest(path.read_bytes()),
    )


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_users_file(path: Path) -> bool:
    return path.exists() and not (path.is_file() and GENERATOR.encode() in path.read_bytes())


def _move_in(draft: Path, folder: Path, names: list[str]) -> None:
    if folder.exists():
        for name in names:
            (draft / name).replace(folder / name)
    else:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)


def _test_vectors(policy: Policy, positions: Positions) -> str:
    """For people who port the bot to another language. One case a line."""
    rows = _varied_rows(positions, layout := policy.architecture.layout)
    scores, values = PolicyAgent(policy).assess(positions.observations[rows], positions.masks[rows])
    cases = [
        {
            "view": json.loads(positions.views[row]),
            "observation": _listed(layout.present(positions.observations[row])),
            "legal_actions": np.flatnonzero(positions.masks[row]).tolist(),
            "scores": [round(score, 6) for score in row_scores[positions.masks[row]].tolist()],
            "value": round(float(value), 6),
            "action": int(row_scores.argmax()),
        }
        for row, row_scores, value in zip(rows, scores, values, strict=True)
    ]
    head = {"version": VECTORS_VERSION, "generator": GENERATOR, "tolerance": TOLERANCE, **interface_of(layout)}
    lines = [f"{json.dumps(name)}: {json.dumps(value)}" for name, value in head.items()]
    listed = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    return "{\n" + ",\n".join([*lines, f'"cases": [\n{listed}\n]']) + "\n}\n"


def _listed(observation: Any) -> Any:
    if not isinstance(observation, dict):
        return observation.tolist()
    return {name: array.astype(float).round(7).tolist() for name, array in observation.items()}


def _varied_rows(positions: Positions, layout: Layout) -> list[int]:
    parts = layout.unpack(positions.observations)
    if layout is v0.LAYOUT:
        kinds, each = [parts[name].reshape(len(positions.views), -1).any(1) for name in RARE_PARTS], EACH_KIND
        kinds += [*parts["decision"].T, positions.masks.sum(1) > 2]
        kinds = [kind.astype(bool) & (positions.moves < LATE_FROM) for kind in kinds]  # where the observation is all
    else:
        kinds, each = [*parts["table"].T, *parts["cards"].max(1).T], EACH_CHANNEL
    generator = np.random.default_rng(0)
    return sorted({int(row) for kind in kinds for row in generator.permutation(np.flatnonzero(kind))[:each]})
