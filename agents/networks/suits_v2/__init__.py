"""`suits_v1` with a look two moves ahead among its features, and a hidden layer of its own for the value.

`features.py` has a compiled twin and a JavaScript one.

It is frozen: the code may get faster, but `tests/release/test_second_release.py` holds its outputs.
"""
