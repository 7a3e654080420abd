"""The table in words."""

from collections.abc import Iterable

from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name
from crazy_eights.envs.cards import JOKER, card_name, suit_name
from crazy_eights.envs.engine import legal
from crazy_eights.envs.game import Game
from crazy_eights.envs.variation import variation_of

_TASKS = {"turn": "to play", "suit": "to name a suit", "call": "to call or not", "catch": "to catch or not"}


def as_text(game: Game, viewer: int | None = None) -> str:
    deck = game.rules.deck
    lines = [f"{headline(game)}. Top card {card_name(game.top, deck)}; {'; '.join(situation(game))}."]
    for seat, score in enumerate(game.scores):
        marker = ">" if seat == game.player and not game.done else " "
        cards = card_names(game.hand(seat), deck) if viewer in (None, seat) else card_count(len(game.hand(seat)))
        lines.append(f"{marker} player_{seat} {score:4}  {cards}".rstrip())
    if not game.done and viewer in (None, game.player):
        lines.append(f"Legal: {', '.join(move_name(action, deck) for action in game.legal_actions())}")
    return "\n".join(lines)


def card_names(cards: Iterable[int], deck: str) -> str:
    return (", " if deck.startswith("spanish") else " ").join(card_name(card, deck) for card in cards)


def card_count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


def headline(game: Game) -> str:
    if not game.done:
        return f"player_{game.player} {_TASKS[game.decision]}"
    first, *others = game.winners
    return f"players {', '.join(map(str, game.winners))} share the win" if others else f"player_{first} wins"


def situation(game: Game) -> list[str]:
    """Short phrases for what the cards on the table do not show."""
    phrases = {
        f"{suit_name(game.suit, game.rules.deck)} in play": not suit_is_open(game),
        f"{game.penalty} to draw": game.penalty,
        f"stock {len(game.stock)}": True,
        "play reversed": game.direction < 0,
        f"hand {game.hand_number + 1}, playing to {game.rules.target}": game.rules.target,
    }
    return [phrase for phrase, applies in phrases.items() if applies]


def suit_is_open(game: Game) -> bool:
    return legal.suit_is_open(game.to_table()[0], variation_of(game.rules)[0])


def move_name(action: int, deck: str) -> str:
    if action <= JOKER:
        return card_name(action, deck)
    return suit_name(action - NAME_SUIT, deck) if action < DRAW else action_name(action)
