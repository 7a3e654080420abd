version: 1
description: Masked double DQN against greedy under the web game's rules. Every DQN recipe starts from this one.
algo: dqn
rules: online
opponents: greedy
steps: 1_000_000
