version: 1
description: The default recipe with each network, for the same time on one thread.
settings:
  minutes: 10s
  evaluation: {final_opponents: greedy, final_games: 50_000}
grid:
  seeds: 5
  network.kind: [cards, suits, mlp, history]
