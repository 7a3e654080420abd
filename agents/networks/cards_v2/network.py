"""In torch it differs from `suits_v1` only by its architecture."""

from crazy_eights.agents.networks.suits_v1.network import Network

__all__ = ["Network"]
