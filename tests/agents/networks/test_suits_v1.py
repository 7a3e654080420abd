"""What the features mean, in positions that can be read by eye. `tests/release` holds all their values."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.networks.suits_v1.features import features_of
from tests.support.table import deal

WILD, POINTS, DRAW, SKIPS, REVERSES, ANSWERS = range(6)


def test_a_playable_card_shows_what_it_does():
    game = deal("action_cards", ["2S QS JS AS 8H 5S", "3H 4H 5H 6H 7H 9H", "3D 4D 5D 6D 7D 9D"], "9S")
    observation, mask = game.observe()
    cards = features_of(np, observation[None], mask[None] > 0).cards[:, : ANSWERS + 1]
    assert dict(zip(map(ce.card_code, game.view().playable), cards.tolist(), strict=True)) == {
        "8H": [1, 2, 0, 0, 0, 0],
        "AS": pytest.approx([0, 0.1, 0, 0, 1, 0]),
        "2S": pytest.approx([0, 0.2, 1, 0, 0, 1]),
        "5S": [0, 0.5, 0, 0, 0, 0],
        "JS": [0, 1, 0, 1, 0, 0],
        "QS": [0, 1, 2.5, 0, 0, 0],
    }
