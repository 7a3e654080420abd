version: 1
description: PPO against greedy under the web game's rules. Every PPO recipe starts from this one.
algo: ppo
rules: online
opponents: greedy
steps: 2_000_000
ppo:
  tables: 4096
  n_steps: 6
  batch_size: 3072
  learning_rate: 2e-2  # for cards and suits; other networks get 6e-3
  gae_lambda: 0.8
  vf_coef: 1.5
  # Luck swamps the early gradients, and a policy that is sure too soon stays wrong.
  ent_coef: 0.08
  final_ent_coef: 0.03
