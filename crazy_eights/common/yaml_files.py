"""Reading YAML that people wrote or shared."""

import re
from collections.abc import Container
from itertools import pairwise
from typing import Any

from yaml import MappingNode, MarkedYAMLError, Node, SafeLoader, ScalarNode, SequenceNode, YAMLError

from crazy_eights.common.commas import ambiguous, require_clear_list
from crazy_eights.common.files import PathLike, read_text
from crazy_eights.common.limits import MAX_YAML_DEPTH, MAX_YAML_VALUES
from crazy_eights.common.parsing import DOTTED_THOUSANDS, normalise, prefixed, quote

# Whatever else YAML takes for a number or a date, such as 010, 1:30 or 1.000, stays text for `parsing` to read.
_PLAIN_NUMBER = re.compile(
    rf"(?!{DOTTED_THOUSANDS.pattern}$)[+-]?(0|[1-9]\d{{0,40}}|\d{{0,20}}\.\d{{1,20}}(e[+-]\d+)?)"
)
_TOO_LARGE = f"expands to more than {MAX_YAML_VALUES:,} values, or is more than {MAX_YAML_DEPTH} levels deep"


def read_yaml(path: PathLike, fractional: Container[str] = ()) -> dict[Any, Any]:
    """The mapping in a YAML file. An empty file is refused: it is more often an accident than a wish for defaults.

    `fractional` has the normalised keys whose values may be fractions, so that their `[0,5]` is ambiguous.
    """
    text = read_text(path).replace("\xa0", " ")  # as pasted from a web page
    try:
        root = (loader := SafeLoader(text)).get_single_node()
        data = root and loader.construct_document(_checked(root, fractional))
    except MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        tab = "'\\t'" in str(error.problem)
        problem = "YAML allows no tabs; use spaces" if tab else f"not valid YAML ({error.problem})"
        raise ValueError(f"{path}: {line}{problem}") from None
    except RecursionError:
        raise ValueError(f"{path}: {_TOO_LARGE}") from None
    except (YAMLError, ValueError, KeyError) as error:
        raise ValueError(f"{path}: {str(error).splitlines()[0]}") from None
    if not isinstance(data, dict | None):
        raise ValueError(f"{path}: expected lines of 'option: value', with that space, not {quote(data)}")
    if not data:
        raise ValueError(f"{path} sets no options; for the defaults, write 'version: 1'")
    return data


def _checked(root: Node, fractional: Container[str]) -> Node:
    """Refuse what is too large once its aliases are expanded, and what could be read in two ways."""
    nodes = [(root, 1, "")]
    for node, depth, key in nodes:  # the list grows as it is walked
        if len(nodes) > MAX_YAML_VALUES or depth > MAX_YAML_DEPTH:
            raise ValueError(_TOO_LARGE)
        if isinstance(node, MappingNode):
            _require_clear_keys(node.value)
            nodes += [(part, depth + 1, _word(name)) for name, value in node.value for part in (name, value)]
        elif isinstance(node, SequenceNode):
            typed = _as_typed(node.value) if node.flow_style else ""
            with prefixed(f"line {node.start_mark.line + 1}: "):
                require_clear_list(typed, normalise(key.rpartition(".")[2]) in fractional)
            nodes += [(item, depth + 1, "") for item in node.value]
        elif node.tag.endswith((":int", ":float", ":timestamp")) and not _PLAIN_NUMBER.fullmatch(_word(node)):
            node.tag = SafeLoader.DEFAULT_SCALAR_TAG
    return root


def _require_clear_keys(pairs: list[tuple[Node, Node]]) -> None:
    for (_, value), (key, nothing) in pairwise(pairs):  # `{rate: 0,5}` has the key 5, without a value
        if not nothing.value and re.fullmatch(r"[+-]?\d+,\d\S*", typed := _as_typed([value, key])):
            raise ValueError(f"line {key.start_mark.line + 1}: {ambiguous(typed)}")
    first: dict[tuple[str, str], int] = {}
    for place, (key, _) in enumerate(pairs):
        if isinstance(key, ScalarNode) and key.value != "<<" and first.setdefault((key.tag, key.value), place) < place:
            raise ValueError(f"line {key.start_mark.line + 1}: {quote(key.value)} is given twice")


def _as_typed(nodes: list[Node]) -> str:
    """Neighbours within brackets, with a space where a comma had one. What is quoted or nested becomes `_`."""
    items = ["_" if isinstance(node, ScalarNode) and node.style else _word(node) for node in nodes]
    commas = ["," if after.start_mark.index == node.end_mark.index + 1 else ", " for node, after in pairwise(nodes)]
    return "".join(comma + item for comma, item in zip(["", *commas], items, strict=False))


def _word(node: Node) -> str:
    return node.value[:50] if isinstance(node, ScalarNode) else "_"
