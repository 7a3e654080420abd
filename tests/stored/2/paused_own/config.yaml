version: 1
algo: own_parts.py:Shrinker
rules:
- voluntary_draw: false
  reshuffle: true
  max_moves: 8
opponents: random
reward: win
steps: 1000
minutes: null
seed: 0
start_from: null
network:
  kind: own_parts.py:Linear
custom:
  tables: 16
  draw_bias: -2.0
pool:
  size: 4
  snapshots: 40
evaluation:
  opponent: greedy
  times: 2
  games: 20
  variations: 6
  final_opponents:
  - greedy
  final_games: 20
checkpoint_seconds: 60.0
threads: 1
device: cpu
