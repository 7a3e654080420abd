description: The Dutch game, with wild jacks, twos and jokers that stack on each other, and sevens that play again.
deck: jokers54
hand_size: 7
wild_rank: J
max_draws: 1
reshuffle: true
effects:
  2: {draw: 2, stacks: true}
  JK: {draw: 5, stacks: true}
  7: {again: true}
  8: {skip: true}
  A: {reverse: true}
finish_on_special: false
last_card: catch
starter: acts
stacking: any
penalty_ends_turn: false
