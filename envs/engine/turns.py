"""Who plays next, and under which penalty: the effects of the cards that have been played."""

from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.state import NO_CARD, TURN, Table, Variation


@inlined
def seat_after(rules: Variation, seat: int, direction: int) -> int:
    seat += direction
    return 0 if seat == rules.players else rules.players - 1 if seat < 0 else seat


@inlined
def are_partners(rules: Variation, seat: int, other: int) -> bool:
    """Whether they win together. A seat is its own partner."""
    return (seat - other) % 2 == 0 if rules.teams else seat == other


@inlined
def effect_of_turn(table: Table, rules: Variation) -> tuple[int, int, int]:
    """The direction, the seats skipped and the penalty, once the top card and the rest of its set have taken effect."""
    direction, skips, penalty = table.direction, 0, table.penalty
    for place in range(table.set_size + 1):
        card = table.set_cards[place] if place < table.set_size else table.top
        direction = -direction if has(rules.reverses, card) else direction
        skips += rules.seats_skipped[card]
        penalty = 0 if has(rules.cancels, card) else penalty + rules.draw[card]
    return direction, min(skips, rules.players - 1), penalty


@inlined
def take_effect(table: Table, rules: Variation) -> None:
    table.direction, skips, table.penalty = effect_of_turn(table, rules)
    table.set_size = 0
    for _ in range(skips):
        table.turn = seat_after(rules, table.turn, table.direction)
    end_turn(table, rules)


@inlined
def end_turn(table: Table, rules: Variation) -> None:
    table.player = table.turn = seat_after(rules, table.turn, table.direction)
    table.phase = TURN
    table.draws = 0
    table.drawn = NO_CARD
