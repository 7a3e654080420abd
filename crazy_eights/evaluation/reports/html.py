"""The frame of a self-contained page, and its pictures."""

import base64
import io
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING

from crazy_eights.evaluation.reports.lettering import for_a_browser

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PHONE = "(max-width: 40rem)"


def document(title: str, style: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n<link rel="icon" href="data:,">\n'
        f"<title>{escape(title)}</title>\n<style>{style}</style>\n<h1>{escape(title)}</h1>\n{body}\n</html>\n"
    )


def picture(plot: Callable[..., "Figure"], description: str) -> str:
    """`plot` draws it, and with `narrow=True` draws it for a phone."""
    with for_a_browser():
        wide, narrow = _address(plot()), _address(plot(narrow=True))
    return f'<picture><source media="{PHONE}" srcset="{narrow}"><img alt="{description}" src="{wide}"></picture>'


def _address(figure: "Figure") -> str:
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
