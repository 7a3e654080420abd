version: 1
description: PPO against greedy under the web game's rules. Every PPO recipe starts from this one.
algo: ppo
rules: online
opponents: greedy
steps: 3_000_000
ppo: {tables: 4096, n_steps: 8, batch_size: 2048, learning_rate: 6e-3}
