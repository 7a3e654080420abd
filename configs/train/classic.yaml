version: 1
description: PPO against greedy where drawing by choice is allowed. Hands are long, so it looks further ahead.
algo: ppo
rules: classic
opponents: greedy
steps: 10_000_000
ppo:
  tables: 1024
  n_steps: 32
  batch_size: 2048
  gae_lambda: 0.9
  learning_rate: 1e-2
  vf_coef: 1.5
  ent_coef: 0.03
  final_ent_coef: 0.005
