"""Users' names in figures, in any script. Matplotlib's own font draws a box for each Chinese or Japanese letter."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LONGEST_LABEL = 44
_set_by_a_browser = ContextVar("set_by_a_browser", default=False)


class MissingFontWarning(UserWarning):
    """No font on this machine has some letters of a name."""


def literal(text: str, longest: int = LONGEST_LABEL) -> str:
    """A user's text as a label that fits, that can be drawn, and that matplotlib does not read as mathematics."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    if not _set_by_a_browser.get():
        text = _drawable(text)
    if (width := width_of(text)) > longest:
        kept = longest * len(text) // width
        text = f"{text[: kept // 2 - 1]}…{text[-kept // 2 :]}"
    return text.replace("$", r"\$")


def width_of(text: str) -> int:
    """In Latin letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def with_fonts(figure: "Figure") -> "Figure":
    """Give each label the installed fonts that have what its own lacks."""
    from matplotlib.text import Text

    for label in () if _set_by_a_browser.get() else figure.findobj(Text):
        if families := _fallbacks(label.get_text()):
            label.set_fontfamily([*label.get_fontfamily(), *families])
    return figure


@contextmanager
def for_a_browser() -> Iterator[None]:
    """Figures that are made and saved as SVG within this keep their text, for the reader's own fonts to set."""
    from matplotlib import rc_context

    token = _set_by_a_browser.set(True)
    try:
        # With a fixed salt, the same inputs give the same page.
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
            yield
    finally:
        _set_by_a_browser.reset(token)


def _drawable(text: str) -> str:
    lacking = {letter for letter in _foreign(text) if not _families_with(letter)}
    if not lacking:
        return text
    from anyascii import anyascii

    spelt = "".join(anyascii(letter) or "?" if letter in lacking else letter for letter in text)
    message = f"no installed font can draw {text!r}, so the figure says {spelt!r}; install one that can, such as Noto"
    warnings.warn(message, MissingFontWarning, stacklevel=1)
    return spelt


def _foreign(text: str) -> set[str]:
    """The letters that the default font lacks."""
    from matplotlib.font_manager import FontProperties, findfont

    return set() if text.isascii() else {each for each in text if not _has(findfont(FontProperties()), each)}


def _fallbacks(text: str) -> list[str]:
    """One font for the whole name if there is one, so that its letters match."""
    choices = [families for letter in sorted(_foreign(text)) if (families := _families_with(letter))]
    shared = [family for family in choices[0] if all(family in each for each in choices)] if choices else []
    return shared[:1] or list(dict.fromkeys(families[0] for families in choices))


@cache
def _families_with(letter: str) -> list[str]:
    return [family for family, file in _installed().items() if _has(file, letter)]


@cache
def _installed() -> dict[str, str]:
    """A file for each family, with the plain sans-serif ones first."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    for file in sorted(set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}):  # newer than its list
        with suppress(OSError, RuntimeError):  # fonts of bitmaps, among others
            fontManager.addfont(file)
    fonts = [font for font in fontManager.ttflist if font.style == "normal" and "Last Resort" not in font.name]
    fonts.sort(key=lambda font: ("Sans" not in font.name, "Mono" in font.name, font.weight != 400, font.name))
    files: dict[str, str] = {}
    for font in fonts:
        files.setdefault(font.name, font.fname)
    return files


def _has(file: str, letter: str) -> bool:
    from matplotlib.font_manager import get_font

    with suppress(OSError, RuntimeError):  # removed since matplotlib listed it
        return bool(get_font(file).get_char_index(ord(letter)))
    return False
