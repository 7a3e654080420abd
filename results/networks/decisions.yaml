version: 1
description: The default recipe with each network, for the same number of decisions.
settings:
  evaluation: {final_opponents: greedy, final_games: 50_000}
grid:
  seeds: 5
  network.kind: [cards, suits, examples/card_network.py:Cards, mlp, history, examples/own_network.py:TwoLayers]
