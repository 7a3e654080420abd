version: 1
algo: ppo
rules:
- {}
mixtures: 3
opponents:
  self: 15.0
  expert: 2.0
  greedy: 3.0
reward: win
forgetful: 0.08
brisk: true
briskness:
  cost: 0.004
  lifted: 0.04
fit_chance: true
steps: 520000000
minutes: null
seed: 0
start_from: null
network:
  kind: suits_v2
  width: 64
  depth: 1
ppo:
  tables: 4096
  n_steps: 16
  batch_size: 8192
  n_epochs: 1
  learning_rate: 0.0035
  optimizer: muon
  gamma: 1.0
  gae_lambda: 0.5
  clip_range: 0.2
  ent_coef: 0.025
  final_ent_coef: 0.006
  vf_coef: 1.5
  max_grad_norm: 0.5
  draw_bias: -2.0
  precision: auto
pool:
  size: 4
  snapshots: 40
evaluation:
  opponent: expert
  times: 2
  games: null
  variations: 6
  final_opponents: []
  final_games: null
checkpoint_seconds: 60.0
threads: 2
device: auto
