version: 1
description: Self-play on one preset, with the kind of network that `hard` has.
rules: classic
opponents: self
steps: 140_000_000
threads: 1
fit_chance: false
network: {kind: cards_v2, width: 64, depth: 1}
ppo:
  tables: 4096
  n_steps: 16
  subsample: 0.3
  batch_size: 4096
  optimizer: muon
  learning_rate: 4e-3
  control_variates: true
  gae_lambda: 0.65
  vf_coef: 1.5
  ent_coef: 0.025
  final_ent_coef: 0.006
evaluation: {opponent: expert, times: 1, games: 1000, final_opponents: none}
