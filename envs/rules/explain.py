"""Any rules in plain words."""

from collections.abc import Iterable, Iterator

from crazy_eights.envs.cards import JOKER, RANKS, SUITS, card_name, rank_name, rank_of, suit_name
from crazy_eights.envs.rules import Rules, RulesLike
from crazy_eights.envs.rules.effects import Effect
from crazy_eights.envs.rules.options import DECKS, JOKER_POINTS

_DECKS = {
    "standard52": "",
    "jokers54": ", with two jokers in each deck",
    "piquet32": ", from 7 up to ace",
    "spanish48": ", Spanish suits, from 1 to 9 and sota, caballo and rey",
    "spanish40": ", Spanish suits, from 1 to 7 and sota, caballo and rey",
}
_LAST_CARD = {
    "none": "",
    "catch": "Left with one card, call it. If you stay silent, anyone may catch you, and you draw two.",
    "mau": "Left with one card, and again on playing your last, call. If you stay silent, you draw one.",
}


def explain(rules: RulesLike) -> dict[str, str]:
    """A paragraph for each part of the game, by heading."""
    rules = Rules.load(rules)
    parts = {
        "Deal": _deal(rules),
        "Play": _play(rules),
        "Draw": _draw(rules),
        "Effects": _effects(rules),
        "Last card": _last_card(rules),
        "Score": _score(rules),
    }
    return {heading: text for heading, sentences in parts.items() if (text := " ".join(sentences))}


def _listed(words: Iterable[str]) -> str:
    *first, last = words
    return f"{', '.join(first)} and {last}" if first else last


def _cards(count: int) -> str:
    return "one card" if count == 1 else f"{count} cards"


def _deal(rules: Rules) -> Iterator[str]:
    decks = "one deck" if rules.decks == 1 else "two decks"
    yield f"{rules.players} players get {_cards(rules.hand_size)} each"
    if (size := len(rules.cards) // rules.decks) == len(DECKS[rules.deck]):
        yield f"from {decks} of {size}{_DECKS[rules.deck]}."
        return
    ranks = _listed(rank_name(RANKS.index(rank), rules.deck) for rank in rules.ranks)
    suits = _listed(suit_name(SUITS.index(suit), rules.deck) for suit in rules.suits)
    yield f"from {decks} of {size}: the {ranks} of {suits}{', and two jokers' if JOKER in rules.cards else ''}."


def _play(rules: Rules) -> Iterator[str]:
    wild = rank_name(RANKS.index(rules.wild_rank), rules.deck)
    yield "Match the suit or the rank of the top card."
    yield f"Every {wild}{' and joker' if JOKER in rules.cards else ''} is wild:"
    yield f"play it on {'any card' if rules.wild_on_wild else 'any card but a wild one'} and name a suit."


def _draw(rules: Rules) -> Iterator[str]:
    yield "You may draw even if you could play." if rules.voluntary_draw else "Draw only if you cannot play."
    if rules.max_draws is None:
        yield "There is no limit in a turn; pass only if you can neither play nor draw."
    else:
        yield f"After drawing {_cards(rules.max_draws)}, play the card just drawn or pass."
    if rules.reshuffle:
        yield "An empty stock is refilled from the discards."
    else:
        yield "An empty stock stays empty."


def _what_it_does(effect: Effect, players: int) -> str:
    stacks = "stacks on" if effect.draw else "passes on"
    does = {
        f"makes the next player draw {_cards(effect.draw)}": effect.draw,
        f"{stacks} a penalty from its own rank": effect.stacks and not effect.cancels,
        "cancels a penalty from its own rank": effect.cancels,
        "reverses the direction of play": effect.reverse and players > 2,
        "skips the next player": effect.skip or (effect.reverse and players == 2),
    }
    return _listed(text for text, applies in does.items() if applies)


def _effects(rules: Rules) -> Iterator[str]:
    groups: dict[tuple[int, Effect], list[int]] = {}
    for card in sorted(set(rules.cards), key=lambda card: (rank_of(card), card)):
        effect = rules.effect(card)
        if rules.is_wild(card):  # it never answers a penalty
            effect = effect.model_copy(update={"stacks": False, "cancels": False})
        if effect:
            groups.setdefault((rank_of(card), effect), []).append(card)
    for (rank, effect), cards in groups.items():
        names = " or ".join(card_name(card, rules.deck) for card in cards)
        subject = f"Any {rank_name(rank, rules.deck)}" if len(cards) == len(rules.suits) else f"The {names}"
        yield f"{subject} {_what_it_does(effect, rules.players)}."
    if any(effect.draw for _, effect in groups):
        yield "Drawing a penalty ends your turn, and a wild card is no answer to one."


def _last_card(rules: Rules) -> Iterator[str]:
    if call := _LAST_CARD[rules.last_card]:
        yield call
    if not rules.finish_on_special:
        yield "You cannot go out on a wild card or a card with an effect."


def _score(rules: Rules) -> Iterator[str]:
    yield "The first player out wins the hand; if nobody can go on, the fewest points in hand win it."
    wild = rank_name(RANKS.index(rules.wild_rank), rules.deck)
    joker = f" a joker {JOKER_POINTS}," if JOKER in rules.cards else ""
    ace = "" if rules.wild_rank == "A" or "A" not in rules.ranks or rules.deck.startswith("spanish") else " an ace 1,"
    court = " a court card 10," if {"J", "Q", "K"} & set(rules.ranks) else ""
    yield f"A wild {wild} counts {rules.wild_points},{joker}{court}{ace} the rest their number."
    if rules.scoring == "penalty":
        yield "Everyone is charged the points left in their own hand."
    else:
        yield "The winner scores the points in each other hand, less any in their own."
    if rules.target is None:
        yield "One hand decides the game."
    else:
        best = "lowest" if rules.scoring == "penalty" else "highest"
        yield f"Once a total reaches {rules.target:,}, the {best} total wins the game."
    yield f"A hand is cut short, and scored as it stands, at move {rules.max_moves:,}."
