"""`cards_v1` with a look at the next player's reply, and with messages between suits that share a rank.

Once released it is frozen: the code may get faster, but its outputs stay.
"""
