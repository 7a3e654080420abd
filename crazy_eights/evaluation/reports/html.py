"""Self-contained pages from Jinja templates that extend `base.html`."""

import base64
import io
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def render(template: Path, **values: Any) -> str:
    """Every value is escaped."""
    loader = FileSystemLoader([template.parent, Path(__file__).parent])
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    pages.globals["drawn"] = _drawn
    return pages.get_template(template.name).render(values) + "\n"


def _drawn(plot: Callable[..., Any], subject: object, narrow: bool) -> str:
    """A figure as an address. It keeps its text for the reader's fonts, and the same inputs give the same bytes."""
    from matplotlib import rc_context

    with rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        plot(subject, narrow=narrow).savefig(drawing := io.BytesIO(), format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(drawing.getvalue()).decode()}"
