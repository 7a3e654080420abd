"""Reading files that people wrote or shared, and writing files that are never half there."""

import json
import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

import yaml

from crazy_eights.common.limits import MAX_YAML_BYTES, MAX_YAML_DEPTH, MAX_YAML_VALUES
from crazy_eights.common.spelling import DOTTED_THOUSANDS, quote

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


class _Loader(yaml.SafeLoader):
    """Safe YAML in which a key stands once, nesting is bounded and `010` is ten."""

    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_YAML_DEPTH:
            raise ValueError(f"nested more than {MAX_YAML_DEPTH} levels deep")
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.value != "<<":
                if (name := self.construct_object(key)) in seen:
                    raise ValueError(f"line {key.start_mark.line + 1}: {quote(key.value)} is given twice")
                seen.add(name)
        return node

    def construct_document(self, node: yaml.Node) -> Any:
        waiting, count = [(node, 1)], 0
        while waiting:
            item, depth = waiting.pop()
            if (count := count + 1) > MAX_YAML_VALUES or depth > MAX_YAML_DEPTH:
                raise ValueError(f"expands to more than {MAX_YAML_VALUES:,} values or {MAX_YAML_DEPTH} levels")
            if isinstance(item, yaml.MappingNode):
                waiting += [(part, depth + 1) for pair in item.value for part in pair]
            elif isinstance(item, yaml.SequenceNode):
                waiting += [(part, depth + 1) for part in item.value]
        return super().construct_document(node)

    def number(self, node: yaml.ScalarNode) -> int | float | str:
        """Decimal numbers only. What YAML would read as base 60, or misread, stays text."""
        text = self.construct_scalar(node).replace("_", "")
        if re.fullmatch(r"[+-]?\d{1,100}", text):
            return int(text)
        if re.fullmatch(r"[+-]?\d*\.\d*([eE][+-]\d+)?", text) and not DOTTED_THOUSANDS.fullmatch(text):
            return float(text)
        return node.value


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_yaml(path: PathLike) -> dict[Any, Any]:
    """The mapping in a YAML file. An empty file is refused: it is more often an accident than a wish for defaults."""
    text = read_text(path)
    try:
        data = yaml.load(text.replace("\xa0", " "), _Loader)  # as pasted from a web page
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        tab = "'\\t'" in str(error.problem)
        problem = "YAML allows no tabs; use spaces" if tab else f"not valid YAML ({error.problem})"
        raise ValueError(f"{path}: {line}{problem}") from None
    except (yaml.YAMLError, ValueError, KeyError) as error:
        raise ValueError(f"{path}: {str(error).splitlines()[0]}") from None
    if not isinstance(data, dict | None):
        raise ValueError(f"{path}: expected lines of 'option: value', not {quote(data)}")
    if not data:
        raise ValueError(f"{path} sets no options; for the defaults, write 'version: 1'")
    return data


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
