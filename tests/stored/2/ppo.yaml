version: 1
algo: ppo
rules:
- voluntary_draw: false
  reshuffle: true
opponents: greedy
reward: win
steps: 3000000
minutes: null
seed: 0
start_from: null
network:
  kind: suits_v1
  width: 32
  depth: 1
ppo:
  tables: 4096
  n_steps: 8
  batch_size: 2048
  n_epochs: 1
  learning_rate: 0.006
  gamma: 1.0
  gae_lambda: 0.7
  clip_range: 0.2
  ent_coef: 0.015
  final_ent_coef: 0.005
  vf_coef: 0.5
  max_grad_norm: 0.5
  draw_bias: -2.0
  precision: auto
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
