version: 1
description: The DQN recipe of runs of version 1. It never changes.
algo: dqn
rules: online
opponents: greedy
steps: 1_000_000
network: {kind: suits_v1, width: 32}
dqn:
  tables: 512
  batch_size: 512
  learning_rate: 3e-3
  # Where drawing by choice is allowed, random play makes long games: explore gently, and look far ahead.
  n_steps: 8
  target_update_interval: 4_000
  exploration_initial_eps: 0.3
  exploration_final_eps: 0.05
