version: 1
description: The default recipe of runs of version 1. It never changes.
algo: ppo
rules: online
opponents: greedy
steps: 3_000_000
network: {kind: suits_v1, width: 32}
ppo: {tables: 4096, n_steps: 8, batch_size: 2048, learning_rate: 6e-3}
