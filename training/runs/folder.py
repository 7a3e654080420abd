"""A run's folder: what is in it, and who may write to it. Importing this loads no torch."""

import errno
import itertools
import json
import platform
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path
from typing import Any, TypeAlias

from crazy_eights.common.files import PathLike, parse_json, read_text, write_atomic
from crazy_eights.common.formats import RUN_VERSION, check_version
from crazy_eights.common.limits import MAX_RESULT_BYTES
from crazy_eights.common.parsing import prefixed, slug
from crazy_eights.training.recipes.recipe import Recipe, as_yaml
from crazy_eights.training.recipes.sources import as_resolved, load_recipe

LIBRARIES = ("crazy-eights", "numba", "numpy", "torch", "stable-baselines3", "sb3-contrib", "gymnasium")
DRAFT = re.compile(r"\.[0-9a-f]{32}\.tmp")  # what a kill in the middle of `write_atomic` leaves

LOCK, LEASE = ".lock", ".lease"
LEASE_SECONDS = 15  # every process must agree on this
_NO_FLOCK = (errno.ENOSYS, errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL)

Digests: TypeAlias = Mapping[str, str]  # of the user's code and policies, by their names in a recipe


class RunFolder:
    def __init__(self, path: PathLike) -> None:
        self.path = Path(path).expanduser()
        self.record = self.path / "run.json"  # written first: it makes the folder a run
        self.config = self.path / "config.yaml"
        self.curve = self.path / "curve.json"
        self.best = self.path / "best.safetensors"
        self.last = self.path / "last.safetensors"
        self.checkpoint = self.path / "checkpoint.safetensors"
        self.tensorboard = self.path / "tensorboard"
        self.pool = self.path / "pool"
        self.result = self.path / "result.json"  # written last: it makes the run finished

    @classmethod
    def fresh(cls, name: str) -> "RunFolder":
        """Make a folder under `runs/` that nobody else has."""
        numbers = itertools.count(1)
        Path("runs").mkdir(exist_ok=True)
        while True:
            with suppress(FileExistsError):
                (path := Path("runs", f"{slug(name)}-{next(numbers)}")).mkdir()
                return cls(path)

    @property
    def started(self) -> bool:
        return self.record.is_file()

    @property
    def finished(self) -> bool:
        return self.result.is_file()

    @property
    def has_first_defaults(self) -> bool:
        """Whether it began under those of `Recipe.with_first_defaults`, which it then keeps."""
        return self.started and self._record()["version"] == 1

    def recipe(self) -> Recipe:
        """The recipe that the run began with."""
        return load_recipe(as_resolved(self._record()["recipe"]))

    def recipe_to_resume(self) -> Recipe | Path:
        """The config file if it was edited, so that the edit is not silently ignored."""
        written = as_yaml(self._record()["recipe"])
        edited = self.config.is_file() and read_text(self.config, MAX_RESULT_BYTES) != written
        return self.config if edited else self.recipe()

    def check(self, recipe: Recipe, resume: bool, digests: Digests) -> None:
        """Refuse to train here if that would overwrite something, or mix two experiments. A failure may be mended."""
        if not self.started:
            require_empty(self.path)
        elif not resume:
            raise ValueError(f"{self.path} already holds a run; add --resume to carry on, or choose another --out")
        elif differences := self.recipe().differences(recipe):
            raise ValueError(f"the run in {self.path} began with other settings ({'; '.join(differences)})")
        elif (changed := self.changed(digests, since=-1)) and not self._record()["starts"][-1].get("failed"):
            raise ValueError(
                f"{changed[0]} has changed since the run in {self.path} trained with it; put it back, "
                f"or choose another --out, to which --start-from {shlex.quote(str(self.last))} brings the weights"
            )

    def changed(self, digests: Digests, since: int = 0) -> list[str]:
        """The names that stood for something else at any start from that one on."""
        recorded = [start.get("digests", {}) for start in self._record()["starts"][since:]] if self.started else []
        return [name for name, now in digests.items() if any(each.get(name, now) != now for each in recorded)]

    def note_failure(self) -> None:
        record = self._record()
        record["starts"][-1]["failed"] = True
        write_json(self.record, record)

    def note_start(self, recipe: Recipe, steps: int, digests: Digests, backend: str) -> None:
        """Record this start, or restart, with its command and versions."""
        first: dict[str, Any] = {"version": RUN_VERSION, "seed": recipe.seed, "starts": [], "recipe": recipe.to_dict()}
        record = self._record() if self.started else first
        start = {
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "steps": steps,
            "command": shlex.join([Path(sys.argv[0]).name, *sys.argv[1:]]),
            "backend": backend,
            "digests": dict(digests),
            "versions": {"python": platform.python_version()} | {name: metadata.version(name) for name in LIBRARIES},
        }
        record["starts"].append(start)
        write_json(self.record, record)
        if not self.config.exists():
            write_atomic(self.config, as_yaml(record["recipe"]))

    def snapshot(self, steps: int) -> Path:
        return self.pool / f"{steps:012}.safetensors"

    @property
    def snapshots(self) -> list[Path]:
        return sorted(self.pool.glob(f"{'[0-9]' * 12}.safetensors"))

    def drop_snapshots_after(self, steps: int) -> None:
        """A run that was killed goes back to its checkpoint, and makes others in their place."""
        for path in self.snapshots:
            if int(path.stem) > steps:
                path.unlink()

    def files(self) -> dict[str, bytes]:
        """The folder's content, to send to or from another machine."""
        found = (path for path in self.path.rglob("*") if path.is_file() and not path.name.startswith("."))
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in found}

    def write_files(self, files: dict[str, bytes]) -> None:
        order = {self.record.name: -1, self.result.name: 1}
        for name in sorted(files, key=lambda name: order.get(name, 0)):
            write_atomic(self.path / name, files[name])
        if self.finished:
            self.checkpoint.unlink(missing_ok=True)

    def _record(self) -> dict[str, Any]:
        """Its recipe is as the release that began the run wrote it, without the settings that later ones have added."""
        return read_json(self.record, "run record", "recipe", "starts")


