version: 1
description: The first Hard bot. Self-play mixed with baselines, on the web game under both readings of its rules.
algo: ppo
rules:
  # The 36 settings
  - base: &web [online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    players: [2, 3, 4]
    target: [none, 100, 200]
  # Single hands give the clearest signal, so they get more tables; most of all with two players, where skill counts.
  - &hands {base: *web, players: [2, 2, 3, 4]}
  - *hands
  - *hands
  - &duels {base: [online, online, online, online, online], target: [none, none, none, none, none, 100]}
  - *duels
  - *duels
  # The other reading of each assumption: drawing by choice, and a queen that skips. Hands are cut short early here,
  # or it learns to hoard the deck and stall, at no cost that it can see.
  - {base: *web, voluntary_draw: true, max_moves: 200, players: [2, 3, 4], target: [none, 100, 200]}
  - base: [online+online_actions, online+draw_one+online_actions]
    effects: {J: {}, Q: {skip: true}}
    voluntary_draw: [false, true]
    max_moves: 200
    players: [2, 3, 4]
    target: [none, 100, 200]
opponents: {self: 14, pool: 1, expert: 2, greedy: 2, random: 1}
brisk: false
fit_chance: false
steps: 1_000_000_000
minutes: 45
threads: 2
network: {kind: suits_v1, width: 64, depth: 1}
ppo:
  tables: 4096
  n_steps: 12
  batch_size: 4096
  optimizer: adam
  learning_rate: 2e-3
  gae_lambda: 0.7
  vf_coef: 0.5
  ent_coef: 0.01
  final_ent_coef: 0.002
pool: {size: 1, snapshots: 20}
evaluation: {opponent: expert, times: 10, games: 3_000, variations: 3, final_opponents: none}
