"""The rules of play, once, as Numba functions over plain records."""
