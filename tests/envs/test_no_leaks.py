"""Redeal everything that a seat cannot know: nothing that it is given, or does, may change."""

import copy
import itertools
import random
from functools import partial

import numpy as np
import pytest
from hypothesis import given

from crazy_eights.agents.bots.builtin import CompiledAgent
from crazy_eights.agents.bots.choice import choose
from crazy_eights.agents.loading import NAMED, load_agent
from crazy_eights.agents.protocol import PlaysBatches, has, layout_read_by
from crazy_eights.agents.tables.gym_env import CrazyEightsEnv
from crazy_eights.envs.actions import IllegalAction
from crazy_eights.envs.adapters.aec import CrazyEightsAEC
from crazy_eights.envs.adapters.vector import NO_ACTIONS, VectorEnv
from crazy_eights.envs.cards import CARD_KINDS, parse_card
from crazy_eights.envs.engine.state import NO_CARD
from crazy_eights.envs.engine.tokens import token_name
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout import LAYOUTS
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.variation import variation_of
from crazy_eights.envs.views.view import View
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander

HOUSE = [
    "pesten",
    "pesten+sets+partners",
    {"preset": "switch+sets", "players": 3, "starter": "plain", "drawn_card": "must_play"},
    {"preset": "mau_mau+partners", "players": 6, "drawn_card": "ends_turn"},
]


def redeal(table, players, seat, chance):
    """Shuffle the other hands into the stock and deal them again, in place, and change every shuffle to come."""
    others = [other for other in range(players) if other != seat]
    stock = table["stock"][: table["stock_size"]]
    hidden = [*stock, *np.repeat(np.arange(CARD_KINDS), table["hands"][others].sum(axis=0, dtype=int))]
    chance.shuffle(hidden)
    for other in others:
        cards = [int(hidden.pop()) for _ in range(table["sizes"][other])]
        table["hands"][other] = np.bincount(np.array(cards, int), minlength=CARD_KINDS)
        table["held"][other] = sum(1 << card for card in set(cards))
        if other == table["turn"] and table["drawn"] != NO_CARD:
            table["drawn"] = cards[0]
    table["stock"] = hidden + [chance.randrange(52)] * (len(table["stock"]) - len(hidden))
    table["seed"] = table["card_stream"] = chance.getrandbits(63)
    if seat != table["player"]:
        table["legal"] = chance.getrandbits(61)


def redealt(game, seat, chance):
    twin = game.clone()
    redeal(twin._table, game.rules.players, seat, chance)
    return twin


def observed(rules, observe):
    """The rows and masks in every layout that shows these rules."""
    seen = ((layout, *observe(layout)) for layout in LAYOUTS.values() if layout.shows(rules))
    return [(layout.rows_of(observation).tobytes(), mask.tobytes()) for layout, observation, mask in seen]


def all_that_is_given(game, seat):
    view = game.view(seat)
    arrays = [array.tobytes() for array in (view.to_table(), game.history(seat, 256), view.history(256))]
    observations = observed(game.rules, partial(game.observe, seat))
    return view, view.to_json(), view.information_state(), str(view), view.prompt(), view.tokens(), observations, arrays


@examples(60)
@given(any_rules(), SEEDS)
def test_the_observation_mask_and_view_ignore_hidden_cards(options, seed):
    chance = random.Random(seed)
    for game in itertools.islice(wander(Game(options, seed), seed), seed % 5, 150, 5):
        seat = chance.choice([game.player, chance.randrange(game.rules.players)])
        assert all_that_is_given(redealt(game, seat, chance), seat) == all_that_is_given(game, seat)


@examples(60)
@given(any_rules(), SEEDS)
def test_the_observation_follows_from_the_written_view_alone(options, seed):
    """So no hidden card can have left a trace in the history features along the way."""
    for game in itertools.islice(wander(Game(options, seed), seed), seed % 17, 200, 17):
        seat = len(game.actions) % game.rules.players
        view = View.from_json(game.view(seat).to_json())
        assert view == game.view(seat)
        assert observed(game.rules, view.observe) == observed(game.rules, partial(game.observe, seat))


