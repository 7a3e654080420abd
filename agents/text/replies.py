"""Finds the move in a reply, as language models write them: `**8H**`, `I'll play the 8 of hearts.`, `draw a card`."""

import re
from collections.abc import Iterator
from functools import lru_cache

from crazy_eights.envs.actions import CALL, CATCH, DRAW, NAME_SUIT, PASS
from crazy_eights.envs.cards import JOKER, RANK_SPELLINGS, RANKS, SUIT_SPELLINGS, rank_of
from crazy_eights.envs.rules.card_names import CardNames
from crazy_eights.envs.views.view import View

LONGEST_REPLY = 20_000  # letters that are read, from its end
WORDS = {
    JOKER: r"jokers?|jk|🃏",
    DRAW: r"draws?|drawing|pick(?:s|ing)? up|take (?:a|the|one|\d+) (?:card|penalty)s?",
    PASS: r"pass(?:es|ing)?|(?:end|skip) (?:my|the) turn",
    CALL: r"call(?:s|ing)?|mau|uno|\Alast card\Z",
    CATCH: r"catch(?:es|ing)?",
}
THOUGHTS = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)
# Where a move may stand, the surest first. After a label or a decision, it is the first move that follows.
LABEL = re.compile(r"(?<!/)\b(?:answer|move|action|choice|decision)\b[*_\"' ]*(?::|=|>|is\b|would be\b)", re.IGNORECASE)
EMPHASIS = re.compile(r"\*\*([^*\n]{1,80})\*\*|`([^`\n]{1,80})`|\\boxed\{([^\n]{1,80})")
DECISION = re.compile(
    r"\b(?:I(?:['’]ll|['’]d| will| shall| should| must| would| have to|(?: am|['’]m)(?: going to)?)?|let['’]s|so|then)"
    r"(?: just| now| simply)? (?=(?:play|cho(?:o)?s|pick|go with|nam|declar|draw|pass|call|catch))",
    re.IGNORECASE,
)
FILLER = re.compile(r"\b(?:the|my|a|card|play)\b|\W", re.IGNORECASE)  # around a move that stands alone
# A move that is named only to be ruled out, or described
DENIAL = re.compile(
    r"(?:\b(?:not|cannot|never|no need to|instead of|rather than|could|may|might|hold(?:s|ing)?|has|have(?! to)"
    r"|keep(?:s|ing)?|sav(?:es?|ing))|n['’]t)\s+(?:[\w'’]+\s+){0,3}?\Z",
    re.IGNORECASE,
)


def move_in(reply: object, view: View, names: CardNames) -> int | None:
    """The one move that it states, whether that is legal or not. None if it states none, or does not decide."""
    text = THOUGHTS.sub("", reply[-LONGEST_REPLY:]) if isinstance(reply, str) else ""
    emphasised = " ; ".join("".join(each) for each in EMPHASIS.findall(text))
    opening = re.split(r"[.!\n]", text.strip())[0]
    stands_alone = not FILLER.sub("", _vocabulary(names)[0].sub("", opening))
    readings = [(_after_last(LABEL, text), True), (opening * stands_alone, False), (_after_last(DECISION, text), True)]
    for part, first_counts in (*readings, (emphasised, False), (text, False)):
        moves = list(dict.fromkeys(_mentions(part, view, names)))
        if moves and (first_counts or len(moves) == 1):
            return moves[0]
    return None


def _after_last(marker: re.Pattern[str], text: str) -> str:
    return text[found[-1].end() :] if (found := [*marker.finditer(text)]) else ""


def _mentions(text: str, view: View, names: CardNames) -> Iterator[int]:
    """Suits when one is to be named, and otherwise all other moves. A bare rank counts only if nothing else does."""
    pattern, ranks, suits = _vocabulary(names)
    text = text.strip(" \t\r\n.!*_`\"'").replace("\ufe0f", "")
    text = text.upper() if len(text) <= 3 else text  # `as` is a card only where it stands alone
    has_found, bare_ranks, names_a_suit = False, set(), view.decision == "suit"
    if names_a_suit and text.lower() in suits:
        yield NAME_SUIT + suits[text.lower()]
    for found in pattern.finditer(text):
        kind, said = str(found.lastgroup), [each.lower() for each in found.groups() if each]
        if DENIAL.search(text[max(found.start() - 60, 0) : found.start()]) or (kind == "suit") != names_a_suit:
            continue
        if kind == "rank":
            bare_ranks.add(ranks[said[-1]])
        elif kind == "top":
            continue
        else:
            has_found = True
            if kind.startswith("card"):
                rank, suit = said[-2:][:: -1 if kind == "card_by_suit" else 1]
                yield 13 * suits[suit] + ranks[rank]
            else:
                yield NAME_SUIT + suits[said[0]] if kind == "suit" else int(kind.removeprefix("action_"))
    if not has_found:
        yield from (card for card in view.playable if rank_of(card) in bare_ranks)


@lru_cache(maxsize=64)
def _vocabulary(names: CardNames) -> tuple[re.Pattern[str], dict[str, int], dict[str, int]]:
    """A pattern with a group for each kind of mention, and the ranks and the suits by their spellings."""
    ranks, suits = ({name: place for place, name in enumerate(each)} for each in (names.ranks, names.suits))
    if not names.is_disguise:
        # On a French deck `1H` is more likely a slip than an ace, and `one` counts things.
        ranks |= {
            name: rank for name, rank in RANK_SPELLINGS.items() if name not in ("1", "one", "ones", "11", "12", "13")
        }
        suits |= SUIT_SPELLINGS
    rank = "|".join(sorted((name for name in ranks if name.isdigit() or len(name) > 1), key=len, reverse=True))
    suit = "|".join(sorted((name for name in suits if len(name) > 1), key=len, reverse=True))
    if names.is_disguise:
        cards = [rf"(?P<card_by_suit>({suit})[\s_-]+({rank})\b)", rf"(?P<card>({rank})\s+of\s+({suit})\b)"]
    else:
        digits, symbols = "|".join(RANKS[1:10]), "".join(name for name in suits if not name.isalpha())
        cards = [
            rf"(?P<card>({rank}|(?-i:[AJQKT]))(?:[\s_-]+(?:of|de)[\s_-]+|(?<=\D)\s+)({suit})\b)",
            rf"(?P<card_by_symbol>({digits}|[ajqkt]) ?([{symbols}]))",
            rf"(?P<card_by_number>({digits})([cdhs])\b)",
            r"(?P<card_by_letters>(?-i:([AJQKT])([CDHS]))\b)",
        ]
        suit += f"|[{symbols}]"
    # What is played on is no move.
    any_card = re.sub(r"\((?:\?P<\w+>|(?!\?))", "(?:", "|".join(cards))
    top = rf"(?P<top>(?:on(?:to| top of)?|match(?:es|ing)?|top card(?: is|:)?)\s+(?:the\s+)?(?:{any_card}))"
    words = [rf"(?P<action_{action}>(?:{said})(?!\w))" for action, said in WORDS.items()]
    bare = rf"(?P<rank>(?:the|my|an?|play)\s+(?:wild\s+)?({rank})\b(?!\s*(?:of\b|de\b|[♣♦♥♠]|{suit})))"
    every = "|".join([top, *cards, *words, bare, rf"(?P<suit>(?:{suit})(?!\w))"])
    return re.compile(rf"(?<![^\W_])(?:{every})", re.IGNORECASE), ranks, suits
