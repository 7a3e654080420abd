"""Reads the JSON that evaluations and training runs leave behind."""

import codecs
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.formats import check_version
from crazy_eights.common.limits import MAX_RESULT_BYTES
from crazy_eights.common.parsing import one_line

T = TypeVar("T")

Share = Annotated[float, Field(ge=0, le=1)]

_OTHER_FILES = {
    ".html": "an HTML page",
    ".csv": "a spreadsheet",
    ".png": "a picture",
    ".safetensors": "a network's weights",
    ".yaml": "a YAML file",
    ".yml": "a YAML file",
}


def read_stored(path: PathLike, kinds: Mapping[str, tuple[type[T], int]]) -> T:
    """A file of one of these kinds, each given with its class and the newest version that can be read."""
    _refuse_other_files(path)
    text = read_text(path, MAX_RESULT_BYTES)
    try:
        data = parse_json(text)
        if (kind := _kind(data)) not in kinds:
            raise ValueError(f"this file holds no {' or '.join(kinds)}")
        model, version = kinds[kind]
        check_version(data.get("version"), version, kind)
        return TypeAdapter(model).validate_python(data)
    except ValueError as error:
        raise ValueError(f"{path}: {one_line(error) if isinstance(error, ValidationError) else error}") from None


def _refuse_other_files(path: PathLike) -> None:
    """These are our own outputs too, and so easily given by mistake."""
    if not (found := Path(path).expanduser()).is_file():  # a pipe can be read only once
        return
    with found.open("rb") as file:
        start = file.read(64).removeprefix(codecs.BOM_UTF8).lstrip()
    what = "an HTML page" if start.startswith(b"<") else _OTHER_FILES.get(found.suffix.lower())
    if what and not start.startswith(b"{"):
        remedy = "give the JSON that --out FILE.json writes, or the folder of a run or a sweep"
        raise ValueError(f"{path} is {what}, and not a result; {remedy}")


def _kind(data: Any) -> str:
    return str(data.get("kind", "curve" if "points" in data else "")) if isinstance(data, dict) else ""
