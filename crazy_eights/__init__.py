"""Crazy Eights for reinforcement learning."""
