"""Users' names as the labels of figures."""

import warnings
from collections.abc import Iterable
from itertools import takewhile
from unicodedata import east_asian_width

from crazy_eights.common.parsing import numbered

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


def literals(texts: Iterable[str], longest: int = LONGEST_LABEL) -> list[str]:
    """Labels that can be told apart. Where a cut would make some equal, they lose what they have in common instead."""
    texts = list(texts)
    labels = [literal(text, longest) for text in texts]
    for shared in {label for label in labels if labels.count(label) > 1}:
        alike = {place: texts[place] for place, label in enumerate(labels) if label == shared}
        start, tail = (_shared_length(text[::step] for text in alike.values()) for step in (1, -1))
        for place, text in alike.items() if len({*alike.values()}) > 1 else ():
            end = max(len(text) - tail, start)
            room = max(longest - 2 - (end - start), 0) // 2  # on each side of the difference
            before, after = max(start - room, 0), end + room
            labels[place] = literal("…" * (before > 0) + text[before:after] + "…" * (after < len(text)), longest)
    return numbered(labels)


def _shared_length(texts: Iterable[str]) -> int:
    return len([*takewhile(lambda letters: len({*letters}) == 1, zip(*texts, strict=False))])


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
