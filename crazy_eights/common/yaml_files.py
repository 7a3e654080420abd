"""Reading YAML that people wrote or shared."""

import re
from collections.abc import Container
from itertools import pairwise
from typing import Any

import yaml

from crazy_eights.common.commas import ambiguous, require_clear_fractions, require_clear_list
from crazy_eights.common.files import PathLike, read_text
from crazy_eights.common.limits import MAX_YAML_DEPTH, MAX_YAML_VALUES
from crazy_eights.common.parsing import DOTTED_THOUSANDS, normalise, quote


class _Loader(yaml.SafeLoader):
    """Safe YAML in which a key stands once, nesting is bounded, `010` is ten and `[0,05]` is not two numbers."""

    def __init__(self, text: str, fractional: Container[str]) -> None:
        super().__init__(text)
        self.depth, self.fractional = 0, fractional

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_YAML_DEPTH:
            raise ValueError(f"nested more than {MAX_YAML_DEPTH} levels deep")
        is_alias = self.check_event(yaml.AliasEvent)
        node = super().compose_node(parent, index)
        if isinstance(node, yaml.SequenceNode) and node.flow_style and not is_alias:
            try:
                require_clear_list(typed := _as_typed(node.value))
                if isinstance(index, yaml.ScalarNode) and normalise(index.value.rpartition(".")[2]) in self.fractional:
                    require_clear_fractions(typed)
            except ValueError as error:
                raise ValueError(f"line {node.start_mark.line + 1}: {error}") from None
        self.depth -= 1
        return node

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        node = super().compose_mapping_node(anchor)
        for (_, value), (key, nothing) in pairwise(node.value):  # `{rate: 0,5}` has the key 5, without a value
            if not nothing.value and re.fullmatch(r"[+-]?\d+,\d\S*", typed := _as_typed([value, key])):
                raise ValueError(f"line {key.start_mark.line + 1}: {ambiguous(typed)}")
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


def _as_typed(nodes: list[yaml.Node]) -> str:
    """Neighbours within brackets, with a space where a comma had one. What is quoted or nested is blotted out."""
    items = [node.value if isinstance(node, yaml.ScalarNode) and not node.style else "_" for node in nodes]
    commas = ["," if after.start_mark.index == node.end_mark.index + 1 else ", " for node, after in pairwise(nodes)]
    return "".join(comma + item for comma, item in zip(["", *commas], items, strict=False))


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.number)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read_yaml(path: PathLike, fractional: Container[str] = ()) -> dict[Any, Any]:
    """The mapping in a YAML file. An empty file is refused: it is more often an accident than a wish for defaults.

    `fractional` has the normalised keys whose values may be fractions, so that their `[0,5]` is ambiguous.
    """
    text = read_text(path)
    try:
        data = _Loader(text.replace("\xa0", " "), fractional).get_single_data()  # as pasted from a web page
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
