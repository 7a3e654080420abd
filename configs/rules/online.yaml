description: The web game. Draw only when stuck; the discards refill the stock.
voluntary_draw: false
reshuffle: true
