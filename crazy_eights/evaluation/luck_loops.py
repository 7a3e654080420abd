"""Measures the luck of finished games, by playouts that see every hand.

Let V be a seat's chance if a model played on from a position, with the stock's order unknown. A hand's result is V
before the deal, plus what the deal and each draw did to V, plus what each choice did. The cards' part averages zero
whoever plays, and is the luck. It is found as the rest, by playouts before the deal and at each choice, where the move
that was made and the model's own meet the same stocks.

A bot is its own model, so its choices need no playouts, and its random ones count as luck. The model of any other agent
mixes three styles, so that V follows the cards and not the habits of one of them.
"""

from typing import Any

import numpy as np

from crazy_eights.agents.arena.seating import automatic_action
from crazy_eights.agents.bots.baselines import greedy
from crazy_eights.agents.bots.choice import EXTERNAL, choose
from crazy_eights.agents.search.equity import chance_of_winning
from crazy_eights.agents.search.rollouts import rollout_move
from crazy_eights.envs.engine.batch import NO_ACTION
from crazy_eights.envs.engine.deal import LUCK_STREAM, deal, next_hand, prepare_game, returned_wilds_depth, shuffle_deck
from crazy_eights.envs.engine.native.bits import count, has, lowest
from crazy_eights.envs.engine.native.jit import compiled, inlined
from crazy_eights.envs.engine.play import move
from crazy_eights.envs.engine.rng import any_of, below, seed_stream, shuffle
from crazy_eights.envs.engine.state import ALL_CARDS, GAME_OVER, HAND_OVER, Table, Variation

GAME, SAMPLE, PLAYOUT = range(3)  # the tables that the work needs
LIKE_EXPERT, LIKE_GREEDY = 55, 25  # moves in a hundred; the others are any plain card


@compiled
def prepare_games(tables: np.ndarray, variations: np.ndarray, seeds: np.ndarray) -> None:
    for row in range(len(seeds)):
        prepare_game(tables[row], variations[0], seeds[row])


@compiled
def measure_luck(
    undealt: np.ndarray, variations: np.ndarray, answers: np.ndarray, turn: int, work: tuple[Any, ...], luck: np.ndarray
) -> int:
    """Replay each game, and add up each seat's luck. Returns how many `answers` that took.

    Those are the real choices that no bot made, game by game.
    """
    tables, bots, stream, playouts = work
    table, rules, answered = tables[GAME], variations[0], 0
    for row in range(len(undealt)):
        tables[GAME] = undealt[row]
        seed_stream(stream, table.seed, LUCK_STREAM - turn)
        while True:
            for _ in range(playouts):
                tables[SAMPLE] = table
                shuffle(stream, tables[SAMPLE].stock, table.stock_size)
                deal(tables[SAMPLE], rules)
                _reseed(tables[SAMPLE], stream)
                _play_out(tables, rules, bots, NO_ACTION, -1 / playouts, luck[row])
            returned = _deal_and_find_returned(table, rules)
            while table.phase < HAND_OVER:
                bot = bots[table.player]
                action = automatic_action(table, rules, bot, True, False)
                if action == NO_ACTION:
                    action, answered = answers[answered], answered + 1
                for _ in range(playouts if bot.kind <= EXTERNAL and count(table.legal) > 1 else 0):
                    _determinize(tables, stream, returned)
                    usual = _model_move(tables[SAMPLE], rules, bot)
                    if usual != action:
                        _play_out(tables, rules, bots, action, -1 / playouts, luck[row])
                        _play_out(tables, rules, bots, usual, 1 / playouts, luck[row])
                move(table, rules, action)
            _add_chances(table, rules, 1.0, luck[row])
            if table.phase == GAME_OVER:
                break
            next_hand(table, rules)
            shuffle_deck(table, rules)  # the same order again, as it was before that deal
    return answered


@inlined
def _deal_and_find_returned(table: Table, rules: Variation) -> tuple[int, int]:
    """The places in the stock of the cards that went back because they cannot start. They are no matter of chance."""
    top, wilds = table.stock_size - 1 - rules.players * rules.hand_size, 0
    while has(rules.cannot_start, table.stock[top - wilds]):
        wilds += 1
    deal(table, rules)
    stop = table.stock_size - returned_wilds_depth(table.stock_size - wilds)
    return stop - wilds, stop


@inlined
def _determinize(tables: np.ndarray, stream: np.ndarray, returned: tuple[int, int]) -> None:
    """The game's position with another order of the stock, and other shuffles to come."""
    tables[SAMPLE] = tables[GAME]
    sample, first = tables[SAMPLE], returned[0]
    fixed = 0 if sample.reshuffles else max(min(returned[1], sample.stock_size) - first, 0)
    for last in range(sample.stock_size - fixed - 1, 0, -1):
        other = below(stream, last + 1)
        here, there = last + fixed * (last >= first), other + fixed * (other >= first)
        sample.stock[here], sample.stock[there] = sample.stock[there], sample.stock[here]
    _reseed(sample, stream)


@inlined
def _reseed(table: Table, stream: np.ndarray) -> None:
    seed_stream(table.card_stream, below(stream, 1 << 31), below(stream, 1 << 31))
    seed_stream(table.bot_stream, below(stream, 1 << 31), below(stream, 1 << 31))


@compiled
def _play_out(
    tables: np.ndarray, rules: Variation, bots: np.ndarray, action: int, weight: float, luck: np.ndarray
) -> None:
    tables[PLAYOUT] = tables[SAMPLE]
    table = tables[PLAYOUT]
    while table.phase < HAND_OVER:
        if action == NO_ACTION:
            action = lowest(table.legal) if count(table.legal) == 1 else _model_move(table, rules, bots[table.player])
        move(table, rules, action)
        action = NO_ACTION
    _add_chances(table, rules, weight, luck)


@compiled
def _model_move(table: Table, rules: Variation, bot: Any) -> int:
    if bot.kind > EXTERNAL:
        return choose(table, rules, bot)
    style, plain_cards = below(table.bot_stream, 100), table.legal & ALL_CARDS & ~rules.wild
    if style < LIKE_EXPERT:
        return rollout_move(table, rules)
    if style < LIKE_EXPERT + LIKE_GREEDY or plain_cards == 0:
        return greedy(table, rules)
    return any_of(table.bot_stream, plain_cards)


@inlined
def _add_chances(table: Table, rules: Variation, weight: float, luck: np.ndarray) -> None:
    for seat in range(rules.players):
        luck[seat] += weight * chance_of_winning(table, rules, seat)
