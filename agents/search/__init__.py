"""One search, made of a belief over the hidden cards, an evaluator and a budget. Start with `core.py`."""
