description: The discards refill an empty stock.
reshuffle: true
