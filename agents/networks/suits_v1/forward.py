"""The network, once, for numpy and for torch.

One set of weights reads each suit, and one scores each playable card. The suits and the table as a whole tell
each other what they see, so that a card is judged against the rest of the hand.
"""

from collections.abc import Callable
from types import ModuleType

import numpy as np

from crazy_eights.agents.networks.base import ILLEGAL, Weights
from crazy_eights.agents.networks.suits_v1.features import RANK_HOLDERS, Features
from crazy_eights.agents.networks.suits_v1.reading import Array, real, take
from crazy_eights.envs.actions import NAME_SUIT

SUIT_SUMMARY = 8  # numbers that a suit tells the cards of other suits about itself

Linear = Callable[[str, Array], Array]  # applies the layer of that name


def forward(
    xp: ModuleType, linear: Linear, relu: Callable[[Array], Array], depth: int, features: Features
) -> tuple[Array, Array]:
    """Scores (batch, 61), `ILLEGAL` outside the masks, and values (batch,)."""

    def with_suits(table: Array, suits: Array) -> Array:
        return xp.concatenate([table, suits.sum(1) / 4], 1)

    table = relu(linear("table_in", features.table))
    suits = relu(linear("suit_in", features.suits) + linear("tell_in", table)[:, None])
    for number in range(depth):
        table = table + relu(linear(f"gather_{number}", with_suits(table, suits)))
        suits = suits + relu(linear(f"suit_{number}", suits) + linear(f"tell_{number}", table)[:, None])
    table = relu(linear("table_hidden", with_suits(table, suits)))
    said = linear("suit_out", suits)
    naming, summaries = said[..., 0], said[..., 1:]

    # A card is scored with its own suit, or the table if it is wild, and the suits that its rank leads to.
    rows, cards = xp.where(features.masks[:, :NAME_SUIT])
    homes = xp.concatenate([suits, table[:, None]], 1).reshape(-1, table.shape[1])
    bridges = (real(features.same_rank) @ take(real(summaries), rows)).reshape(-1, RANK_HOLDERS * SUIT_SUMMARY)
    inputs = xp.concatenate([take(homes, rows * 5 + features.homes), features.cards, bridges], 1)
    playing = xp.zeros_like(features.masks[:, :NAME_SUIT], dtype=xp.float32)
    playing[rows, cards] = real(linear("card_out", relu(linear("card_hidden", inputs))))[:, 0]

    scores = xp.concatenate([playing, real(naming), real(linear("table_out", table))], 1)
    return xp.where(features.masks, scores, ILLEGAL), real(linear("value_out", table))[:, 0]


def numpy_linear(weights: Weights, name: str, inputs: np.ndarray) -> np.ndarray:
    weight, bias = weights[f"{name}.weight"], weights[f"{name}.bias"]
    return (inputs.reshape(-1, weight.shape[1]) @ weight.T + bias).reshape(*inputs.shape[:-1], len(bias))


def numpy_relu(inputs: np.ndarray) -> np.ndarray:
    return np.maximum(inputs, 0)
