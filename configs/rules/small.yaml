description: Ten cards, three in each hand. It is sixty times larger than tiny, and can still be solved.
ranks: [4, 5, 6, 7, 8]
suits: [H, S]
hand_size: 3
voluntary_draw: false
