version: 1
description: The Hard bot. Self-play mixed with baselines over the web game's settings; sized for a GPU.
algo: ppo
rules:
  # The 36 settings, twice, so that they get most of the tables
  - &web
    base: [online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    players: [2, 3, 4]
    target: [none, 100, 200]
  - *web
  # Two players, where skill counts most; single hands give the clearest signal.
  - &duel
    base: [online, online, online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    target: [none, none, none, 100]
  - *duel
  # The other reading of each assumption: drawing by choice, and a queen that skips
  - base: [online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    voluntary_draw: true
    players: [2, 3, 4]
    target: [none, 100, 200]
  - base: [online+online_actions, online+draw_one+online_actions]
    effects: {J: {}, Q: {skip: true}}
    voluntary_draw: [false, true]
    players: [2, 3, 4]
    target: [none, 100, 200]
opponents: {self: 12, pool: 2, expert: 3, greedy: 2, random: 1}
steps: 1_000_000_000
network: {width: 128, depth: 2}
ppo:
  tables: 65_536
  n_steps: 12
  batch_size: 16_384
  learning_rate: 1.5e-3
  gae_lambda: 0.7
  ent_coef: 0.02
  final_ent_coef: 0.003
pool: {size: 1, snapshots: 20}
evaluation: {opponent: expert, times: 10, games: 24_000, final_opponents: [greedy, expert], final_games: 24_000}
