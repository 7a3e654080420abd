"""A review as one self-contained HTML page."""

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
        figures={"start": f"{review.start:.0%}", "skill": skill, "luck": luck, end: f"{review.result:.0%}"},
        plot=plot_review,
        words=partial(in_words, rules=review.rules),
        facts=partial(_facts, seat=review.seat),
        pile=partial(_pile, rules=review.rules),
        face=partial(_face, deck=review.rules.deck),
    )


def _signed(share: float) -> str:
    return f"{100 * share:+z.1f}".replace("-", "−")


def _facts(decision: Decision, seat: int) -> str:
    others = [f"seat {other} has {card_count(size)}" for other, size in enumerate(decision.hand_sizes) if other != seat]
    return ", ".join([*others, *[f"{decision.penalty} to draw"] * bool(decision.penalty)]).capitalize()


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
