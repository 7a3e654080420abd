"""Runs a network of tables, suits and cards as machine code, forwards and backwards. It knows no one network.

A network's wiring is written once, against `wiring.Parts`. Here it is recorded as a `program.Program`, a list of
steps that `interpreter.py` runs on a few dozen decisions at a time, so that they stay in the processor's cache.
"""
