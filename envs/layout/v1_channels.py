"""What each channel of version 1 means. None names a suit or a rank.

A card *follows* a plain one if it is plain and has its suit or its rank. Seats are counted from the observer in the
direction of play: `next` is seat 1, `second` seat 2, which is a partner in teams, and `previous` the last one.
"""

from crazy_eights.envs.layout.channels import Channel

NEIGHBOURS = ("next", "second", "previous")


def _of_neighbours(name: str, meaning: str, unit: float = 0, most: int = 1) -> dict[str, Channel]:
    return {f"{who}_{name}": Channel(meaning.format(f"the {who} player"), unit, most) for who in NEIGHBOURS}


CARD_RULES = {
    "wild": Channel("it is wild"),
    "points": Channel("what it counts", 10),
    "draw": Channel("the cards that it makes the next player draw", 2),
    "stacks": Channel("it passes a penalty on"),
    "cancels": Channel("it clears a penalty"),
    "skips": Channel("0.5 if it skips a player, and 1 if that or `again` gives another turn"),
    "reverses": Channel("it turns the direction, among three or more players"),
}
CARDS = {
    "held": Channel("copies in the hand", most=4),
    "playable": Channel("playing it is legal now"),
    "top": Channel("it is the top card"),
    "discarded": Channel("copies in the discard pile, top card included", most=4),
    "unseen": Channel("all other copies", most=4),
    "out_of_stock": Channel("unseen copies that cannot be in the stock", most=4),
    "own_of_rank": Channel("other plain cards of its rank in the hand", 1),
    "own_followers": Channel("other cards in the hand that follow it", 2),
    "unseen_followers": Channel("unseen cards that follow it", 8),
    **_of_neighbours("holds", "copies that {} is expected to hold", 0.5),
    "next_followers": Channel("cards that the next player is expected to hold and that follow it", 2),
    "next_stuck": Channel("the chance that the next player holds none of those, and no wild card"),
    "next_draws": Channel("how many cards it would then expect to draw", 5),
    "next_traps": Channel("the share of those followers that the rest of the hand could not follow"),
    **CARD_RULES,
}
SUITS = {
    "in_deck": Channel("the deck has this suit"),
    "in_play": Channel("it is the suit in play; none is while a wild card waits for its suit"),
    "held": Channel("its plain cards in the hand", 2),
    "unseen": Channel("its unseen plain cards", 6),
    "out_of_stock": Channel("those of them that cannot be in the stock", 2),
    **_of_neighbours("holds", "its plain cards that {} is expected to hold", 2),
    **_of_neighbours("could", "the share of {}'s cards that its draws leave possible for the suit"),
    **_of_neighbours("likely", "the same, if {} passes or plays a wild card only when it must"),
    **_of_neighbours("wanted", "4 if {} named it, 2 if it switched to it; each card of it played takes 1 off", 3),
    **_of_neighbours("left", "times that {} has changed away from it since it last played it", 1),
    "next_attacks": Channel("its plain cards that draw or skip and that the next player is expected to hold", 0.5),
    "next_stuck": Channel("the chance that the next player cannot play if it is named"),
    "next_draws": Channel("how many cards it would then expect to draw", 5),
    "next_traps": Channel("the share of the next player's plain cards of it that the hand could not follow"),
}
SEATS = {
    "present": Channel("someone sits here"),
    "own_side": Channel("it is the observer or a partner"),
    "decides": Channel("it is to act"),
    "has_turn": Channel("it is its turn, also while others may catch it"),
    "plays_next": Channel("it has the turn after this one, if no more cards are played in this"),
    "cards": Channel("the size of its hand", 4),
    "one_card": Channel("it holds just one"),
    "points": Channel("what its hand counts, or is expected to", 50),
    "wilds": Channel("the wild cards that it holds, or is expected to", 1),
    "answers": Channel("the same of cards that stack or cancel", 1),
    "could_wild": Channel("the share of its cards that its draws leave possible for a wild one"),
    "fresh": Channel("the share of its cards that it may have taken since the latest reshuffle"),
    "surprises": Channel("cards that it played though its draws had seemed to rule them out", 1),
    "score": Channel("its total, as a share of the target"),
    "points_to_go": Channel("the target less its total", 50),
}
TABLE_RULES = {
    "players": Channel("opponents and partners, less one", 2),
    "two_players": Channel("there are just two"),
    "teams": Channel("the option"),
    "deck_size": Channel("cards in the game", 52),
    "hand_size": Channel("cards dealt to each", 7),
    "wild_on_wild": Channel("the option"),
    "max_draws": Channel("1 / the option; 0 for no limit"),
    "voluntary_draw": Channel("the option"),
    "reshuffle": Channel("the option"),
    "finish_on_special": Channel("the option"),
    "last_card_catch": Channel("`last_card` is `catch`"),
    "last_card_mau": Channel("`last_card` is `mau`"),
    "scoring_penalty": Channel("`scoring` is `penalty`"),
    "target": Channel("100 / the option; 0 for a single hand", 1),
    "max_moves": Channel("100 / the option", 1),
    "sets": Channel("the option"),
    "starter_acts": Channel("`starter` is `acts`"),
    "starter_plain": Channel("`starter` is `plain`"),
    "drawn_card_must_play": Channel("`drawn_card` is `must_play`"),
    "drawn_card_ends_turn": Channel("`drawn_card` is `ends_turn`"),
    "stacking_any": Channel("`stacking` is `any`"),
    "penalty_ends_turn": Channel("the option"),
}
TABLE = {
    "turn": Channel("the decision is a turn; there is none once the game is over"),
    "suit": Channel("it is which suit to name"),
    "call": Channel("it is whether to call"),
    "catch": Channel("it is whether to catch"),
    "set": Channel("it is whether to go on with a set"),
    "can_play": Channel("some card is playable"),
    "wild_on_top": Channel("the top card is wild"),
    "penalty": Channel("cards pending, after the effects of this turn's cards", 4),
    "reversing": Channel("this turn's cards will turn the direction, among three or more players"),
    "set_size": Channel("cards of this turn's set under the top card", 1),
    "draws": Channel("cards drawn in this turn", 1),
    "passes": Channel("turns in a row that were only a pass", 2),
    "age": Channel("actions in this hand so far", 150),
    "stock": Channel("cards in the stock", 10),
    "stock_empty": Channel("there are none"),
    "discards": Channel("cards in the discard pile", 20),
    "face_down": Channel("those of them that a position does not name, and that so count as unseen", 5),
    "reshuffled": Channel("it is known what the latest reshuffle put into the stock"),
    "out_of_stock": Channel("unseen cards that cannot be in the stock", 5),
    "unseen_wilds": Channel("unseen wild cards", 2),
    "next_no_wild": Channel("the chance that the next player holds no wild card"),
    "previous_cards": Channel("the size of the previous player's hand", 4),
    "fewest_cards": Channel("the size of the smallest hand of an opponent", 4),
    "surprises": Channel("the `surprises` of all opponents", 1),
    **TABLE_RULES,
}
MEANINGS = {"cards": CARDS, "suits": SUITS, "seats": SEATS, "table": TABLE}
