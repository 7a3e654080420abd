import dataclasses
import itertools
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import Phase, given
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from crazy_eights.agents.search.sampler import Sampler, sample_game
from crazy_eights.envs.actions import CARDS
from crazy_eights.envs.cards import parse_card
from crazy_eights.envs.game import Game
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.views.view import cards_of
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, finish, hand, play, wander


def all_cards(game):
    hands = [card for seat in range(game.rules.players) for card in game.hand(seat)]
    return sorted(hands + game.stock + game.discards)


def played_again(sampler):
    """Deal and draw the cards where the sampler has put them, and let the engine judge every public move."""
    view, chain, size = sampler.view, sampler.chain, sampler.view.rules.hand_size
    order = iter(chain.pieces["card"][chain.slots["piece"]].tolist())
    hands = [list(itertools.islice(order, size)) for _ in view.hand_sizes]
    from_first = hands[view.dealer + 1 :] + hands[: view.dealer + 1]
    game = Game(
        view.rules, 0, dealer=view.dealer, stock=[*itertools.chain(*zip(*from_first, strict=True)), view.starter]
    )
    for _, action, taken, _ in chain.log.tolist():
        tables, stock, drawn = game.to_table(), game.stock, list(itertools.islice(order, taken))
        for card in drawn:
            if not stock:
                stock = game.discards
                stock.remove(game.top)
                tables["pile"], tables["pile_size"] = np.arange(53) == game.top, 1
            stock.remove(card)
        tables["stock_size"] = len(stock) + taken
        tables["stock"][0, : len(stock) + taken] = stock + drawn[::-1]
        game = Game.from_table(view.rules, tables, chain.log)
        game.apply(action)
    return game


@examples(100, phases=[Phase.generate])
@given(any_rules(), SEEDS)
def test_a_sampled_game_looks_the_same_and_could_really_have_happened(options, seed):
    rules = Rules.load(options)
    for number, game in enumerate(itertools.islice(wander(Game(rules, seed), seed), 7, 200, 32)):
        seat = (game.player + number % 2) % rules.players
        view = game.view(seat)
        sampler = Sampler(view, seed, read_play=number % 3 > 0)
        sample = next(sampler)
        assert sample.view(seat) == view
        np.testing.assert_equal(sample.observe(seat, "v1"), game.observe(seat, "v1"))
        assert all_cards(sample) == list(rules.cards)
        table = game.to_table()[0]
        if table["reshuffles"]:
            assert not Counter(sample.stock) - Counter(cards_of(table["recycled"]))
        # Which of two copies came with which reshuffle is only kept track of for the latest, and not always settled.
        if len(set(rules.cards)) == len(rules.cards) or (table["reshuffles"] <= 1 and not sampler.chain.surplus.any()):
            again = played_again(sampler)
            assert all(again.hand(each) == sample.hand(each) for each in range(rules.players))
            assert seat == game.player or again.legal_actions() == sample.legal_actions()


def is_allowed(sampler, cards):
    """Whether the constraints allow these cards, in the order of the slots."""
    chain = sampler.chain
    slots, pieces, places = chain.slots, chain.pieces, np.arange(len(chain.slots))
    fits = (pieces["card"][:, None] == cards) & (slots["barred"] >> cards & 1 == 0)
    fits &= (pieces["earliest"][:, slots["owner"]] <= places) & (places < pieces["stop"][:, None])
    return (maximum_bipartite_matching(csr_array(fits)) >= 0).all()


@examples(150, phases=[Phase.generate])
@given(any_rules(target=None) | any_rules(house=True, target=None, drawn_card="must_play"), SEEDS)
def test_the_true_deal_is_never_ruled_out(options, seed):
    game, taken = Game(options, seed), []
    seats = range(game.rules.players)
    dealt = [card for seat in seats for card in game.hand(seat)]
    chance = random.Random(seed)
    while not game.done and len(game.actions) < 90:
        if len(game.actions) % 11 == 5:
            sampler = Sampler(game.view(chance.choice(seats)), seed, read_play=False)
            assert is_allowed(sampler, np.array([*dealt, *taken, *game.stock]))
        owner = int(game.to_table()["turn"][0])
        before = len(game.view(owner).draws)
        game.apply(chance.choice(game.legal_actions()))
        taken += game.view(owner).draws[before:]


def shares(view, seat, games=400, **options):
    """How often the seat holds each card."""
    held = Counter(card for game in itertools.islice(Sampler(view, 0, **options), games) for card in hand(game, seat))
    return Counter({card: times / games for card, times in held.items()})


