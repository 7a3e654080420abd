"""The network that treats all suits alike, and scores only the playable cards.

It is frozen: the code may get faster, but `tests/release/test_policies.py` holds its outputs.
"""
