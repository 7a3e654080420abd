version: 1
algo: dqn
rules:
- voluntary_draw: false
  reshuffle: true
opponents: greedy
reward: win
steps: 1000000
minutes: null
seed: 0
start_from: null
network:
  kind: suits_v1
  width: 32
  depth: 1
dqn:
  tables: 512
  buffer_size: 200000
  learning_starts: 5000
  batch_size: 512
  replay_ratio: 0.5
  n_steps: 8
  gamma: 1.0
  learning_rate: 0.003
  target_update_interval: 4000
  exploration_initial_eps: 0.3
  exploration_final_eps: 0.05
  exploration_fraction: 0.2
  draw_bias: -0.2
  max_grad_norm: 10.0
pool:
  size: 4
  snapshots: 40
evaluation:
  opponent: greedy
  times: 10
  games: null
  variations: 6
  final_opponents:
  - uniform
  - random
  - greedy
  final_games: null
checkpoint_seconds: 60.0
threads: null
device: auto
