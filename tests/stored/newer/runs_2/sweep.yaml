version: 1
recipe:
  algo: keeper.py:Keeper
  rules: {presets: online, max_moves: 8}
  opponents: random
  steps: 1000
  fit_chance: false
  device: cpu
  network: {kind: suits, width: 2, depth: 0}
  custom: {tables: 16}
  evaluation: {times: 2, games: 20, final_games: 20, final_opponents: [greedy]}
