"""What may be done: playable cards and legal actions."""

from crazy_eights.envs.actions import CALL, CATCH, DRAW, PASS
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.engine.state import (
    CALLING,
    CATCHING,
    MUST_PLAY,
    OF_RANK,
    OF_SUIT,
    RANK_OF,
    SET,
    STACK_ANY,
    SUIT,
    TURN,
    Table,
    Variation,
)


@inlined
def matching(rules: Variation, top: int, suit: int) -> int:
    """The cards that go on `top` with `suit` in play."""
    if not has(rules.wild, top):
        return rules.wild | OF_SUIT[suit] | OF_RANK[RANK_OF[top]]
    if rules.wild_on_wild:
        return OF_SUIT[suit] | rules.wild
    return OF_SUIT[suit] & ~rules.wild


@inlined
def answering(rules: Variation, top: int) -> int:
    """The cards that answer a penalty with `top` on the pile."""
    answers = rules.stacks | rules.cancels
    if rules.stacking != STACK_ANY:
        return answers & OF_RANK[RANK_OF[top]] & ~rules.wild
    return answers & ~rules.wild if has(rules.wild, top) and not rules.wild_on_wild else answers


@inlined
def playable(table: Table, rules: Variation) -> int:
    """The cards that the player could play if it held them. Anyone at the table can work this out."""
    if table.phase == SET:
        cards = OF_RANK[RANK_OF[table.top]]
    elif table.penalty:
        cards = answering(rules, table.top)
    else:
        cards = matching(rules, table.top, table.suit)
    if not rules.finish_on_special and table.sizes[table.player] == 1:
        cards &= ~rules.special
    return cards


@inlined
def cards_to_draw(table: Table, rules: Variation) -> int:
    """Those in the stock, and any that a reshuffle would add."""
    return table.stock_size + (table.pile_size + table.face_down - 1 if rules.reshuffle else 0)


@inlined
def can_draw(table: Table, rules: Variation) -> bool:
    return table.stock_size > 0 or cards_to_draw(table, rules) > 0  # the first is quicker, and nearly always enough


@inlined
def legal_actions(table: Table, rules: Variation) -> int:
    if table.phase == TURN:
        return _turn_actions(table, rules)
    if table.phase == SUIT:
        return rules.namings
    if table.phase == SET:
        return table.held[table.player] & playable(table, rules) | 1 << PASS
    if table.phase == CALLING:
        return 1 << CALL | 1 << PASS
    if table.phase == CATCHING:
        return 1 << CATCH | 1 << PASS
    return 0


@inlined
def _turn_actions(table: Table, rules: Variation) -> int:
    cards = table.held[table.player] & playable(table, rules)
    if table.penalty:
        return cards | 1 << DRAW
    if rules.drawn_card == MUST_PLAY and table.draws and has(cards, table.drawn):
        return 1 << table.drawn
    if table.draws >= rules.max_draws:
        return cards & 1 << table.drawn | 1 << PASS
    stuck = cards == 0
    if can_draw(table, rules):
        return cards | (rules.voluntary_draw | stuck) << DRAW
    return cards | stuck << PASS


@inlined
def suit_is_open(table: Table, rules: Variation) -> bool:
    """Whether a wild card on top still waits for its suit."""
    return table.phase != TURN and has(rules.wild, table.top)
