"""The network that treats all suits alike, and scores only the playable cards.

`reading.py` and `features.py` have a compiled twin and a JavaScript one, and `forward.py` only the latter.

It is frozen: the code may get faster, but `tests/release/test_policies.py` holds its outputs.
"""
