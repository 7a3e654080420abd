version: 1
algo: own_parts.py:Shrinker
rules:
  presets: online
  max_moves: 8
opponents: random
steps: 1000
threads: 1
device: cpu
network:
  kind: own_parts.py:Linear
custom:
  tables: 16
evaluation:
  times: 2
  games: 20
  final_games: 20
  final_opponents:
  - greedy
