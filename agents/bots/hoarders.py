"""Players that draw by choice to outlast a policy. Otherwise they play as `counter` does."""

from crazy_eights.agents.bots.counter import counter
from crazy_eights.agents.bots.merits import unseen_among
from crazy_eights.envs.actions import DRAW
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.state import Table, Variation

NEARLY_OUT = 3  # cards


@compiled
def hoarder(table: Table, rules: Variation, most_cards: int) -> int:
    """Draws through the first stock, until it has seen every wild card or holds so many cards."""
    has_room = table.sizes[table.player] < most_cards and table.stock_size > 0 and not table.reshuffles
    return _draw_if(has_room and unseen_among(table, rules, rules.wild) > 0, table, rules)


@compiled
def staller(table: Table, rules: Variation, actions: int) -> int:
    """Draws rather than come close to going out, until the hand has had so many actions."""
    return _draw_if(table.moves < actions and table.sizes[table.player] <= NEARLY_OUT, table, rules)


@inlined
def _draw_if(is_wanted: bool, table: Table, rules: Variation) -> int:
    return DRAW if is_wanted and has(table.legal, DRAW) and not table.penalty else counter(table, rules, 0)
