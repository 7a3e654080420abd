description: The classic game with the 48-card Spanish deck.
deck: spanish48
