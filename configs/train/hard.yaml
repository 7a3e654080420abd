version: 1
description: The Hard bot. Brisk self-play on every preset and on random rules, with most weight on the web game.
algo: ppo
rules:
  # The web game's 36 settings. Single hands give the clearest signal, most of all with two players.
  - base: &web [online, online+draw_one, online+online_actions, online+draw_one+online_actions]
    players: [2, 3, 4]
    target: [none, 100, 200]
    weight: 2
  - {base: *web, players: [2, 3, 4], weight: 3}
  - {base: online, weight: 240}
  - {base: online, target: 100, weight: 50}
  - {base: online, players: 4, target: [none, 100], weight: 25}
  # The other full-size presets, and larger tables
  - base: [draw_one, penalty_scoring, action_cards, jokers_wild, last_card, ocho_loco, ocho_loco_40, online_actions]
    weight: 5
  - base: [classic, draw_one, penalty_scoring, action_cards, mau_mau, switch, reshuffle, sets, pesten]
    players: [3, 4]
  - {base: [big_table, classic, online, action_cards], players: [5, 6, 7]}
  - {base: big_table, weight: 8}
  # Without a reshuffle the stock runs out, and what is left is an endgame that takes long to learn.
  - {base: [classic, mau_mau], weight: 80}
  - {base: [switch, partners, pesten], weight: 42}
  - {base: sets, weight: 55}
  # Hands that can loop, and house rules in the web game
  - {base: reshuffle, weight: 20}
  - {base: [switch+reshuffle, mau_mau+reshuffle, online+sets, online+partners], weight: 3}
mixtures: 150
opponents: {self: 34, expert: 2, greedy: 2, hoarder: 1, staller: 1}
forgetful: 0.06
brisk: true
briskness: {lifted: 0.95, waits: 0.6}
steps: 1_600_000_000
threads: 2
network: {kind: cards_v2, width: 80, depth: 2}
ppo:
  tables: 4096
  n_steps: 16
  subsample: 0.3
  batch_size: 4096
  optimizer: muon
  learning_rate: 3e-3
  control_variates: true
  gae_lambda: 0.65
  vf_coef: 1.5
  ent_coef: 0.03
  final_ent_coef: 0.006
evaluation: {opponent: expert, times: 1, games: 2000, variations: 6, final_opponents: none}
