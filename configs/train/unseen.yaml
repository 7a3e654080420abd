version: 1
description: For the benchmark's suite of this name. It trains on the split train, and chooses a policy on validation.
rules: {suite: unseen, split: train}
opponents: {self: 2, greedy: 1, counter: 1}
steps: 6M
evaluation:
  rules: {suite: unseen, split: validation}
  validation: true
  opponent: greedy
  times: 5
  games: 15k
  final_opponents: [greedy]
