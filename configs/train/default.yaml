version: 1
description: PPO against greedy under the web game's rules. Every PPO recipe starts from this one.
algo: ppo
rules: online
opponents: greedy
steps: 5_000_000
