version: 1
algo: keeper.py:Keeper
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
  kind: suits_v1
  width: 2
  depth: 0
custom:
  tables: 16
  draw_bias: -2.0
pool:
  size: 4
  snapshots: 40
evaluation:
  opponent: null
  times: 2
  games: 20
  variations: null
  final_opponents:
  - greedy
  final_games: 20
checkpoint_seconds: 60.0
threads: 1
device: cpu
