"""A recorded game told move by move, with every card open."""

from collections import Counter
from collections.abc import Iterable, Iterator

from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name
from crazy_eights.envs.cards import JOKER, suit_name
from crazy_eights.envs.game import Game, HandResult
from crazy_eights.envs.record import Record
from crazy_eights.envs.render.text import card_names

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
