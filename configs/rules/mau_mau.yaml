description: The German game, with 32 cards, wild jacks, sevens that draw two and eights that skip.
deck: piquet32
wild_rank: J
wild_on_wild: false
effects:
  7: {draw: 2, stacks: true}
  8: {skip: true}
last_card: mau
