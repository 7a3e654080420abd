description: The 40-card Spanish deck, which has no eights, so the sota is wild.
deck: spanish40
wild_rank: 10
wild_points: 10
