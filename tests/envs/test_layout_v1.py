"""The observation v1: its values, its symmetries, and that it shows every rule."""

import random
from contextlib import suppress
from itertools import islice

import numpy as np
import pytest
import torch
from hypothesis import Phase, given
from hypothesis import strategies as st

import crazy_eights as ce
from crazy_eights.common.limits import MAX_PENALTY, MAX_TARGET
from crazy_eights.envs.cards import JOKER, RANKS, SUITS, card_code
from crazy_eights.envs.layout import layout_of
from crazy_eights.envs.layout.v1 import LAYOUT
from crazy_eights.envs.layout.v1_channels import CARD_RULES, TABLE_RULES
from crazy_eights.envs.rules.options import FIELDS, PLAIN_OPTIONS
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.plain_v1 import plain_observation
from tests.support.table import deal, play, wander

EXTREME = {
    "preset": "jokers_wild+reshuffle+sets",
    "decks": 2,
    "stacking": "any",
    "effects": {rank: {"draw": MAX_PENALTY, "stacks": True} for rank in RANKS[:4]},
    "points": dict.fromkeys([*RANKS, "JK"], 1000),
    "target": MAX_TARGET,
}


def channel(observation, part, name):
    return observation[part][..., ce.CHANNELS[part][name]]


def observed(game, seat=None):
    return game.observe(seat, "v1")[0]


def test_every_channel_is_as_in_plain_python():
    used = set()

    def compare(game, seat):
        found = observed(game, seat)
        for key, wanted in plain_observation(game, seat).items():
            assert np.abs(channel(found, *key) - wanted).max() < 1e-5, key
            used.update([key] * bool(wanted.any()))

    @examples(60, phases=[Phase.generate])
    @given(any_rules(), SEEDS)
    def compare_a_game(rules, seed):
        game, chance = ce.Game(rules, seed), random.Random(seed)
        for _ in islice(wander(game, seed), 300):
            if chance.random() < (0.04 if game.decision == "turn" else 0.1):
                compare(game, chance.choice([game.player, chance.randrange(game.rules.players)]))
        compare(game, 0)

    compare_a_game()
    every = {(part, name) for part, names in ce.CHANNELS.items() for name in names}
    assert every - used == {("table", "face_down")}  # which only positions have


def test_a_hand_worked_out_by_hand():
    game = deal("online", ["5H 5S 9H 8C", "2C 3C 4C KD"], "7H", stock="JH")
    play(game, "5H draw JH")
    seen, cards = observed(game), [ce.parse_card(code) for code in ("5S", "9H", "8C", "2H", "2D")]
    assert channel(seen, "cards", "playable")[cards].tolist() == [0, 1, 1, 0, 0]
    assert (2 * channel(seen, "cards", "own_followers")[cards]).tolist() == [0, 0, 0, 1, 0]
    assert (8 * channel(seen, "cards", "unseen_followers")[cards]).tolist() == [13, 11, 0, 11, 15]
    holds = channel(seen, "cards", "next_holds")
    assert (
        holds.sum() == pytest.approx(4) and holds[cards[3]] < 0.001 and 0.1 < holds[cards[4]] < 0.2
    )  # it lacks hearts


def test_with_two_players_and_no_stock_the_other_hand_is_certain():
    game = ce.Game("classic", 0)
    while game.stock:
        game.apply(game.legal_actions()[-1 if game.decision == "turn" and len(game.actions) % 5 else 0])
    theirs = np.bincount(game.hand(1 - game.player), minlength=53)
    assert theirs.any() and np.array_equal(channel(observed(game), "cards", "next_holds"), theirs)


