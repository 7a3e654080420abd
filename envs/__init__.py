"""Cards, rules, the compiled engine, observations, and thin adapters over them."""
