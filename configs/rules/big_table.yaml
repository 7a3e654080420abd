description: Six players, two decks, five cards each.
players: 6
decks: 2
hand_size: 5
