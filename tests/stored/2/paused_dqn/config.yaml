version: 1
algo: dqn
rules:
- voluntary_draw: false
  reshuffle: true
  max_moves: 20
opponents:
  self: 1.0
  pool: 1.0
  greedy: 1.0
reward: win
steps: 600
minutes: null
seed: 0
start_from: null
network:
  kind: suits_v1
  width: 2
  depth: 0
dqn:
  tables: 16
  buffer_size: 64
  learning_starts: 32
  batch_size: 16
  replay_ratio: 0.5
  n_steps: 8
  gamma: 1.0
  learning_rate: 0.003
  target_update_interval: 100
  exploration_initial_eps: 0.3
  exploration_final_eps: 0.05
  exploration_fraction: 0.2
  draw_bias: -0.2
  max_grad_norm: 10.0
pool:
  size: 2
  snapshots: 10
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
