"""The control variates of playouts."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.arena import Arena
from crazy_eights.agents.arena.draw_luck import luck_of
from crazy_eights.envs.engine.batch import NO_ACTION


def luck_of_draws(rules, watched, games):
    arena, rows = Arena(rules, games, [None, ce.load_agent("greedy")], skip_forced=False), np.arange(games)
    arena.start(rows, np.zeros(1, int), rows)
    stocks = arena.tables["stock"][:, : arena.tables["stock_size"][0]]
    np.random.default_rng(0).permuted(stocks, axis=1, out=stocks)  # or the cards that went back would be no chance
    arena.go_on(rows, np.ones(7, int), np.full(games, NO_ACTION), counts_luck=True)
    return luck_of(watched, arena.rules[0].sides, arena.seatings["luck"])


@pytest.mark.parametrize(
    "rules",
    [
        ce.Rules.load("pesten+sets+partners"),
        ce.Rules.load("action_cards", drawn_card="ends_turn", starter="plain"),
        ce.Rules.load("online", drawn_card="must_play", players=3),
    ],
    ids=str,
)
def test_each_kind_of_luck_averages_zero(rules):
    luck = luck_of_draws(rules, 0, 20_000)
    assert (abs(luck.mean(0)) < 3 * luck.std(0) / len(luck) ** 0.5).all()


def test_a_partners_luck_is_ones_own():
    own, opponents, partners = (luck_of_draws("online+partners", seat, 50) for seat in range(3))
    assert own.any() and np.array_equal(own, partners) and np.array_equal(own, -opponents)
