"""One search, made of a belief over the hidden cards, an evaluator and a budget. Start with `core.py`."""

# Until agents/loading.py imports them from agent.py
from crazy_eights.agents.search.agent import SearchAgent as Search
from crazy_eights.agents.search.agent import SearchOptions  # noqa: F401

PLAYOUTS = Search.playouts
