"""Exact answers for two-player hands that are small enough: equilibria, and best responses to any agent.

A *state* is an information state at which the seat has a choice, and a *sequence* is one action at one state. A
strategy is a chance for each sequence, for both seats in one array.
"""
