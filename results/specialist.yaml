version: 1
description: Brisk self-play on one preset, with the kind of network that `hard` has, for what two cores do in 5 minutes.
rules: classic
opponents: self
brisk: true
steps: 52_000_000
threads: 1
network: {kind: suits_v2, width: 64, depth: 1}
ppo:
  tables: 4096
  n_steps: 12
  batch_size: 4096
  optimizer: muon
  learning_rate: 4e-3
  gae_lambda: 0.5
  vf_coef: 1.5
  ent_coef: 0.025
  final_ent_coef: 0.006
evaluation: {opponent: expert, times: 1, games: 1000, final_opponents: none}
