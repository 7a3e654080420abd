"""Takes a typed game apart into its fields and its turns. `web/bot/analysis/typed_lines.mjs` is the twin."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from crazy_eights.common.limits import MAX_PLAYER_NAME, MAX_TYPED_LINES
from crazy_eights.common.parsing import prefixed, quote
from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS, parse_action
from crazy_eights.envs.cards import MAX_CARDS, parse_card, parse_suit
from crazy_eights.envs.rules.phrases import phrase_book

WORDS = phrase_book("typed_game")
SILENT, LONGEST_LINE = -1, 2_000  # the pass that makes no call
MOVES = {
    word: SILENT if kind == "silent" else parse_action(kind) for kind, words in WORDS["moves"].items() for word in words
}


class Item(NamedTuple):
    action: int
    drawn: int | None = None  # how many, if that is given
    cards: tuple[int, ...] = ()  # those that are named after a draw


class Line(NamedTuple):
    number: int
    label: str
    text: str


class Block(NamedTuple):
    """A hand, or at the end just the last scores."""

    fields: dict[str, Line]
    turns: list[Line]


def blocks_of(text: str) -> list[Block]:
    blocks = [Block({}, [])]
    if len(lines := text.removeprefix("\ufeff").splitlines()) > MAX_TYPED_LINES:
        raise ValueError(f"a typed game has at most {MAX_TYPED_LINES:,} lines")
    for number, typed in enumerate(lines, 1):
        if not (typed := typed.strip()) or typed.startswith("#"):
            continue
        label, colon, rest = (part.strip() for part in typed.partition(":"))
        with prefixed(f"line {number}: "):
            if not colon or not 0 < len(label) <= MAX_PLAYER_NAME or len(rest) > LONGEST_LINE:
                raise ValueError(f"expected a short line such as 'me: 7H' or 'hand: 7H 8S', not {quote(typed)}")
            line = Line(number, label, rest.partition("#")[0].strip())
            if (field := label.lower()) not in WORDS["fields"]:
                blocks[-1].turns.append(line)
                continue
            blocks += [Block({}, [])] * bool(blocks[-1].turns)
            if field in blocks[-1].fields:
                raise ValueError(f"{field} is given twice")
            blocks[-1].fields[field] = line
    return blocks


def items_of(text: str) -> Iterator[Item]:
    """Such as `draws 2, QH`, `draws 5C 9D, 9D` or `8S clubs`."""
    tokens = [*_tokens(text)]
    while tokens:
        kind, value = tokens.pop(0)
        if kind == "number":
            raise ValueError(f"{value} is neither a card nor a number of cards drawn; write a card as in {value}H")
        if (kind, value) == ("move", DRAW):
            count, cards = tokens.pop(0)[1] if tokens and tokens[0][0] == "number" else None, []
            while tokens and tokens[0][0] == "card":
                cards.append(tokens.pop(0)[1])
            yield Item(DRAW, count, tuple(cards))
        elif kind != "comma":
            yield Item(value)


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    words = re.findall(r"[,;]|->|→|(?:(?!->)[^\s,;.!()→])+", text.lower())
    while words:
        word, length, token = words[0], 1, None
        with suppress(ValueError):
            if words[1:2] in (["of"], ["de"]):
                length, token = 3, ("card", parse_card(" ".join(words[:3])))
        if token is None:
            length, token = 1, _token(word)
        del words[:length]
        if token:
            yield token


def _token(word: str) -> tuple[str, int] | None:
    if word in ",;" or word in WORDS["separators"]:
        return "comma", PASS
    if word in MOVES:
        return "move", MOVES[word]
    if word in WORDS["numbers"] or (word.isascii() and word.isdigit() and 0 < int(word[:9]) <= MAX_CARDS):
        return "number", WORDS["numbers"].get(word) or int(word)
    if word in WORDS["fillers"]:
        return None
    with suppress(ValueError):
        return "card", parse_card(word)
    with suppress(ValueError):
        return "move", NAME_SUIT + parse_suit(word)
    raise ValueError(f"{quote(word)} is not a card, a suit, or a move such as draws 2 or passes")
