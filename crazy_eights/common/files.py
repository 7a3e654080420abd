"""Reading files that people wrote or shared, and writing files that are never half there."""

import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from crazy_eights.common.limits import MAX_YAML_BYTES
from crazy_eights.common.parsing import quote

PathLike = str | os.PathLike[str]


def read_text(path: PathLike, limit: int = MAX_YAML_BYTES) -> str:
    """A UTF-8 file of at most `limit` bytes, without its byte-order mark."""
    with Path(path).expanduser().open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"{path} is larger than the limit of {limit:,} bytes")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise ValueError(f"{quote(key)} is given twice")
        data[key] = value
    return data


def parse_json(text: str) -> Any:
    """JSON in which a key stands once."""
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_unique_keys)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON: {error}") from None
    except RecursionError:
        raise ValueError("not valid JSON: nested too deeply") from None


def write_atomic(path: PathLike, content: str | bytes) -> None:
    """Write a file so that a reader, or a crash, finds the old content or the new. Makes parent folders."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: PathLike) -> Iterator[BinaryIO]:
    """`write_atomic`, for content that is written piece by piece."""
    target = Path(path).expanduser().resolve()
    if target.exists() and not target.is_file():
        raise ValueError(f"cannot write {path}: it is a folder or a device, not a file")
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None  # name the file, not its draft
    finally:
        draft.unlink(missing_ok=True)
