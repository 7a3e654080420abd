"""Text for a terminal or a redirected stream, whose code page may lack some of our symbols."""

import codecs
import re
import sys
from typing import Any

SPELL_OUT = "crazy-eights-spell-out"  # for `errors=`
_AS_MOVES_ARE_TYPED = str.maketrans({"♣": "C", "♦": "D", "♥": "H", "♠": "S", "→": "->"})
_ESCAPE_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def _spell_out(error: Any) -> tuple[str, int]:
    from anyascii import anyascii  # slow to import

    return anyascii(error.object[error.start : error.end].translate(_AS_MOVES_ARE_TYPED)), error.end


codecs.register_error(SPELL_OUT, _spell_out)


def printable(text: str) -> str:
    """`text` as standard output can take it: `8♥` becomes `8H` where there is no heart."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, SPELL_OUT).decode(encoding)


def on_one_line(message: object) -> str:
    """Without the colours and line breaks that other people's errors bring along."""
    text = _ESCAPE_CODE.sub("", str(message))
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
