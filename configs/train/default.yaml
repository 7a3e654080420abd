version: 1
description: PPO against greedy under the web game's rules. Every PPO recipe starts from this one.
algo: ppo
rules: online
opponents: greedy
fit_chance: true
steps: 1_500_000
ppo:
  tables: 4096
  n_steps: 8
  batch_size: 4096
  optimizer: muon
  learning_rate: 2.5e-2  # for cards and suits; other networks get 1.2e-2
  gae_lambda: 0.75
  vf_coef: 2
  # Luck swamps the early gradients, and a policy that is sure too soon stays wrong.
  ent_coef: 0.06
  final_ent_coef: 0.03
