"""The table in words, and a recorded game told move by move with every card open."""

from collections import Counter
from collections.abc import Iterable, Iterator

from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name
from crazy_eights.envs.cards import JOKER, card_name, suit_name
from crazy_eights.envs.engine import legal
from crazy_eights.envs.game import Game, HandResult
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules.variation import variation_of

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


_ENDINGS = {"went_out": "is played out", "blocked": "is blocked", "cut_short": "is cut short"}
_BETWEEN_HANDS = "The record stops here, before the next deal."
_VERBS = {"pass": "passes", "call": "calls", "catch": "catches"}


def transcript(record: Record) -> Iterator[str]:
    """A passage for the deal, and then one for each move."""
    positions = record.positions()
    before, result = next(positions).clone(), None
    yield f"{record.rules.name}, seed {record.seed}\n\n{_deal(before)}"
    for number, game in enumerate(positions, 1):
        result = game.last_hand if game.last_hand is not before.last_hand else None
        lines = [f"{number:4}  {_move(before, game, result)}"]
        if result:
            sequel = _outcome(game) if game.done else _deal(game) if number < len(record.moves) else _BETWEEN_HANDS
            lines += ["", _result(game, result), "", sequel]
        yield "\n".join(lines)
        game.actions.clear()  # or each clone would copy the whole game so far
        before = game.clone()
    if not result:
        yield f"\nThe record stops here, with seat {before.player} to act."


def _cards(game: Game, cards: Iterable[int]) -> str:
    return card_names(cards, game.rules.deck) or "nothing"


def _deal(game: Game) -> str:
    heading = f"Hand {game.hand_number + 1}: seat {game.dealer} deals and turns up {_cards(game, [game.top])}."
    hands = [f"      seat {seat} holds {_cards(game, game.hand(seat))}" for seat in range(game.rules.players)]
    return "\n".join([heading, *hands])


def _move(before: Game, game: Game, result: HandResult | None) -> str:
    seat, action = before.player, game.actions[-1]
    hands = result.hands if result else [game.hand(each) for each in range(game.rules.players)]
    gains = [Counter(hand) - Counter(before.hand(each)) for each, hand in enumerate(hands)]
    if action <= JOKER:
        words = f"plays {_cards(game, [action])}, leaving {_cards(game, hands[seat])}"
    elif action < DRAW:
        words = f"names {suit_name(action - NAME_SUIT, game.rules.deck)}"
    elif action == DRAW:
        words = f"{'takes the penalty:' if before.penalty else 'draws'} {_cards(game, gains[seat].elements())}"
    else:
        words = _VERBS[action_name(action)]
        for silent, gain in enumerate(gains):
            if gain:
                words += f", so seat {silent} draws {_cards(game, gain.elements())}"
    reshuffled = sum(gain.total() for gain in gains) > len(before.stock)
    return f"seat {seat} {words}{' (after a reshuffle)' if reshuffled else ''}"


def _result(game: Game, result: HandResult) -> str:
    rows = [
        f"      seat {seat} scores {result.points[seat]}, total {game.scores[seat]}, holding {_cards(game, hand)}"
        for seat, hand in enumerate(result.hands)
    ]
    return "\n".join([f"Hand {result.number + 1} {_ENDINGS[result.ending]}.", *rows])


def _outcome(game: Game) -> str:
    seats = " and ".join(map(str, game.winners))
    return f"Seat {seats} wins." if len(game.winners) == 1 else f"Seats {seats} share the win."