@pytest.mark.parametrize("players", [2, 7])
def test_values_keep_to_their_bounds_under_extreme_rules(players):
    every_rules = [EXTREME | {"players": players}, {"decks": 2, "players": players, "hand_size": 95 // players}]
    batch = ce.vector_env(every_rules, 64, seed=0, observation="v1")
    for _ in range(400):
        batch.step(batch.sample_actions())
        rows = LAYOUT.rows_of(batch.last()[0]["observation"])
        assert ((rows >= 0) & (rows <= LAYOUT.high)).all()


def renamed(rules, suits, ranks):
    """The same game with its suits and ranks under other names, and what becomes of each action."""
    actions = [13 * suits[card // 13] + ranks[card % 13] for card in range(JOKER)]
    actions += [JOKER, *(ce.NAME_SUIT + suit for suit in suits), *range(ce.DRAW, 61)]
    changes = {
        "deck": "jokers54" if JOKER in rules.cards else "standard52",
        "suits": [SUITS[suits[SUITS.index(suit)]] for suit in rules.suits],
        "ranks": [RANKS[ranks[RANKS.index(rank)]] for rank in rules.ranks],
        "wild_rank": RANKS[ranks[RANKS.index(rules.wild_rank)]],
        "effects": {card_code(actions[card]): rules.effect(card).to_dict() for card in rules.cards},
        "points": {card_code(actions[card]): rules.points(card) for card in rules.cards},
    }
    return rules.to_dict() | changes, actions


@examples(30)
@given(any_rules(), SEEDS, st.permutations(range(4)), st.permutations(range(13)))
def test_renaming_suits_and_ranks_only_moves_rows(rules, seed, suits, ranks):
    game = ce.Game(rules, seed)
    other_rules, actions = renamed(game.rules, suits, ranks)
    other = ce.Game(other_rules, dealer=game.dealer, stock=[actions[card] for card in game.first_stock])
    for _ in wander(game, seed):
        if game.hand_number or game.to_table()["reshuffles"]:  # a shuffle goes by the cards' names
            break
        if game.actions:
            other.apply(actions[game.actions[-1]])
        found = observed(other)
        found |= {"cards": found["cards"][actions[:53]], "suits": found["suits"][suits]}
        assert np.abs(LAYOUT.rows_of(found) - LAYOUT.rows_of(observed(game))).max() < 1e-5


def how_it_plays(rules):
    """Equal for two rules only if they play alike."""

    def of_card(card):
        effect = rules.effect(card)
        does = effect.draw, effect.stacks or effect.cancels, effect.cancels, effect.seats_skipped(rules.players)
        return card, rules.is_wild(card), rules.points(card), *does, effect.reverse and rules.players > 2

    in_the_cards = {"deck", "decks", "ranks", "suits", "wild_rank", "wild_points"}
    return *map(of_card, rules.cards), *(getattr(rules, name) for name in PLAIN_OPTIONS if name not in in_the_cards)


def how_it_looks(rules, seed=0):
    """The channels that are the same in all its positions."""
    seen = observed(ce.Game(rules, seed))
    named = [("cards", name) for name in CARD_RULES] + [("table", name) for name in TABLE_RULES]
    return b"".join(channel(seen, *each).tobytes() for each in named)


@examples(30)
@given(any_rules(), any_rules(), SEEDS)
def test_rules_that_play_differently_never_look_the_same(first, second, seed):
    """Each option, and each entry of a table, is changed alone."""
    rules, changes = ce.Rules.load(first), [{name: second[name]} for name in FIELDS if name in second]
    for table in ("effects", "points"):
        changes += [{table: first.get(table, {}) | {key: entry}} for key, entry in second.get(table, {}).items()]
    changes += [{name: getattr(rules, name) + 1} for name in FIELDS if type(getattr(rules, name)) is int]
    plays, looks = how_it_plays(rules), how_it_looks(rules)
    for change in changes:
        other = rules
        with suppress(ValueError):
            other = ce.Rules.load(first | change)
        assert (how_it_looks(other, seed) == looks) == (how_it_plays(other) == plays), change


def test_neighbouring_values_look_different_up_to_their_limits():
    changes = [
        *({"effects": {"2": {"draw": cards}}} for cards in range(1, MAX_PENALTY + 1)),
        *({"points": {"KS": points}} for points in range(990, 1001)),
        *({"wild_points": points} for points in (255, 256, 999, 1000)),
        *({"max_draws": draws} for draws in (1, 2, 106, 107, 108)),
        *({"max_moves": moves} for moves in (1, 2, 4999, 5001, *range(99_990, 100_001))),
        *({"target": target} for target in (1, 2, 100, 101, *range(MAX_TARGET - 10, MAX_TARGET + 1))),
        *({"players": 3, "effects": {"J": effect}} for effect in ("skip", "again", "reverse", "stacks", "cancels")),
        {},
    ]
    assert len({*map(how_it_looks, changes)}) == len(changes)


@pytest.mark.parametrize("convert", [np.asarray, torch.as_tensor])
@pytest.mark.parametrize("batch", [(), (0,), (2, 3)])
def test_rows_and_their_presented_form_are_each_others_reverse(convert, batch):
    rows = convert(np.random.default_rng(0).random((*batch, LAYOUT.size), np.float32))
    presented = LAYOUT.present(rows)
    assert [tuple(part.shape[len(batch) : -1]) for part in presented.values()] == [(53,), (4,), (7,), ()]
    assert type(again := LAYOUT.rows_of(presented)) is type(rows) and np.array_equal(again, rows)
    with pytest.raises(ValueError, match="lacks seats"):
        LAYOUT.rows_of({name: part for name, part in presented.items() if name != "seats"})
    with pytest.raises(ValueError, match="expected cards of shape"):
        LAYOUT.rows_of(presented | {"cards": presented["cards"].swapaxes(-1, -2)})


def test_its_name_may_be_spelt_in_several_ways():
    assert {*map(layout_of, ["v1", " V1", 1, "1", "CrazyEights-v1", LAYOUT])} == {LAYOUT}
    with pytest.raises(ValueError, match="unknown observation 'v2': choose from v0, v1, memory"):
        layout_of("v2")
