"""Text for a terminal or a redirected stream, whose code page may lack some of our symbols."""

import codecs
import re
import sys

IN_ASCII = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "±": "+/-", "─": "-", "…": "...", "−": "-", "–": "-", "’": "'"}
IN_ASCII |= {"→": "->"}
SPELL_OUT = "crazy-eights-spell-out"  # for `errors=`
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return IN_ASCII.get(letter) or letter.encode("ascii", "backslashreplace").decode(), error.start + 1


codecs.register_error(SPELL_OUT, _spell_out)


def printable(text: str) -> str:
    """`text` as standard output can take it: `8♥` becomes `8H` where there is no heart."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, SPELL_OUT).decode(encoding)


def on_one_line(message: object) -> str:
    """Without the colours and line breaks that other people's errors bring along."""
    text = _ESCAPE_CODE.sub("", str(message))
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
