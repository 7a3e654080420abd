"""In torch it differs from the first version only by its architecture."""

from crazy_eights.agents.networks.suits_v1.network import Network

__all__ = ["Network"]
