import gc

# Torch and Numba leave millions of objects alive, and looking through them for cycles costs a twentieth of the run.
gc.set_threshold(100_000)
