"""What each channel of version 1 means. None names a suit or a rank.

A card *follows* a plain one if it is plain and has its suit or its rank. It is a *bridge* if it has the rank in another
suit. Seats are counted from the observer in the direction of play:
 `next` is seat 1, `second` seat 2, which is a partner in teams, and `previous` the last one.
"""

from crazy_eights.envs.engine.state import MOST_WANTED
from crazy_eights.envs.layout.channels import Channel

MOST_COPIES, LONGEST_SUIT, MOST_FOLLOWERS, MOST_BRIDGES = 4, 26, 32, 156  # with two decks


def _amount(meaning: str, unit: float) -> Channel:
    return Channel(meaning, unit, None)


def _of_neighbours(name: str, channel: Channel) -> dict[str, Channel]:
    return {
        f"{who}_{name}": channel._replace(meaning=channel.meaning.format(f"the {who} player"))
        for who in ("next", "second", "previous")
    }


CARD_RULES = {
    "wild": Channel("it is wild"),
    "points": _amount("what it counts", 10),
    "draw": _amount("the cards that it makes the next player draw", 2),
    "answers": Channel("1 if it clears a penalty, else 0.5 if it passes one on"),
    "skips": Channel("1 if it gives its player another turn, else 0.5 if it skips someone"),
    "reverses": Channel("it turns the direction, among three or more players"),
}
CARDS = {
    **CARD_RULES,
    "top": Channel("it is the top card"),
    "held": Channel("copies in the hand", 1, MOST_COPIES),
    "playable": Channel("playing it is legal now"),
    "unseen": Channel("copies that are neither in the hand nor among the known discards", 1, MOST_COPIES),
    "out_of_stock": Channel("those of them that cannot be in the stock", 1, MOST_COPIES),
    "own_followers": Channel("other cards in the hand that follow it", 2, MOST_FOLLOWERS),
    "unseen_followers": Channel("unseen cards that follow it", 8, MOST_FOLLOWERS),
    "next_holds": Channel("copies that the next player is expected to hold", 1, MOST_COPIES),
}
SUITS = {
    "in_play": Channel("it is the suit in play; none is while a wild card waits for its suit"),
    "in_deck": Channel("the deck has this suit"),
    "held": Channel("its plain cards in the hand", 2, LONGEST_SUIT),
    "any_held": Channel("there are some"),
    "unseen": Channel("its unseen plain cards", 8, LONGEST_SUIT),
    "out_of_stock": Channel("those of them that cannot be in the stock", 2, LONGEST_SUIT),
    "own_skips": Channel("its plain cards in the hand that skip someone", 1, LONGEST_SUIT),
    "own_draws": Channel("those that make the next player draw", 0.5, LONGEST_SUIT),
    "unseen_draws": Channel("its unseen plain cards that do", 1, LONGEST_SUIT),
    "own_bridges": Channel("its cards in the hand that have a bridge in the hand", 2, LONGEST_SUIT),
    "unseen_bridges": Channel("the unseen bridges of its cards in the hand, added up", 8, MOST_BRIDGES),
    "unseen_bridged": Channel("its unseen cards that have a bridge in the hand", 3, LONGEST_SUIT),
    "next_bridges": Channel("as `unseen_bridges`, of those that the next player is expected to hold", 1, MOST_BRIDGES),
    "next_lacks": Channel("1 less the plain cards of it that the next player is expected to hold, and at least 0"),
    **_of_neighbours("holds", Channel("its plain cards that {} is expected to hold", 2, LONGEST_SUIT)),
    **_of_neighbours("could", Channel("the share of {}'s cards that its draws leave possible for the suit")),
    **_of_neighbours("likely", Channel("the same, if {} passes or plays a wild card only when it must")),
    **_of_neighbours("wanted", Channel("4 if {} named it, 2 for a switch; each play takes 1 off", 4, MOST_WANTED)),
    **_of_neighbours("left", _amount("times that {} has changed away from it since it last played it", 1)),
}
SEATS = {
    "present": Channel("someone sits here"),
    "own_side": Channel("it is the observer or a partner"),
    "decides": Channel("it is to act"),
    "has_turn": Channel("it is its turn, also while others may catch it"),
    "plays_next": Channel("it has the turn after this one, if no more cards are played in this"),
    "cards": _amount("the size of its hand", 4),
    "one_card": Channel("it holds just one"),
    "could_wild": Channel("the share of its cards that its draws leave possible for a wild one"),
    "fresh": Channel("the share of its cards that it may have taken since the latest reshuffle"),
    "surprises": _amount("cards that it played though its draws had seemed to rule them out", 1),
    "score": Channel("its total, as a share of the target"),
    "points_to_go": _amount("the target less its total", 50),
}
TABLE_RULES = {
    "players": _amount("opponents and partners, less one", 2),
    "two_players": Channel("there are just two"),
    "teams": Channel("the option"),
    "deck_size": _amount("cards in the game", 52),
    "hand_size": _amount("cards dealt to each", 7),
    "wild_on_wild": Channel("the option"),
    "max_draws": Channel("1 / the option; 0 for no limit"),
    "voluntary_draw": Channel("the option"),
    "reshuffle": Channel("the option"),
    "finish_on_special": Channel("the option"),
    "last_card_catch": Channel("`last_card` is `catch`"),
    "last_card_mau": Channel("`last_card` is `mau`"),
    "scoring_penalty": Channel("`scoring` is `penalty`"),
    "has_target": Channel("the game has more than one hand"),
    "target": _amount("100 / the option; 0 for a single hand", 1),
    "max_moves": _amount("100 / the option", 1),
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
    "penalty": _amount("cards pending, after the effects of this turn's cards", 4),
    "reversing": Channel("this turn's cards will turn the direction, among three or more players"),
    "set_size": _amount("cards of this turn's set under the top card", 1),
    "draws": _amount("cards drawn in this turn", 1),
    "passes": _amount("turns in a row that were only a pass", 2),
    "age": _amount("actions in this hand so far", 150),
    "stock": _amount("cards in the stock", 10),
    "stock_empty": Channel("there are none"),
    "discards": _amount("cards in the discard pile", 20),
    "face_down": _amount("those of them that a position does not name, and that so count as unseen", 5),
    "reshuffled": Channel("it is known what the latest reshuffle put into the stock"),
    "own_points": _amount("what the hand counts", 50),
    "unseen_points": _amount("what all unseen cards count", 50),
    "own_wilds": _amount("wild cards in the hand", 1),
    "unseen_wilds": _amount("unseen wild cards", 2),
    "own_answers": _amount("cards in the hand that stack or cancel", 1),
    "unseen_answers": _amount("unseen cards that do", 2),
    "previous_cards": _amount("the size of the previous player's hand", 4),
    "fewest_cards": _amount("the size of the smallest hand of an opponent", 4),
    "surprises": _amount("the `surprises` of all opponents", 1),
    **TABLE_RULES,
}
MEANINGS = {"cards": CARDS, "suits": SUITS, "seats": SEATS, "table": TABLE}
