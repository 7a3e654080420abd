import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.layout.v0 import forget_discards, forget_moves


@pytest.mark.parametrize("rules", ["online", "jokers_wild+reshuffle", "big_table"])
def test_what_is_left_is_what_a_position_shows(rules):
    random, compared = ce.load_agent("random", seed=0), 0
    for seed in range(3):
        game = ce.Game(rules, seed)
        while not game.done:
            view = game.view()
            if len(view.legal_actions()) > 1 and view.drawn is None and view.decision == "turn":
                facts = {"suit": view.suit, "stock_size": view.stock_size, "penalty": view.penalty}
                given = rules, view.hand, view.top, np.roll(view.hand_sizes, -view.seat).tolist()
                gone = list(view.discards)
                gone.remove(view.top)

                forget_moves(observations := view.observe()[0][None].copy())
                ce.unpack(observations)["passes"][:] = 0
                assert np.array_equal(observations[0], ce.position(*given, **facts, gone=gone).observe()[0])
                forget_discards(observations)
                assert np.array_equal(observations[0], ce.position(*given, **facts).observe()[0])
                compared += 1
            game.apply(random.act(view))
    assert compared > 20