@pytest.mark.parametrize(
    "preset", ["classic", "online+draw_one+online_actions", "switch+last_card", "mau_mau", *HOUSE], ids=str
)
def test_the_same_moves_from_another_deal_look_the_same(preset):
    """Here the engine itself plays both deals, which differ in the cards that seat 0 has not met."""
    rules, compared = Rules.load(preset, **({} if "partners" in str(preset) else {"players": 3})), 0
    for seed in range(40):
        *_, game = itertools.islice(wander(Game(rules, seed), seed), 20)
        met = {*game.hand(0), *game.discards}
        hidden = [card for card in sorted(set(rules.cards) - met) if not rules.cannot_start(card)]
        swap = dict(zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True))
        twin = Game(rules, seed + 1, dealer=game.dealer, stock=[swap.get(c, c) for c in game.first_stock])
        try:
            for action in game.actions:
                twin.apply(action)
        except IllegalAction:
            continue  # with those cards somebody could not have drawn
        # The scores of a finished hand are public, and a reshuffle deals seat 0 other cards.
        if not game.done and not any(event.type == "reshuffle" for event in game.events):
            assert all_that_is_given(twin, 0) == all_that_is_given(game, 0)
            compared += twin.hand(1) != game.hand(1)
    assert compared >= 3


@examples(60)
@given(any_rules(), SEEDS)
def test_the_history_names_no_card_but_the_public_ones_and_the_seats_own(options, seed):
    *_, game = itertools.islice(wander(Game(options, seed), seed), 60)
    for seat in range(game.rules.players):
        onlooker = Game.from_table(game.rules, game.to_table(), game.view().log)
        tokens, public = game.history(seat, 256), onlooker.history(seat, 256)
        own = [token_name(token).split() for token in tokens[tokens != public]]
        played = [event.card for event in game.events if event.type == "play" and event.seat == seat]
        assert {kind for kind, _ in own} <= {"dealt", "drew"}
        assert tokens[0] or sorted(parse_card(card) for _, card in own) == sorted([*game.hand(seat), *played])


def test_keeping_a_playable_card_looks_like_missing():
    seen = []
    for drawn in ("9H", "KS"):
        game = deal("online+draw_one", hands=["2C 3C", "4C 5C"], starter="7H", stock=drawn)
        play(game, "draw")
        seen.append(all_that_is_given(game, 1))
        play(game, "pass")
        seen.append(all_that_is_given(game, 1))
    assert seen[:2] == seen[2:]


@pytest.mark.parametrize(
    ("rules", "others", "drawn", "moves"),
    [
        ("sets", ("2H 2C 9C", "2H 3C 9C"), ("KS", "KS"), "2H pass"),
        ({"drawn_card": "ends_turn"}, ("2C 3C 4C", "2C 3C 4C"), ("9H", "KS"), "draw"),
        ({"drawn_card": "must_play"}, ("2C 3C 4C", "2C 3C 4C"), ("9H", "KS"), "draw"),
    ],
    ids=["ending a set early", "a draw that ends the turn", "a drawn card, before it is played"],
)
def test_what_a_house_rule_forces_looks_like_what_it_leaves_open(rules, others, drawn, moves):
    games = [deal(rules, [hand, "4D 5D 6D"], "7H", stock) for hand, stock in zip(others, drawn, strict=True)]
    for move in moves.split():
        for game in games:
            game.apply(move)
        assert all_that_is_given(games[0], 1) == all_that_is_given(games[1], 1)


def test_a_partners_cards_are_as_hidden_as_an_opponents():
    hands = ["2H 3C 9C", "4H 5C 6C", "8S KH 4D", "9H 9D 9S"], ["2H 3C 9C", "4H 8S 4D", "5C KH 6C", "9H 9D 9S"]
    games = [deal("partners+sets", each, "7H") for each in hands]
    for move in ("2H", "pass", "4H", "pass", "KH", "pass"):
        for game in games:
            game.apply(move)
        assert all_that_is_given(games[0], 0) == all_that_is_given(games[1], 0)
    assert games[0].hand(2) != games[1].hand(2)


def test_a_view_holds_no_seed():
    assert "123456789" not in Game("classic", 123456789).view().to_json()


