"""A review as one self-contained HTML page."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from crazy_eights.analysis.moves import in_words
from crazy_eights.analysis.plots import plot_review
from crazy_eights.analysis.results import Decision, Review
from crazy_eights.envs.cards import JOKER, RANKS, SUIT_SYMBOLS, SUITS, card_name, parse_card, rank_name, suit_name
from crazy_eights.envs.render.text import card_count
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.reports.html import render


def review_page(review: Review) -> str:
    """A review as the text of an HTML page."""
    skill, luck = (_signed(share) if review.knows_skill else "?" for share in (review.skill, review.luck))
    end = "result" if review.finished else "now"
    return render(
        Path(__file__).with_name("review.html"),
        title=review.title,
        review=review,
        figures={
            "start": f"{review.start:.0%}",
            f"{review.cast.your} play": skill,
            "the cards": luck,
            end: f"{review.result:.0%}",
        },
        plot=plot_review,
        words=partial(in_words, rules=review.rules),
        facts=partial(_facts, review=review),
        marked=_marked,
        signed=_signed,
        meaning=_meaning(review),
        ended={hand.number: review.hand_in_words(hand) for hand in review.hands},
        decisions_by_hand=_by_hand(review),
        pile=partial(_pile, rules=review.rules),
        face=partial(_face, deck=review.rules.deck),
    )


def _meaning(review: Review) -> str:
    stake = f"the game to {review.rules.target} points" if review.rules.target else "the hand"
    others = " and ".join(dict.fromkeys(review.against))
    return (
        f"Each figure is {review.cast.your} chance of winning {stake} when {others} plays the others, and "
        f"{review.policy} makes {review.cast.your} later moves. Margins are 95% intervals."
    )


def _by_hand(review: Review) -> dict[int, list[Decision]]:
    """Also those in which the seat had no choice."""
    numbers = sorted({*(hand.number for hand in review.hands), *(each.hand_number for each in review.decisions)})
    return {number: [each for each in review.decisions if each.hand_number == number] for number in numbers}


def _signed(share: float) -> str:
    return f"{share:+z.0%}".replace("-", "−")


def _facts(decision: Decision, review: Review) -> str:
    def who(seat: int) -> str:
        is_partner = (seat - review.seat) % review.rules.sides == 0
        return review.cast.name(seat, starts=True) + f" ({review.cast.your} partner)" * is_partner

    sizes = enumerate(decision.hand_sizes)
    others = [f"{who(seat)} held {card_count(size)}." for seat, size in sizes if seat != review.seat]
    return " ".join([*others, *[f"The penalty was {card_count(decision.penalty)}."] * bool(decision.penalty)])


def _marked(decision: Decision) -> Iterator[tuple[str, str]]:
    """Each card of the hand, and whether it was played or else belongs to the best move."""
    played, best = Counter(decision.played.split()), Counter(decision.best.split())
    for code in decision.hand:
        yield code, "played" if played[code] > 0 else "best" if best[code] > 0 else ""
        played[code] -= 1
        best[code] -= 1


def _pile(decision: Decision, rules: Rules) -> str:
    is_named = decision.suit and rules.is_wild(parse_card(decision.top))
    return suit_name(SUITS.index(str(decision.suit)), rules.deck) if is_named else "pile"


def _face(code: str, deck: str) -> tuple[str, str, list[str]]:
    """A card's classes, its name and the lines on it."""
    suit, rank = divmod(card := parse_card(code), 13)
    name = card_name(card, deck)
    if card == JOKER:
        return "long", name, ["joker"]
    if deck.startswith("spanish"):
        return f"long {SUITS[suit]}", name, [rank_name(rank, deck), suit_name(suit, deck)]
    return SUITS[suit], name, [RANKS[rank], f"{SUIT_SYMBOLS[suit]}\ufe0e"]
