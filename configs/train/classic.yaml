version: 1
description: PPO against greedy where drawing by choice is allowed. Hands are long, so it looks further ahead.
algo: ppo
rules: classic
opponents: greedy
steps: 10_000_000
ppo: {tables: 1024, n_steps: 32, gae_lambda: 0.9, learning_rate: 4e-3}
