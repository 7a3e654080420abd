"""The network, once, for numpy and for torch.

One set of weights reads each suit, and one scores each playable card. The suits and the table as a whole tell
each other what they see, so that a card is judged against the rest of the hand.
"""

from collections.abc import Callable
from types import ModuleType

from crazy_eights.agents.architecture import SUIT_SUMMARY
from crazy_eights.agents.features import RANK_HOLDERS, card_features, suit_features, table_features
from crazy_eights.agents.reading import Array, Reading
from crazy_eights.envs.actions import NAME_SUIT

ILLEGAL = -1e9

Linear = Callable[[str, Array], Array]  # applies the layer of that name


def forward(
    xp: ModuleType, linear: Linear, relu: Callable[[Array], Array], depth: int, observations: Array, masks: Array
) -> tuple[Array, Array]:
    """Scores (batch, 61), `ILLEGAL` outside the boolean masks, and values (batch,)."""
    seen = Reading(xp, observations)
    table = relu(linear("table_in", table_features(seen)))
    suits = relu(linear("suit_in", suit_features(seen)) + linear("tell_in", table))
    for number in range(depth):
        table = table + relu(linear(f"gather_{number}", _with_suits(xp, table, suits)))
        suits = suits + relu(linear(f"suit_{number}", suits) + linear(f"tell_{number}", table))
    table = relu(linear("table_hidden", _with_suits(xp, table, suits)))
    said = seen.real(linear("suit_out", suits))
    naming, summaries = said[..., 0], said[..., 1:]

    # Few cards are playable, so only those are scored. A wild card has the table in place of a suit.
    rows, cards = xp.where(masks[:, :NAME_SUIT])
    features, suit, same_rank = card_features(seen, rows, cards)
    homes = xp.concatenate([suits, table[None]]).reshape(-1, table.shape[1])
    home = _take(xp, homes, suit * masks.shape[0] + rows)
    bridges = same_rank @ _take(xp, xp.swapaxes(summaries, 0, 1), rows)
    inputs = xp.concatenate([home, features, bridges.reshape(-1, RANK_HOLDERS * SUIT_SUMMARY)], 1)
    playing = xp.zeros_like(masks[:, :NAME_SUIT], dtype=xp.float32)
    playing[rows, cards] = seen.real(linear("card_out", relu(linear("card_hidden", inputs))))[:, 0]

    scores = xp.concatenate([playing, naming.T, seen.real(linear("table_out", table))], 1)
    return xp.where(masks, scores, ILLEGAL), seen.real(linear("value_out", table))[:, 0]


def _with_suits(xp: ModuleType, table: Array, suits: Array) -> Array:
    return xp.concatenate([table, suits.mean(0)], 1)


def _take(xp: ModuleType, array: Array, rows: Array) -> Array:
    """`array[rows]`, by the torch operation whose gradient is quick."""
    return array.index_select(0, rows) if hasattr(array, "index_select") else array[rows]
