"""The table in words, and a recorded game told move by move with every card open."""

from collections import Counter
from collections.abc import Iterable, Iterator

from crazy_eights.envs.actions import DRAW, NAME_SUIT, action_name, move_name
from crazy_eights.envs.cards import JOKER, card_name, suit_name
from crazy_eights.envs.engine import legal
from crazy_eights.envs.game import Game, HandResult
from crazy_eights.envs.record import Record
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of

_TASKS = {
    "turn": "to play",
    "suit": "to name a suit",
    "call": "to call or not",
    "catch": "to catch or not",
    "set": "to add to its set or not",
}


def as_text(game: Game, viewer: int | None = None) -> str:
    deck = game.rules.deck
    lines = [f"{headline(game)}. Top card {card_name(game.top, deck)}; {'; '.join(situation(game))}."]
    for seat, score in enumerate(game.scores):
        marker = ">" if seat == game.player and not game.done else " "
        cards = card_names(game.hand(seat), deck) if viewer in (None, seat) else card_count(len(game.hand(seat)))
        lines.append(f"{marker} player_{seat}{_team_label(game, seat)} {score:4}  {cards}".rstrip())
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
    rules, winners = game.rules, game.winners
    if is_shared(rules, winners):
        return "the teams share the win" if rules.teams else f"players {', '.join(map(str, winners))} share the win"
    return f"{team_name(winners[0]) if rules.teams else f'player_{winners[0]}'} wins"


def team_name(seat: int) -> str:
    return f"team {'AB'[seat % 2]}"


def _team_label(game: Game, seat: int) -> str:
    return f" ({team_name(seat)})" if game.rules.teams else ""


def is_shared(rules: Rules, winners: Iterable[int]) -> bool:
    """Partners who win together share with nobody."""
    return len({seat % rules.sides for seat in winners}) > 1


def starters_effect(rules: Rules, starter: int) -> str:
    """A clause to follow the starter's name, or nothing if it does nothing."""
    effect = rules.effect(starter)
    does = [f"draw {effect.draw}"] if effect.draw else [n for n in ("reverse", "skip", "again") if getattr(effect, n)]
    return f", which takes effect ({', '.join(does)})" if does and rules.starter == "acts" else ""


def situation(game: Game) -> list[str]:
    """Short phrases for what the cards on the table do not show."""
    in_set = game.to_table()["set_size"].item() + 1
    phrases = {
        f"{suit_name(game.suit, game.rules.deck)} in play": not suit_is_open(game),
        f"set of {in_set}": in_set > 1 and not game.done,
        f"{game.penalty} to draw": game.penalty,
        f"stock {len(game.stock)}": True,
        "play reversed": game.direction < 0,
        f"hand {game.hand_number + 1}, playing to {game.rules.target}": game.rules.target,
    }
    return [phrase for phrase, applies in phrases.items() if applies]


def suit_is_open(game: Game) -> bool:
    return legal.suit_is_open(game.to_table()[0], variation_of(game.rules)[0])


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


def _seat(game: Game, seat: int) -> str:
    return f"seat {seat}{_team_label(game, seat)}"


def _deal(game: Game) -> str:
    starter = _cards(game, [game.top]) + starters_effect(game.rules, game.top)
    heading = f"Hand {game.hand_number + 1}: seat {game.dealer} deals and turns up {starter}."
    hands = [f"      {_seat(game, seat)} holds {_cards(game, game.hand(seat))}" for seat in range(game.rules.players)]
    return "\n".join([heading, *hands])


def _move(before: Game, game: Game, result: HandResult | None) -> str:
    seat, action, in_set = before.player, game.actions[-1], before.decision == "set"
    hands = result.hands if result else [game.hand(each) for each in range(game.rules.players)]
    gains = [Counter(hand) - Counter(before.hand(each)) for each, hand in enumerate(hands)]
    if action <= JOKER:
        words = f"{'adds' if in_set else 'plays'} {_cards(game, [action])}, leaving {_cards(game, hands[seat])}"
    elif action < DRAW:
        words = f"names {suit_name(action - NAME_SUIT, game.rules.deck)}"
    elif action == DRAW:
        words = f"{'takes the penalty:' if before.penalty else 'draws'} {_cards(game, gains[seat].elements())}"
    else:
        words = "adds no more" if in_set else _VERBS[action_name(action)]
        for silent, gain in enumerate(gains):
            if gain:
                words += f", so seat {silent} draws {_cards(game, gain.elements())}"
    reshuffled = sum(gain.total() for gain in gains) > len(before.stock)
    return f"seat {seat} {words}{' (after a reshuffle)' if reshuffled else ''}"


def _result(game: Game, result: HandResult) -> str:
    rows = [
        f"      {_seat(game, seat)} scores {points}, total {game.scores[seat]}, holding {_cards(game, hand)}"
        for seat, (hand, points) in enumerate(zip(result.hands, result.points, strict=True))
    ]
    return "\n".join([f"Hand {result.number + 1} {_ENDINGS[result.ending]}.", *rows])


def _outcome(game: Game) -> str:
    seats = " and ".join(map(str, game.winners))
    if is_shared(game.rules, game.winners):
        return f"Seats {seats} share the win."
    return f"Seats {seats} win." if game.rules.teams else f"Seat {seats} wins."
