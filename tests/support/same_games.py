"""Rules as someone might write them, each with the plainest way to write the same game."""

ENDS_TURN = {"drawn_card": "ends_turn"}
SAME_GAMES = [
    ({"preset": "online+online_actions", "stacking": "any"}, "online+online_actions"),
    ({"preset": "mau_mau", "stacking": "any"}, "mau_mau"),
    ({"preset": "jokers_wild", "starter": "acts"}, "jokers_wild"),
    ({"starter": "plain", "penalty_ends_turn": False}, "classic"),
    ({"preset": "online", "drawn_card": "must_play"}, "online"),
    (ENDS_TURN | {"max_draws": 3}, ENDS_TURN),
    ({"points": {"8": 25}}, {"wild_points": 25}),
    ({"wild_points": 20, "points": {"8C": 30, "8D": 30, "8H": 30}}, {"wild_points": 30, "points": {"8S": 20}}),
]
