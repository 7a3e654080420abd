version: 1
algo: ppo
rules:
- effects:
    '5':
      skip: true
  max_moves: 20
opponents: greedy
reward: win
steps: 600
minutes: null
seed: 0
start_from: null
network:
  kind: suits_v1
  width: 2
  depth: 0
ppo:
  tables: 32
  n_steps: 2
  batch_size: 32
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
  times: 2
  games: 20
  variations: 6
  final_opponents:
  - greedy
  final_games: 20
checkpoint_seconds: 60.0
threads: 1
device: cpu
