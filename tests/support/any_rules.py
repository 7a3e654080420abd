"""A hypothesis strategy over every option of the game."""

from typing import Literal, get_args, get_origin

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from crazy_eights.envs.rules.options import FIELDS, ODDS
from tests.support.reference import DECK_RANKS, NO_HOUSE_RULES, all_cards, effect_of, rank

SEEDS = st.integers(0, 2**63 - 1)
FLAG = st.booleans()
PENALTIES = st.fixed_dictionaries({"draw": st.sampled_from([1, 2, 5, 50]), "stacks": FLAG})
SWITCHES = dict.fromkeys(["skip", "reverse", "stacks", "cancels"], FLAG)
EFFECTS = PENALTIES | st.fixed_dictionaries(SWITCHES)
HOUSE_EFFECTS = PENALTIES | st.fixed_dictionaries(SWITCHES | {"again": st.sampled_from([False, False, True])})
POINTS = st.sampled_from([1, 2, 20, 1000])
DRAWN_LAST = ("ranks", "suits", "hand_size", "wild_rank", "effects", "points")  # they depend on the others
LEANINGS = {
    "players": st.integers(2, 7),
    "decks": st.sampled_from([None, 1, 2]),
    "wild_points": st.sampled_from([50, 1, 10, 1000]),
    "max_draws": st.sampled_from([None, 1, None, 2, 3]),
    "target": st.sampled_from([None, None, 1, 30, 100]),
    "max_moves": st.sampled_from([300] * 15 + [1, 2, 9, 40, 77]),
}


def values_of(name):
    """A switch or a choice takes every value. A number needs a leaning, or else odds."""
    if name in LEANINGS:
        return LEANINGS[name]
    kind = FIELDS[name].annotation
    return FLAG if kind is bool else st.sampled_from(get_args(kind) if get_origin(kind) is Literal else [*ODDS[name]])


def examples(count, **more):
    """The same `count` examples in every run."""
    return settings(
        max_examples=count, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck), **more
    )


@st.composite
def any_rules(draw, house=None, **fixed):
    """Valid rules as a plain dict, leaning to those that reach rare positions within a short game.

    Three in four draw from the house rules too. With `house=False` none does, and with `house=True` all do.
    """
    house = draw(st.integers(0, 3)) > 0 if house is None else house
    left_out = {*DRAWN_LAST, *(() if house else NO_HOUSE_RULES)}
    options = {name: draw(values_of(name)) for name in FIELDS if name not in left_out} | fixed
    if options.get("teams") and options["players"] not in (4, 6):
        if "teams" in fixed or ("players" not in fixed and options["players"] > 4):
            options["players"] = draw(st.sampled_from([4, 6]))
        else:
            options["teams"] = False
    ranks = DECK_RANKS[options["deck"]].split()
    if draw(st.integers(0, 3)) == 3:  # a part of the deck, with enough plain cards for the table
        options["suits"] = draw(st.lists(st.sampled_from("CDHS"), min_size=2, unique=True))
        fewest = 2 + options["players"] // len(options["suits"])
        options["ranks"] = ranks = draw(st.lists(st.sampled_from(ranks), min_size=fewest, unique=True))
    cards = all_cards(options)
    options["wild_rank"] = wild = draw(st.sampled_from(ranks))

    # Several entries in one rank, so that penalties meet their answers.
    options["effects"], effects = {}, HOUSE_EFFECTS if house else EFFECTS
    for chosen in draw(st.lists(st.sampled_from([*ranks, wild, rank(cards[-1])]), max_size=6, unique=True)):
        keys = sorted({chosen, *(card for card in cards if rank(card) == chosen)})
        options["effects"] |= {chosen: draw(effects)} | draw(
            st.dictionaries(st.sampled_from(keys), effects, max_size=2)
        )
    if house and draw(FLAG):
        keys = st.sampled_from([*ranks, wild, rank(cards[-1])]) | st.sampled_from(cards)
        options["points"] = draw(st.dictionaries(keys, POINTS, min_size=1, max_size=6))

    starters = [card for card in cards if rank(card) not in (wild, "JK")]
    if options.get("starter") == "plain":
        while sum(not effect_of(options["effects"], card) for card in starters) <= options["players"]:
            options["effects"].popitem()
        starters = [card for card in starters if not effect_of(options["effects"], card)]
    largest = (len(starters) - 1) // options["players"]
    by_table = [None] * (largest >= 7)
    options["hand_size"] = draw(
        st.sampled_from([*by_table, 1, min(2, largest), min(3, largest), largest]) | st.integers(1, largest)
    )
    return options
