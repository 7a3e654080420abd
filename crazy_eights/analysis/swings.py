"""The largest changes in a seat's chance that none of its own moves made."""

from collections.abc import Sequence

from crazy_eights.analysis.reasons import Cast
from crazy_eights.analysis.results import Decision, HandScore, Swing
from crazy_eights.analysis.seen_game import SeenGame
from crazy_eights.envs.cards import card_name
from crazy_eights.envs.render.text import card_count
from crazy_eights.envs.views.view import View

MOST_SWINGS, SMALLEST_SWING = 3, 0.08


def largest_swings(
    decisions: Sequence[Decision], views: Sequence[View], start: float, game: SeenGame, cast: Cast
) -> list[Swing]:
    """Each is from the chance after a decision to the best that the next one offers, or to the result."""
    swings, hands = list[Swing](), {hand.number: hand for hand in game.hands}
    number, chance, before = 0, start, None
    for decision, view in zip(decisions, views, strict=True):
        change = decision.win_chance + decision.loss - chance
        if before is None:
            cause = "The deal"
        elif before.hand_number != view.hand_number:
            cause = _of_a_hand(hands.get(before.hand_number), cast)
        else:
            cause = _within_a_hand(before, view, change > 0, cast)
        swings.append(Swing(number, change, cause))
        number, chance, before = decision.number, decision.win_chance, view
    if game.result is not None and game.hands:
        swings.append(Swing(number, game.result - chance, _of_a_hand(game.hands[-1], cast)))
    large = [swing for swing in swings if abs(swing.change) >= SMALLEST_SWING]
    return sorted(large, key=lambda swing: -abs(swing.change))[:MOST_SWINGS]


def _of_a_hand(hand: HandScore | None, cast: Cast) -> str:
    if not (hand and hand.winners):
        return "The hand ended"
    which = f"hand {hand.number + 1}" if cast.rules.target else "the hand"
    return f"{cast.side(hand.winners[0], starts=True)} won {which}"


def _within_a_hand(before: View, after: View, is_good: bool, cast: Cast) -> str:
    """The plainest change that points the same way as the chance."""
    rules, you = after.rules, cast.name(after.seat, starts=True)
    if is_good and sum(map(rules.is_wild, after.hand)) > sum(map(rules.is_wild, before.hand)):
        return f"{you} drew a wild card"

    def gain(seat: int) -> int:
        """Beyond the one card that a turn usually sheds."""
        grown = after.hand_sizes[seat] - before.hand_sizes[seat] + 1
        return grown if ((seat - after.seat) % rules.sides > 0) == is_good else -grown

    if gain(seat := max(range(rules.players), key=gain)) > 0:
        sizes = f"from {card_count(before.hand_sizes[seat])} to {after.hand_sizes[seat]}"
        is_level = after.hand_sizes[seat] == before.hand_sizes[seat]
        return f"{cast.name(seat, starts=True)} {'got rid of no card' if is_level else f'went {sizes}'}"
    return f"The play came back on {card_name(after.top, rules.deck)}"
