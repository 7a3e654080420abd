version: 1
description: Masked double DQN against greedy under the web game's rules. Every DQN recipe starts from this one.
algo: dqn
rules: online
opponents: greedy
fit_chance: true
steps: 1_000_000
dqn:
  tables: 512
  batch_size: 512
  learning_rate: 6e-3  # for cards and suits; other networks get 3e-3
  # Where drawing by choice is allowed, random play makes long games: explore gently, and look far ahead.
  n_steps: 8
  target_update_interval: 4_000
  exploration_initial_eps: 0.3
  exploration_final_eps: 0.05
