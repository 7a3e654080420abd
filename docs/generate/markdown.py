"""Markdown for the generated blocks."""

from collections.abc import Iterable, Sequence


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    first, *others = (f"| {' | '.join(map(str, cells))} |" for cells in (headings, *rows))
    return "\n".join([first, "|---" * len(headings) + "|", *others])


def code(name: object) -> str:
    return f"`{name}`"
