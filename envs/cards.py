"""Cards are the numbers `suit * 13 + rank`, and 52 for a joker. This module names and reads them."""

import re
import unicodedata

from crazy_eights.common.parsing import quote

JOKER = 52
CARD_KINDS = 53
MAX_CARDS = 108  # two decks with jokers
MAX_PLAYERS = 7
OPPONENTS = MAX_PLAYERS - 1
SUITS = "CDHS"
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = "♣♦♥♠"

_RANK_NAMES = ("ace", *RANKS[1:10], "jack", "queen", "king")
_RANK_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPANISH_SUITS = ("bastos", "oros", "copas", "espadas")
_SPANISH_RANKS = ("1", *RANKS[1:9], "sota", "caballo", "rey", "13")
_IGNORED = dict.fromkeys(map(ord, "_\ufe0e\ufe0f\ufeff"))


def suit_of(card: int) -> int:
    """0-3, and 4 for a joker."""
    return card // 13


def rank_of(card: int) -> int:
    """0-12 for ace to king, and 13 for a joker."""
    return 13 if card == JOKER else card % 13


def card_code(card: int) -> str:
    """A card's code, such as `10H`. Cards are written so in every file."""
    if not 0 <= card < CARD_KINDS:
        raise ValueError(f"{card} is not a card; cards are 0 to {JOKER}")
    return "JK" if card == JOKER else RANKS[rank_of(card)] + SUITS[suit_of(card)]


def suit_name(suit: int, deck: str = "standard52") -> str:
    return (_SPANISH_SUITS if deck.startswith("spanish") else SUIT_NAMES)[suit]


def rank_name(rank: int, deck: str = "standard52") -> str:
    return (_SPANISH_RANKS if deck.startswith("spanish") else _RANK_NAMES)[rank]


def card_name(card: int, deck: str = "standard52") -> str:
    """A card for people to read: `10♥`, `joker`, or `sota de copas` in a Spanish deck."""
    if card == JOKER:
        return "joker"
    if deck.startswith("spanish"):
        return f"{rank_name(rank_of(card), deck)} de {suit_name(suit_of(card), deck)}"
    return RANKS[rank_of(card)] + SUIT_SYMBOLS[suit_of(card)]


def _plain(text: object) -> str:
    """Lower case, without spaces, underscores or the selector that makes a suit an emoji."""
    folded = unicodedata.normalize("NFKC", str(text)).casefold()
    return "".join(folded.split()).translate(_IGNORED)


# The JavaScript is given these tables and the pattern.
SUIT_SPELLINGS = {
    spelling: suit
    for names in (SUITS.lower(), SUIT_SYMBOLS, "♧♢♡♤", SUIT_NAMES, _SPANISH_SUITS)
    for suit, name in enumerate(names)
    for spelling in (name, name[:-1] or name)
} | {"❤": 2}
_ONE_RANK = {
    name.lower(): rank
    for names in (RANKS, _RANK_NAMES, _RANK_WORDS, _SPANISH_RANKS, map(str, range(1, 14)))
    for rank, name in enumerate(names)
} | {"t": 9}
_WORDS = [name for name in _ONE_RANK if len(name) > 2]
RANK_SPELLINGS = {name + ("es" if name == "six" else "s"): _ONE_RANK[name] for name in _WORDS} | _ONE_RANK
# Unicode's playing cards start with spades, and have a knight between the jack and the queen.
CARD_SPELLINGS = {chr(0x1F0D1 - 16 * suit_of(card) + card % 13 + (card % 13 > 10)): card for card in range(JOKER)}
CARD_SPELLINGS |= dict.fromkeys(("jk", "joker", "jokers", *"🃏🂿🃟"), JOKER)
CARD_SPELLINGS |= {card_code(card).lower(): card for card in range(JOKER)}  # quicker than the pattern
# A rank and a suit in either order, where 0 is a ten. A word takes no suit's letter, since "twos" is no spade.
CARD_PATTERN = "^(?!(?:{2})[cdhs]$|[cdhs](?:{2})$)(?:({0}|0)(?:of|de|-|-of-)?({1})|({1})({0}|0))$".format(
    *map("|".join, (_ONE_RANK, SUIT_SPELLINGS, _WORDS))
)


def parse_suit(text: str) -> int:
    """Read `H`, `♥`, `hearts` or `copas`."""
    if (suit := SUIT_SPELLINGS.get(_plain(text))) is None:
        raise ValueError(f"{quote(text)} is not a suit; choose from {', '.join(SUIT_NAMES)}")
    return suit


def parse_rank(text: str | int) -> int:
    """Read a rank as it is printed on the card (`8`, `q`, `T`, `ace`, `sota`), giving 0-12."""
    if (rank := RANK_SPELLINGS.get(_plain(text))) is None:
        raise ValueError(f"{quote(text)} is not a rank; choose from {', '.join(RANKS)}")
    return rank


def parse_card(text: str) -> int:
    """Read a card in any spelling. Some are `10H`, `th`, `0H`, `♥10`, `🂺`, `ten of hearts`, `sota de copas`, `JK`."""
    if (plain := _plain(text)) in CARD_SPELLINGS:
        return CARD_SPELLINGS[plain]
    if not (parts := re.match(CARD_PATTERN, plain)):
        raise ValueError(f"{quote(text)} is not a card; write rank and suit, such as 8H, 10S or Q♠, or JK")
    return 13 * SUIT_SPELLINGS[parts[2] or parts[3]] + RANK_SPELLINGS.get(parts[1] or parts[4], 9)
