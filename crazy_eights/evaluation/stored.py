"""Reads the JSON that evaluations and training runs leave behind."""

from collections.abc import Mapping
from typing import TypeVar

from pydantic import TypeAdapter

from crazy_eights.common.files import PathLike, parse_json, read_text
from crazy_eights.common.formats import check_version
from crazy_eights.common.limits import MAX_RESULT_BYTES
from crazy_eights.common.parsing import prefixed

T = TypeVar("T")


def read_stored(path: PathLike, kinds: Mapping[str, tuple[type[T], int]]) -> T:
    """A file of one of these kinds, each given with its class and the newest version that can be read."""
    try:
        data = parse_json(read_text(path, MAX_RESULT_BYTES))
    except ValueError as error:  # a page, a spreadsheet or a policy is easily given by mistake
        cause = str(error).removeprefix(f"{path} is ")
        remedy = "give the JSON that --out FILE.json writes, or the folder of a run or a sweep"
        raise ValueError(f"{path} cannot be read as a result ({cause}); {remedy}") from None
    kind = str(data.get("kind", "curve" if "points" in data else "")) if isinstance(data, dict) else ""
    with prefixed(f"{path}: "):
        if kind not in kinds:
            raise ValueError(f"this file holds no {' or '.join(kinds)}")
        model, version = kinds[kind]
        check_version(data.get("version"), version, kind)
        return TypeAdapter(model).validate_python(data)
