version: 1
description: Play in a team of two or three, with copies of the agent, and with `random`, `greedy` and `counter`.
games: 10000
opponents: [greedy, counter]
partners: [self, random, greedy, counter]
rules:
  - {preset: partners, players: 4}
  - {preset: partners, players: 6}
