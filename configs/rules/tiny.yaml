description: Eight cards, two in each hand. It is small enough to solve in a moment.
ranks: [5, 6, 7, 8]
suits: [H, S]
hand_size: 2
voluntary_draw: false
