version: 1
description: Play under `online` by an agent that is shown nothing from before its last decision.
games: 40000
opponents: [greedy, counter]
hides_past: true
rules:
  - {preset: online, players: 2}
