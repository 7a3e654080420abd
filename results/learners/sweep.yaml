version: 1
description: PPO and DQN on ten variations, three seeds each, from 150,000 decisions against greedy.
settings:
  steps: 150_000
  opponents: greedy
  device: cpu
  brisk: false
  network: {kind: suits, width: 32, depth: 1}
  # So short a run wants many small updates, and few tables, so that its first games end early.
  ppo:
    tables: 192
    n_steps: 16
    batch_size: 512
    optimizer: adam
    learning_rate: 5e-3
    gae_lambda: 0.9
    vf_coef: 0.5
    ent_coef: 0.015
    final_ent_coef: 0.005
    precision: float32
  dqn:
    tables: 256
    batch_size: 256
    replay_ratio: 0.5
    n_steps: 8
    learning_rate: 3e-3
    target_update_interval: 2_000
    exploration_initial_eps: 0.3
    exploration_final_eps: 0.05
  evaluation: {times: 4, games: 360, final_games: 1_200, final_opponents: [uniform, random, greedy]}
grid:
  seed: [0, 1, 2]
  rules:
    - classic
    - draw_one
    - penalty_scoring
    - action_cards
    - jokers_wild
    - last_card
    - mau_mau
    - switch
    - ocho_loco
    - big_table
  algo: [ppo, dqn]