@pytest.mark.parametrize("observation", ["v0", "v1"])
def test_a_batch_ignores_hidden_cards(observation):
    rules = ["switch", "big_table+last_card", "online+penalty_scoring", *HOUSE * (observation == "v1")]
    batch, chance = VectorEnv(rules, 42, seed=0, history=16, observation=observation), random.Random(0)
    for _ in range(40):
        batch.step(batch.sample_actions())
    twin = copy.deepcopy(batch)
    for table in twin._tables:
        redeal(table, batch.rules[table["variation"]].players, table["player"], chance)
    assert not np.array_equal(twin._tables["hands"], batch._tables["hands"])
    for each in (batch, twin):
        each._advance(NO_ACTIONS)  # observe again
    np.testing.assert_equal(twin.last(), batch.last())


@pytest.mark.parametrize(
    ("rules", "observation", "moves"),
    [("draw_one", "v0", "2H 4H draw pass draw pass"), ("draw_one+sets", "v1", "2H pass 4H pass draw pass draw pass")],
)
def test_pettingzoo_gives_an_agent_the_same_under_another_deal(rules, observation, moves):
    given_to_seat_0 = []
    for seed, (hidden, drawn) in enumerate([("4H 4C 5C", "KS"), ("4H 8S KH", "9H")]):
        script = deal(rules, hands=["2H 3C 6C", hidden], starter="7H", stock=f"QD {drawn}", seed=seed)
        env = CrazyEightsAEC(script.rules, history=16, observation=observation)
        env.reset(seed, {"dealer": script.first_dealer, "stock": script.first_stock})
        steps = []
        for move in moves.split():
            env.step(move)
            steps.append(copy.deepcopy((env.observe("player_0"), env.infos, env.rewards, env.agent_selection)))
        given_to_seat_0.append(steps)
    np.testing.assert_equal(*given_to_seat_0)


@pytest.mark.parametrize(("rules", "observation"), [({"players": 4}, "v0"), ("partners+sets", "v1")])
def test_gymnasium_gives_the_learner_the_same_after_a_redeal(rules, observation):
    """Drawing by choice keeps the turn, so the redeal can leave the learner's next card where it was."""
    env = CrazyEightsEnv(rules, "greedy", history=16, observation=observation)
    env.reset(seed=0)
    twin = copy.deepcopy(env)
    table = twin.tables.arena.tables[0]
    table["stock_size"] -= 1
    next_card = table["stock"][table["stock_size"]]
    redeal(table, 4, table["player"], random.Random(0))
    table["stock"][table["stock_size"]] = next_card
    table["stock_size"] += 1
    assert not np.array_equal(table["hands"], env.tables.arena.tables[0]["hands"])
    np.testing.assert_equal(twin.step("draw"), env.step("draw"))


@pytest.mark.filterwarnings("ignore:.*train")
@pytest.mark.parametrize("name", NAMED)
def test_no_built_in_agent_sees_a_hidden_card(name):
    chance = random.Random(0)
    agent = load_agent("hard" if name == "master" else name)
    reads_v0 = has(agent, PlaysBatches) and not layout_read_by(agent).shows_house_rules
    for seed, rules in enumerate(
        ["online", "classic", "switch+last_card", "online+big_table+online_actions", *HOUSE * (not reads_v0)]
    ):
        choices = (game for game in wander(Game(rules, seed), seed) if len(game.legal_actions()) > 1)
        for game in itertools.islice(choices, 0, 30, 5):
            twin = redealt(game, game.player, chance)
            assert load_agent(name, seed=1).act(twin.view()) == load_agent(name, seed=1).act(game.view())


COMPILED = [name for name in NAMED if isinstance(load_agent(name), CompiledAgent)]


@pytest.mark.parametrize("name", COMPILED)
def test_no_agent_that_plays_inside_the_engine_peeks(name):
    """These are handed the true table, so here there is something to peek at."""
    chance, bot = random.Random(0), load_agent(name).bot[0]
    for seed, rules in enumerate(
        ["online", "classic", "switch+last_card", "big_table+action_cards", "mau_mau", *HOUSE] * 4
    ):
        for game in itertools.islice(wander(Game(rules, seed), seed), 60):
            tables = game.to_table().repeat(2)
            redeal(tables[1], game.rules.players, game.player, chance)
            assert len({choose(table, variation_of(game.rules)[0], bot) for table in tables}) == 1
