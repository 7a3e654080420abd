"""The records that a program is made of, and the size of the block of decisions that it runs on."""

import numpy as np

BLOCK_DECISIONS = 32
BLOCK_ROWS = 4 * BLOCK_DECISIONS  # of suits, and at most of playable cards

# What a matrix has a row for. The first three matrices of a program are the features, in this order.
DECISIONS, SUITS, CARDS = range(3)

# Which rows a row takes from another matrix. Those from HOME_SUIT on depend on the card.
SAME_ROW, OWN_TABLE, OWN_SUITS, HOME_SUIT, HOME_TABLE, SAME_RANK = range(6)
NO_LINK = -1
LINK = np.dtype([("first", np.int64), ("shares", np.float32, 4)], align=True)

MATRIX = np.dtype(
    [
        ("start", np.int64),  # in the block's memory
        ("kind", np.int64),
        ("columns", np.int64),
        ("padded", np.int64),  # the columns with their padding
    ]
)

# A product with weights, or else a sum of linked rows
STEP = np.dtype(
    [
        ("source", np.int64),
        ("target", np.int64),
        ("link", np.int64),
        ("linked_rows", np.int64),
        # Places in the packed weights. Only the first step into a target has a bias; the others add to it.
        ("weights", np.int64),
        ("transposed", np.int64),
        ("bias", np.int64),
        ("begins", np.bool_),
        ("relu", np.bool_),
    ],
    align=True,
)
