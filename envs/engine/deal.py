"""Starting a game and dealing its hands."""

from crazy_eights.envs.engine.history import note_card_taken
from crazy_eights.envs.engine.legal import legal_actions
from crazy_eights.envs.engine.native.bits import has
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.native.memory import clear, copy
from crazy_eights.envs.engine.rng import below, seed_stream, shuffle
from crazy_eights.envs.engine.state import STARTER_ACTS, SUIT_OF, Table, Variation
from crazy_eights.envs.engine.stock import give, turn_up
from crazy_eights.envs.engine.turns import end_turn, seat_after, take_effect

# A seed's streams. Each hand has its own, by number, so no deal depends on how earlier hands went.
DEALER_STREAM, BOT_STREAM, LUCK_STREAM = -1, -2, -3  # luck's go on downwards, one for each rotation of the seats


@compiled
def start_game(table: Table, rules: Variation, seed: int) -> None:
    prepare_game(table, rules, seed)
    deal(table, rules)


@compiled
def prepare_game(table: Table, rules: Variation, seed: int) -> None:
    """Pick the first dealer and shuffle."""
    table.seed = seed
    table.hand_number = table.winners = 0
    table.cut_short = False
    clear(table.scores)
    seed_stream(table.bot_stream, seed, BOT_STREAM)
    seed_stream(table.card_stream, seed, DEALER_STREAM)
    table.dealer = below(table.card_stream, rules.players)
    shuffle_deck(table, rules)


@compiled
def next_hand(table: Table, rules: Variation) -> None:
    table.hand_number += 1
    table.dealer = seat_after(rules, table.dealer, 1)
    shuffle_deck(table, rules)
    deal(table, rules)


@inlined
def shuffle_deck(table: Table, rules: Variation) -> None:
    copy(rules.deck, table.stock)
    table.stock_size = rules.deck_size
    seed_stream(table.card_stream, table.seed, table.hand_number)
    shuffle(table.card_stream, table.stock, rules.deck_size)


@compiled
def deal(table: Table, rules: Variation) -> None:
    """Deal a hand from a full stock."""
    clear(table.hands)
    clear(table.held)
    clear(table.sizes)
    clear(table.history)
    clear(table.pile)
    clear(table.recycled)
    seat = table.dealer
    for _ in range(rules.players * rules.hand_size):
        seat = seat_after(rules, seat, 1)
        give(table, seat, turn_up(table))
        note_card_taken(table, seat)

    table.starter = table.top = _turn_up_starter(table, rules)
    table.suit = SUIT_OF[table.top]
    table.pile[table.top] = table.pile_size = 1
    table.turn = table.dealer
    table.direction = 1
    table.penalty = table.set_size = table.passes = table.moves = table.reshuffles = table.face_down = 0
    if rules.starter == STARTER_ACTS:
        take_effect(table, rules)
    else:
        end_turn(table, rules)
    table.legal = legal_actions(table, rules)


@inlined
def returned_wilds_depth(others: int) -> int:
    """How many of the stock's other cards lie above the wild ones that go back."""
    return others // 2


@inlined
def _turn_up_starter(table: Table, rules: Variation) -> int:
    """The first card that can start. Those above it, which are usually wild, go back at the middle in their order."""
    stock, top = table.stock, table.stock_size - 1
    wilds = 0
    while has(rules.cannot_start, stock[top - wilds]):
        wilds += 1
    table.wilds_returned, remaining = wilds > 0, top - wilds
    # The starter and the upper half of the rest rise through the wild cards, one card at a time.
    for risen in range(1 + returned_wilds_depth(remaining) if wilds else 0):
        for place in range(remaining - risen, top - risen):
            stock[place], stock[place + 1] = stock[place + 1], stock[place]
    return turn_up(table)
