"""A view as plain text, for a language model. It is made from the view alone, so it holds nothing hidden."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from crazy_eights.envs.actions import NAME_SUIT
from crazy_eights.envs.cards import SUITS, parse_card
from crazy_eights.envs.engine.tokens import UNKNOWN_CARD
from crazy_eights.envs.rules.card_names import CardNames
from crazy_eights.envs.rules.explain import explain

MOST_LINES = 200  # of the hand so far; some rules let it go round for thousands of moves
QUESTIONS = {
    "turn": "It is your turn. Answer with one move: a card, draw or pass.",
    "suit": "You have played a wild card. Answer with the suit that you name.",
    "set": "You may add a card to your set. Answer with that card, or pass to end your turn.",
    "call": "You may call your last card. Answer with call or pass.",
    "catch": "A player has not called their last card. Answer with catch or pass.",
}
VERBS = {"pass": "passed", "call": "called", "catch": "caught a player who had not called"}


def prompt_of(view: Any, legal: bool, disguise: Any) -> str:
    names = CardNames.of(view.rules.deck, disguise)
    game = "a card game" if names.is_disguise else "a card game of the Crazy Eights family"
    parts = {
        f"You are playing {game}, and want to win it.\n\nRules": [
            f"{heading}: {text}" for heading, text in explain(view.rules, names).items()
        ],
        "This hand so far": _abridged([*_hand_so_far(view, names)]),
        "The position now": [*_position(view, names)],
    }
    text = [f"{heading}:\n" + "\n".join(f"- {line}" for line in lines) for heading, lines in parts.items() if lines]
    return "\n\n".join([*text, question_of(view, legal, names)])


def question_of(view: Any, legal: bool, names: CardNames) -> str:
    if not (actions := view.legal_actions()):
        return "The game is over." if view.decision == "over" else f"{_who(view, view.player)} is to act."
    return f"Legal moves: {names.listed(actions)}.\n" * legal + QUESTIONS[view.decision]


def _who(view: Any, seat: int) -> str:
    return "You" if seat == view.seat else f"Player {seat + 1}" + " (your partner)" * (seat in view.partners)


def _cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"


def _abridged(lines: list[str]) -> list[str]:
    left_out = len(lines) - MOST_LINES
    return lines if left_out <= 0 else [f"({left_out} earlier lines are left out.)", *lines[left_out:]]


def _hand_so_far(view: Any, names: CardNames) -> Iterator[str]:
    if view.origin and view.events:
        yield f"The top card was the {names.action(parse_card(view.origin.top))}."
    elif not view.origin:
        yield f"{_who(view, view.dealer)} dealt, and the pile started with the {names.action(view.starter)}."
    uses = {"ends a set": view.rules.sets, "declines to call or to catch": view.rules.last_card != "none"}
    if any(uses.values()) and any(event.type == "pass" for event in view.events):
        yield f"(A pass is also how a player {', or '.join(filter(uses.get, uses))}.)"
    drawn = iter(view.taken)
    # Draws in a row make one line.
    for _, run in groupby(enumerate(view.events), lambda at: at[1][:2] if at[1].type == "draw" else at[0]):
        first, *_ = events = [event for _, event in run]
        if first.type == "reshuffle":
            yield "The discards were shuffled into the stock."
        elif first.type in ("draw", "penalty"):
            count = sum(event.cards for event in events)
            own = [next(drawn) for _ in range(count * (first.seat == view.seat))]
            which = f": {', '.join(map(names.action, own))}" if own and UNKNOWN_CARD not in own else ""
            cause = " for not calling" * (first.type == "penalty")
            yield f"{_who(view, first.seat)} drew {_cards(count)}{cause}{which}."
        else:
            verb = (
                VERBS.get(first.type)
                or f"{'named' if first.card is None else 'played the'} {names.action(first.action)}"
            )
            yield f"{_who(view, first.seat)} {verb}."


def _position(view: Any, names: CardNames) -> Iterator[str]:
    rules, others = (
        view.rules,
        [(view.seat + view.direction * step) % view.rules.players for step in range(1, view.rules.players)],
    )
    yield f"Your hand: {names.listed(view.hand) or 'empty'}."
    if view.drawn is not None:
        yield f"You have just drawn the {names.action(view.drawn)}."
    is_named = rules.is_wild(view.top) and view.decision == "turn"
    yield f"Top card: {names.action(view.top)}" + f", with {names.action(NAME_SUIT + view.suit)} named" * is_named + "."
    if view.earlier_in_set:
        yield f"Under it in this set: {', '.join(map(names.action, view.earlier_in_set))}."
    if view.penalty:
        yield f"A penalty of {_cards(view.penalty)} is pending."
    if rules.players > 2:
        yield f"You are Player {view.seat + 1}. After you, play goes to the others in the order below."
    for seat in others:
        yield f"{_who(view, seat)} has {_cards(view.hand_sizes[seat])}."
    yield f"The stock has {_cards(view.stock_size)}."
    if view.origin and view.origin.gone:
        yield f"Known to have been played earlier: {names.listed(map(parse_card, view.origin.gone))}."
    for seat, suits in enumerate(view.origin.lacks if view.origin else ()):
        if suits:
            lacked = names.listed(NAME_SUIT + SUITS.index(suit) for suit in suits)
            yield f"{_who(view, seat)} had no {lacked} earlier."
    if rules.target:
        yield f"Scores: {', '.join(f'{_who(view, seat)} {score}' for seat, score in enumerate(view.scores))}."