def require_empty(folder: Path) -> None:
    names = [entry.name for entry in folder.iterdir()] if folder.exists() else []
    if not all(name.startswith((LOCK, LEASE)) or DRAFT.fullmatch(name) for name in names):
        raise ValueError(f"{folder} is not empty; choose another --out")


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Hold a folder against other processes, and clear up after one that was killed.

    The system lets go of a lock however its holder dies. Many cluster disks have no locks. There the holder keeps
    renewing a lease, which runs out if its node is lost.
    """
    from filelock import FileLock, SoftFileLease, Timeout  # slow to import, and a program that only plays needs none

    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            try:
                held.enter_context(FileLock(folder / LOCK, timeout=1, fallback_to_soft=False))
            except OSError as error:
                if error.errno not in _NO_FLOCK:
                    raise
                lease = SoftFileLease(folder / LEASE, lease_duration=LEASE_SECONDS, timeout=1.5 * LEASE_SECONDS)
                held.enter_context(lease)
        except Timeout:
            raise ValueError(f"another process is writing to {folder}") from None
        for entry in folder.iterdir():
            if DRAFT.fullmatch(entry.name):
                entry.unlink()
        yield


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_atomic(path, json.dumps(data, indent=1, ensure_ascii=False) + "\n")


def read_json(path: Path, what: str, *keys: str, version: int = RUN_VERSION) -> dict[str, Any]:
    with prefixed(f"{path}: "):
        data = parse_json(read_text(path, MAX_RESULT_BYTES))
        if not isinstance(data, dict):
            raise ValueError(f"this is not a {what}")
        check_version(data.get("version"), version, what)
        if missing := [key for key in keys if key not in data]:
            raise ValueError(f"this {what} lacks {missing[0]}")
    return data
