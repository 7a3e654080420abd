"""The wiring of `suits_v1` on the observation v1, whose channels it takes as they are.

Once released it is frozen: the code may get faster, but its outputs stay.
"""
