"""The network that treats all suits alike, and scores only the playable cards.

`features.py` has a compiled twin and a JavaScript one, and the forward pass in `architecture.py` only the latter.

It is frozen: the code may get faster, but `tests/release/test_policies.py` holds its outputs.
"""
