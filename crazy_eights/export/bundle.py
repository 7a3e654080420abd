"""Writes a policy's bundle: first as a draft, which takes its place only once it has passed the parity check."""

import hashlib
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from crazy_eights.agents.loading import AgentLike
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.spec import files_of
from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.formats import CHECKSUMS_VERSION, check_version
from crazy_eights.common.outputs import Kind, check_output
from crazy_eights.envs.rules.mixtures import mixtures
from crazy_eights.envs.view_json import view_schema
from crazy_eights.export.browser import GENERATOR, package_modules, policy_of, site_files
from crazy_eights.export.onnx_model import onnx_bytes
from crazy_eights.export.package_files import package_json, readme, type_declarations
from crazy_eights.export.parity import Parity, check_bundle
from crazy_eights.export.positions import sample_positions, web_settings
from crazy_eights.export.vectors import vectors_json

CHECKSUMS = "checksums.json"  # of the other files as they were written, by which an edit shows
# A bundle of the first release may have gained files of these names, which are someone's own and stay.
LEFT_IF_OWN = ("package.json", "bot.js", "policy.js")
FOR_PORTS = ("policy.onnx", "view.schema.json", "test-vectors.json")
FILES = ("bot.mjs", "policy.bin", "index.html", "bot.d.mts", "README.md", *LEFT_IF_OWN, *FOR_PORTS, CHECKSUMS)
MIXTURES_CHECKED = 20
_ADVICE = "choose a new or empty folder"


def export_bundle(agent: AgentLike | Policy, out: PathLike, positions: int = 3_000, *, force: bool = False) -> Parity:
    """Write the browser bundle. `out` is a new or empty folder, or an earlier bundle, whose other files are kept.

    Only with `force` does it replace a file that was edited, or write into a folder of other things.
    """
    policy, folder = policy_of(agent), Path(out).expanduser()
    names = [name for name in FILES if not (name in LEFT_IF_OWN and _is_someones_own(folder / name))]
    unedited = None if force or not folder.is_dir() else _unedited_files(folder)
    for name in names:
        check_output(folder / name, unedited, files_of(agent), force, _ADVICE)
    site = site_files(policy) | package_modules(policy)
    mixed = mixtures(min(policy.mixtures, MIXTURES_CHECKED), seed=0)
    sample = sample_positions(list(dict.fromkeys([*web_settings(), *policy.rules, *mixed])), positions)
    texts = {
        "bot.d.mts": type_declarations(),
        "README.md": readme(policy),
        "package.json": package_json(),
        "view.schema.json": json.dumps({"$comment": f"Written by {GENERATOR}.", **view_schema()}, indent=2) + "\n",
        "test-vectors.json": vectors_json(policy, sample),
    }
    files = site | {"policy.onnx": onnx_bytes(policy)} | {name: t.encode() for name, t in texts.items()}
    files[CHECKSUMS] = _checksums_json({name: files[name] for name in files if name in names})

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
    if CHECKSUMS not in present or _is_someones_own(folder / CHECKSUMS):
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


def _checksums_json(files: dict[str, bytes]) -> bytes:
    digests = {name: _digest(content) for name, content in files.items()}
    record = {"version": CHECKSUMS_VERSION, "generator": GENERATOR, "sha256": digests}
    return f"{json.dumps(record, indent=2)}\n".encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_someones_own(path: Path) -> bool:
    return path.exists() and not (path.is_file() and GENERATOR.encode() in path.read_bytes())


def _move_in(draft: Path, folder: Path, names: list[str]) -> None:
    if folder.exists():
        for name in names:
            (draft / name).replace(folder / name)
    else:
        folder.parent.mkdir(parents=True, exist_ok=True)
        draft.rename(folder)
