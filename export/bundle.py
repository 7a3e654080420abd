"""Writes a policy's bundle: first as a draft, which takes its place only once it has passed the parity check."""

import json
import shutil
import uuid
from pathlib import Path

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.networks.policy_file import HEADER_KEY, Policy
from crazy_eights.common.files import PathLike
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.view_json import view_schema
from crazy_eights.export.browser import GENERATOR, package_modules, policy_of, site_files, source
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.papers import package_json, readme
from crazy_eights.export.parity import Parity, check_bundle
from crazy_eights.export.positions import sample_positions, web_settings
from crazy_eights.export.vectors import vectors_json

# Each file of a bundle, and the words by which an earlier export is told from someone's own file of that name
MARKS = {
    "bot.mjs": GENERATOR,
    "policy.bin": HEADER_KEY,
    "bot.js": GENERATOR,
    "policy.js": GENERATOR,
    "package.json": GENERATOR,
    "bot.d.mts": GENERATOR,
    "policy.onnx": GENERATOR,
    "index.html": GENERATOR,
    "README.md": GENERATOR,
    "view.schema.json": GENERATOR,
    "test-vectors.json": GENERATOR,
}
LEFT_IF_OWN = ("package.json", "bot.js", "policy.js")  # a bundle of the first release may have gained such files
MIXTURES_CHECKED = 20
_DRAFT_PREFIX = ".bundle-draft-"


def export_bundle(agent: AgentLike | Policy, out: PathLike, positions: int = 3_000) -> Parity:
    """Write the bundle into `out`: a new or empty folder, or an earlier bundle, whose other files are kept."""
    policy, folder = policy_of(agent), Path(out).expanduser()
    _refuse_other_folders(folder)
    site = site_files(policy) | package_modules(policy)
    mixed = mixtures(min(policy.mixtures, MIXTURES_CHECKED), seed=0)
    sample = sample_positions(list(dict.fromkeys([*web_settings(), *policy.rules, *mixed])), positions)
    texts = {
        "bot.d.mts": source("bot.d.mts"),
        "README.md": readme(policy),
        "package.json": package_json(),
        "view.schema.json": json.dumps({"$comment": f"Written by {GENERATOR}.", **view_schema()}, indent=2) + "\n",
        "test-vectors.json": vectors_json(policy, sample),
    }
    files = site | {"policy.onnx": onnx_bytes(policy)} | {name: t.encode() for name, t in texts.items()}

    # Inside the nearest folder that exists, so that moving the draft is only a matter of renaming.
    folder = folder.resolve()
    draft = next(place for place in (folder, *folder.parents) if place.exists()) / f"{_DRAFT_PREFIX}{uuid.uuid4().hex}"
    try:
        draft.mkdir()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        parity = check_bundle(draft, policy, sample)
        _move_in(draft, folder)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(out)) from None  # name the folder, not its draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return parity


def _refuse_other_folders(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise ValueError(f"{folder} is a file; --out needs a folder")
    present = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if present and not present >= {"bot.mjs", "policy.bin"}:
        raise ValueError(f"{folder} holds other files and is not a bundle; choose a new or empty folder")
    for name in MARKS:
        if name not in LEFT_IF_OWN and _is_someones_own(path := folder / name):
            raise ValueError(f"{path} is not from an export and would be lost; choose a new or empty folder")


def _is_someones_own(path: Path) -> bool:
    return path.exists() and not (path.is_file() and MARKS[path.name].encode() in path.read_bytes())


def _move_in(draft: Path, folder: Path) -> None:
    if folder.exists():
        for name in MARKS:
            if not _is_someones_own(folder / name):
                (draft / name).replace(folder / name)
    else:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
