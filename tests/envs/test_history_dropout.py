import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.layout import layout_of
from crazy_eights.envs.layout.dropout import observe_copies, without_discards, without_moves
from crazy_eights.envs.rules.variation import variation_of


@pytest.mark.parametrize(
    ("rules", "name"),
    [*((rules, name) for rules in ("online", "jokers_wild+reshuffle", "big_table") for name in "01"), ("partners", 1)],
)
def test_what_is_left_is_what_a_position_shows(rules, name):
    random, layout, compared = ce.load_agent("random", seed=0), layout_of(name), 0
    for seed in range(3):
        game = ce.Game(rules, seed)
        while not game.done:
            view, table = game.view(), game.to_table()
            if len(view.legal_actions()) > 1 and view.drawn is None and view.decision == "turn" and not table["passes"]:
                facts = {"suit": view.suit, "stock_size": view.stock_size, "penalty": view.penalty}
                given = rules, view.hand, view.top, np.roll(view.hand_sizes, -view.seat).tolist()
                gone = list(view.discards)
                gone.remove(view.top)

                tables = np.concatenate([table := without_moves(table), without_discards(table)])
                rows = observe_copies(tables, variation_of(game.rules), tables["player"].copy(), layout)
                positions = ce.position(*given, **facts, gone=gone), ce.position(*given, **facts)
                assert np.array_equal(rows, [layout.rows_of(each.observe(layout)[0]) for each in positions])
                compared += 1
            game.apply(random.act(view))
    assert compared > 20
