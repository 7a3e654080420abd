"""Users' names as the labels of figures."""

import warnings
from unicodedata import east_asian_width

LONGEST_LABEL = 44


class MissingFontWarning(UserWarning):
    """The fonts in matplotlib's `font.family` lack some letters of a name, so a figure spells it in Latin ones."""


def literal(text: str, longest: int = LONGEST_LABEL) -> str:
    """A user's text as a label that fits, that can be drawn, and that matplotlib does not read as mathematics."""
    text = _drawable("".join(letter if letter.isprintable() else " " for letter in text))
    if (width := width_of(text)) > longest:
        kept = longest * len(text) // width
        text = f"{text[: kept // 2 - 1]}…{text[-kept // 2 :]}"
    return text.replace("$", r"\$")


def width_of(text: str) -> int:
    """In Latin letters."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def _drawable(text: str) -> str:
    from anyascii import anyascii
    from matplotlib import rcParams
    from matplotlib.font_manager import FontProperties, findfont, get_font

    if rcParams["svg.fonttype"] == "none":  # the reader's own fonts will set it
        return text
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in rcParams["font.family"]]
    drawn = {letter for letter in text for font in fonts if font.get_char_index(ord(letter))}
    spelt = "".join(letter if letter in drawn else anyascii(letter) or "?" for letter in text)
    if spelt != text:
        remedy = "add a font that can, such as Noto, to matplotlib's font.family"
        warnings.warn(f"the figure cannot draw {text!r}, and says {spelt!r}; {remedy}", MissingFontWarning, 1)
    return spelt
