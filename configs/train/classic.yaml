version: 1
description: PPO against greedy where drawing by choice is allowed. Hands are long, so it looks further ahead.
algo: ppo
rules: classic
opponents: greedy
steps: 10_000_000
network: {kind: suits_v1}  # whose features of the endgame are worth over a point here
ppo:
  tables: 1024
  n_steps: 32
  batch_size: 2048
  gae_lambda: 0.9
  learning_rate: 4e-3
  vf_coef: 0.5
  ent_coef: 0.015
  final_ent_coef: 0.005
