version: 1
description: The Hard bot. Brisk self-play on every preset and on random rules, with most weight on the web game.
algo: ppo
rules:
  # The web game's 36 settings
  - base: &web [online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    players: [2, 3, 4]
    target: [none, 100, 200]
  # Single hands give the clearest signal, so they get more tables; most of all with two players, where skill counts.
  - &hands {base: *web, players: [2, 2, 3, 4, 4]}
  - *hands
  - *hands
  - &duels {base: [online, online, online, online, online], target: [none, none, none, none, none, 100]}
  - *duels
  - *duels
  - *duels
  - *duels
  - {base: [online, online, online, online, online], players: [3, 4, 4, 4]}
  # The full-size presets
  - base:
      [classic, draw_one, reshuffle, penalty_scoring, action_cards, jokers_wild, last_card, mau_mau, switch, ocho_loco,
       ocho_loco_40, online_actions]
    players: [2, 2, 2, 2, 2, 2, 2, 3, 4]
  - {base: [big_table, classic, online, action_cards], players: [5, 6, 6, 7]}
  # Without a reshuffle the stock runs out, and what is left is an endgame that takes long to learn.
  - &endgames
    base: [mau_mau, mau_mau, mau_mau, mau_mau, mau_mau, mau_mau, switch, switch, switch, jokers_wild, jokers_wild,
           ocho_loco_40, classic]
    players: [2, 2, 2, 2, 2, 2, 2, 2]
  - *endgames
  # The longest hands, and crowded tables at which only the loser matters
  - {base: [online+online_actions], players: [3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 4, 4]}
  - {base: [penalty_scoring+reshuffle, penalty_scoring+online+action_cards], players: [3, 4, 4, 5, 6, 7]}
mixtures: 150
opponents: {self: 15, expert: 2, greedy: 3}
forgetful: 0.08
brisk: true
briskness: {lifted: 0.04}
steps: 760_000_000
threads: 2
network: {kind: suits_v2, width: 96, depth: 1}
ppo:
  tables: 4096
  n_steps: 16
  batch_size: 8192
  optimizer: muon
  learning_rate: 3.5e-3
  gae_lambda: 0.5
  vf_coef: 1.5
  ent_coef: 0.025
  final_ent_coef: 0.006
evaluation: {opponent: expert, times: 2, variations: 6, final_opponents: none}
