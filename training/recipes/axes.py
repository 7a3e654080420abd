"""The values along one axis of a grid."""

from typing import Any

from crazy_eights.agents.spec import read_agents
from crazy_eights.common.commas import is_one_count, require_no_decimal_comma


def read_axis(name: str, values: object, whole: bool) -> list[Any]:
    """A list, one value, or text such as `2, 3`. `whole` says that the setting takes no fractions."""
    if isinstance(values, list | tuple | range):
        return list(values)
    if not isinstance(values, str) or (text := values.strip()).startswith(("'", '"')):
        return [values]
    try:
        if is_one_count(text, whole):
            return [text]
        require_no_decimal_comma(text, whole)
        return read_agents(text)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
