description: Draw one card at most, then play it or pass.
max_draws: 1
