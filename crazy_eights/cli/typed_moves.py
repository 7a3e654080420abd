"""Reads the moves that a person types at the terminal, and says why one is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress

from crazy_eights.common.parsing import quote
from crazy_eights.envs.actions import DRAW, NAME_SUIT, PASS, action_name, move_name, parse_action
from crazy_eights.envs.cards import JOKER, RANKS, rank_name, rank_of, suit_name, suit_of
from crazy_eights.envs.engine.legal import playable
from crazy_eights.envs.fields import split_cards
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View


def read_line(text: str, game: Game) -> list[int]:
    """One move, or a whole set with the pass that ends it. If any part is refused, all of it is."""
    try:
        return [read_move(text, game.view())]
    except ValueError:
        words = split_cards(re.sub(r"(?i)\band\b|[+&]", ",", text))
        if len(words) < 2 or not game.rules.sets:
            raise
    trial, actions = game.clone(), list[int]()
    for word in words:
        if actions and trial.decision != "set":
            raise ValueError("A line takes one move, or a set: cards of one rank that are not wild.")
        actions.append(read_move(word, trial.view(), game.legal_actions()))
        trial.apply(actions[-1])
    return actions + [PASS] * (trial.decision == "set")


def read_move(text: str, view: View, offered: Iterable[int] = ()) -> int:
    """The one legal move that `text` stands for. A refusal lists those that are `offered`, or else the legal ones."""
    legal, deck = view.legal_actions(), view.rules.deck
    meant = _meant(text, legal, deck) if text.strip() else legal
    if len(meant) == 1:
        return int(meant[0])
    choices = ", ".join(move_name(action, deck) for action in meant or offered or legal)
    raise ValueError(f"Which one: {choices}?" if meant else f"{_refusal(text, view)}. Choose from {choices}.")


def _meant(text: str, actions: Iterable[int], deck: str) -> list[int]:
    typed = "".join(text.lower().split())
    meant = [action for action in actions if typed in _short_forms(action, deck)]
    if not meant and not deck.startswith("spanish"):  # there, C would be read as bastos and not as copas
        with suppress(ValueError):
            meant = [action for action in actions if action == parse_action(text)]
    return meant


def _short_forms(action: int, deck: str) -> set[str]:
    name = move_name(action, deck).lower().replace(" ", "")
    if action >= NAME_SUIT:
        return {name, name[0]}
    if action == JOKER:
        return {name, "jk"}
    suit, rank = suit_name(suit_of(action), deck), rank_of(action)
    ranks = {rank_name(rank, deck), str(rank + 1) if deck.startswith("spanish") else RANKS[rank].lower()}
    alone = {suit, suit[0]} - {"d"}  # which always means draw
    return {name} | alone | {each + ending for each in ranks for ending in ("", suit, suit[0])}


def _refusal(text: str, view: View) -> str:
    refused, deck = f"You cannot play {quote(text)}", view.rules.deck
    if view.decision in ("turn", "set"):
        for action in _meant(text, [*view.hand, DRAW, PASS], deck):
            return f"{refused if action <= JOKER else f'You cannot {action_name(action)}'}: {_reason(action, view)}"
        if _meant(text, view.rules.cards, deck):
            return f"{refused}: you do not hold it"
    return refused


def _reason(action: int, view: View) -> str:
    """Against drawing, passing, or playing a card of the hand."""
    rules, is_card = view.rules, action <= JOKER
    fits = is_card and playable(view.to_table()[0], variation_of(rules)[0]) >> action & 1
    is_special = is_card and (rules.is_wild(action) or rules.effect(action))
    is_wild_on_wild = is_card and rules.is_wild(action) and rules.is_wild(view.top) and not rules.wild_on_wild
    to_match = NAME_SUIT + view.suit if rules.is_wild(view.top) else view.top
    reasons = {
        "you must play the card that you drew": rules.drawn_card == "must_play" and view.drawn in view.playable,
        "only the card that you drew may be played now": fits,
        "you may not go out on a wild or action card": is_special and not (view.hand[1:] or rules.finish_on_special),
        "a set is of one rank, and pass ends it": view.decision == "set",
        "a wild card may not go on another": is_wild_on_wild,
        "that is no answer to the penalty": view.penalty,
        f"it does not match {move_name(to_match, rules.deck)}": is_card,
        "you can still play or draw": action == PASS,
        "you have a card to play": view.playable and not rules.voluntary_draw,
        "there is nothing left to draw": view.drawn is None,
        "you can draw no more in this turn": True,
    }
    return next(reason for reason, applies in reasons.items() if applies)
