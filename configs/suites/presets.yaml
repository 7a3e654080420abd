version: 1
description: Play under every full-size preset, at two table sizes.
games: 4000
opponents: [greedy, counter]
rules:
  - {preset: classic, players: 2}
  - {preset: classic, players: 4}
  - {preset: draw_one, players: 2}
  - {preset: draw_one, players: 4}
  - {preset: reshuffle, players: 2}
  - {preset: reshuffle, players: 4}
  - {preset: penalty_scoring, players: 2}
  - {preset: penalty_scoring, players: 4}
  - {preset: action_cards, players: 2}
  - {preset: action_cards, players: 4}
  - {preset: jokers_wild, players: 2}
  - {preset: jokers_wild, players: 4}
  - {preset: last_card, players: 2}
  - {preset: last_card, players: 4}
  - {preset: mau_mau, players: 2}
  - {preset: mau_mau, players: 4}
  - {preset: switch, players: 2}
  - {preset: switch, players: 4}
  - {preset: ocho_loco, players: 2}
  - {preset: ocho_loco, players: 4}
  - {preset: ocho_loco_40, players: 2}
  - {preset: ocho_loco_40, players: 4}
  - {preset: online, players: 2}
  - {preset: online, players: 4}
  - {preset: online_actions, players: 2}
  - {preset: online_actions, players: 4}
  - {preset: sets, players: 2}
  - {preset: sets, players: 4}
  - {preset: pesten, players: 2}
  - {preset: pesten, players: 4}
  - {preset: partners, players: 4}
  - {preset: partners, players: 6}
  - {preset: big_table, players: 6}
  - {preset: big_table, players: 7}
