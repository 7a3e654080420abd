version: 1
recipe:
  rules:
    presets: online
    max_moves: 20
  steps: 600
  threads: 1
  device: cpu
  network:
    width: 2
    depth: 0
  ppo:
    tables: 32
    n_steps: 2
    batch_size: 32
  dqn:
    tables: 16
    learning_starts: 32
    batch_size: 16
    buffer_size: 64
    target_update_interval: 100
  evaluation:
    times: 2
    games: 20
    final_games: 20
    final_opponents:
    - greedy
grid:
  rules:
  - max_moves: 20
    effects:
      '5': skip
  - max_moves: 20
    effects:
      '6': skip