def after_a_draw_on_hearts(rules):
    game = deal(rules, ["2H 3C 4C", "5S 6S 7D"], starter="9H", stock="KH")
    play(game, "2H draw KH")
    return game.view()


def test_a_player_who_had_to_draw_holds_nothing_that_matched():
    held = shares(after_a_draw_on_hearts("online"), 1, read_play=False)
    assert not [card for card in held if card[-1] == "H" or card[0] in "28"]
    # The other 31 unseen cards are equally likely to be among its three.
    assert len(held) == 31
    assert all(share == pytest.approx(3 / 31, abs=0.06) for share in held.values())


def test_a_draw_by_choice_is_only_evidence():
    view = after_a_draw_on_hearts("classic")
    hearts = [
        sum(share for card, share in shares(view, 1, read_play=read_play).items() if card[-1] == "H")
        for read_play in (True, False)
    ]
    assert 0 < hearts[0] < hearts[1] / 3


def hearts_among(view):
    """How many hearts or eights seat 1 holds in each sample."""
    games = itertools.islice(Sampler(view, 0, read_play=False), 1500)
    return {sum(card[-1] == "H" or card[0] == "8" for card in hand(game, 1)) for game in games}


@pytest.mark.parametrize(
    ("options", "moves", "possible"),
    [
        ({"max_draws": 1}, "5H draw pass", {0, 1, 2, 3}),
        ({"max_draws": 1, "drawn_card": "must_play"}, "5H draw pass", {0, 1, 2}),
        ({"max_draws": 1, "drawn_card": "must_play", "voluntary_draw": False}, "5H draw pass", {0}),
        ({"drawn_card": "ends_turn", "voluntary_draw": False}, "5H draw", {0, 1}),
        ({"effects": {5: {"draw": 1}}, "penalty_ends_turn": False, "max_draws": 1, "voluntary_draw": False},
         "5H draw draw pass", {0, 1}),
    ],
)  # fmt: skip
def test_what_a_draw_proves_under_house_rules(options, moves, possible):
    game = deal("classic", ["5H 3C", "6S 7D"], starter="9H", stock="KC KD", **options)
    play(game, moves)
    assert hearts_among(game.view()) == possible


def test_the_pass_that_ends_a_set_is_only_evidence():
    game = deal("online+sets", ["5H 3C 4C", "6H 7D KS"], starter="9H")
    play(game, "5H pass 6H pass")
    sixes = [shares(game.view(), 1, 1000, read_play=read_play)["6C"] for read_play in (True, False)]
    assert sixes[0] < 0.015 and sixes[1] == pytest.approx(2 / 47, abs=0.02)


def test_naming_a_suit_makes_it_likelier():
    game = deal("online", ["2H 3C 4C 5C", "8S 6S 7S 7D"], starter="9H")
    play(game, "2H 8S spades")
    by_suit = Counter()
    for card, share in shares(game.view(), 1).items():
        by_suit[card[-1]] += share
    assert by_suit["S"] > 1.5 * by_suit["D"]


def test_only_other_seats_are_taken_to_play_like_greedy():
    view = Game("online", 0).view()
    seats = Sampler(view, 0).sample(600).greedy_seats
    assert set(seats) == {0, 1 << view.next_seat} and np.mean(seats > 0) == pytest.approx(1 / 3, abs=0.07)


def test_a_seed_fixes_the_sample_and_the_game_plays_on():
    view = after_a_draw_on_hearts("online")
    assert sample_game(view, 1).stock == sample_game(view, 1).stock != sample_game(view, 2).stock
    assert finish(sample_game(view, 1)).winners


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="game is over"):
        sample_game(finish(Game("online", 0)).view(0))


def test_events_that_no_deal_explains_are_refused():
    game = deal("online", ["2H 3C 4C", "5S 6S 7D"], starter="9H", stock="KH")
    play(game, "2H draw KH")
    log = game.view().log
    log["action"][0] = parse_card("9C")  # so seat 1 lacked nines and clubs, and drew just one card
    lie = np.array(
        [(1, parse_card("AC"), 0, False), (0, parse_card("3C"), 0, False), (1, parse_card("KC"), 0, False)], log.dtype
    )
    log = np.concatenate([log[:2], lie])
    view = dataclasses.replace(game.view(), hand=(CARDS[parse_card("4C")],), _log=log.tobytes())
    with pytest.raises(ValueError, match="no deal agrees"):
        sample_game(view)
