"""The observation `memory` shows every event once, nothing older, and the same in every environment."""

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs.layout.memory import EVENTS
from crazy_eights.envs.views.recent import since_last_decision
from tests.support.seats import CUSTOM, HOUSE

RULES = ["online", "classic", CUSTOM, HOUSE, "pesten", "switch+reshuffle+sets"]


def positions(rules, seed, most=150):
    game, generator = ce.Game(rules, seed), np.random.default_rng(seed)
    for _ in range(most):
        if game.done:
            return
        yield game
        game.apply(generator.choice(game.legal_actions()))


def events(seen):
    return [token for token in seen["events"].tolist() if token]


def equal(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[name], other[name]) for name in one)


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_the_events_of_a_seats_decisions_add_up_to_its_whole_hand(rules):
    for seed in range(6):
        told = {}
        for game in positions(rules, seed):
            if len(game.legal_actions()) > 1 and len(new := events(game.observe(observation="memory")[0])) < EVENTS:
                told.setdefault((game.player, game.hand_number), []).extend(new)
                assert told[game.player, game.hand_number] == game.view().tokens(sort_penalties=True)
            elif len(game.legal_actions()) > 1:
                break


def test_it_shows_the_table_as_it_lies():
    view = ce.position("online", "7H 8S KD", "7S", [3, 2, 5], stock_size=20)
    seen, _ = view.observe("memory")
    assert [ce.card_code(card) for card in np.flatnonzero(seen["hand"])] == ["KD", "7H", "8S"]
    assert (ce.card_code(seen["top"].argmax()), seen["suit"].tolist()) == ("7S", [0, 0, 0, 1])
    assert seen["sizes"].tolist() == [20, 3, 2, 5, 0, 0, 0, 0] and not seen["events"].any()


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_a_view_gives_the_same_with_its_past_and_without(rules):
    cut = 0
    for seed in range(3):
        for game in positions(rules, seed, 80):
            seen, view = game.observe(observation="memory")[0], game.view()
            recent = since_last_decision(view)
            assert equal(seen, ce.View.from_json(view.to_json()).observe("memory")[0])
            assert equal(seen, recent.observe("memory")[0]) and recent.legal_actions() == view.legal_actions()
            if view.last_decision is not None:
                played = {event.card for event in recent.events} | {ce.parse_card(recent.origin.top)}
                assert set(recent.discards) <= played | set(map(ce.parse_card, recent.origin.gone))
                assert recent.steps == view.steps[view.last_decision :] and recent.starter is None
                cut += len(recent.discards) < len(view.discards)
    assert cut > 10


@pytest.mark.parametrize("skip_forced", [False, True])
def test_many_tables_show_what_a_game_does(skip_forced):
    batch = ce.vector_env("mau_mau", 8, 0, observation="memory", skip_forced=skip_forced)
    games = [ce.Game("mau_mau", seed) for seed in batch.seeds]
    for _ in range(6):
        seen, actions = batch.last()[0]["observation"], batch.sample_actions()
        for row, game in enumerate(games):
            while skip_forced and len(game.legal_actions()) == 1:
                game.apply(game.legal_actions()[0])
            assert equal({name: part[row] for name, part in seen.items()}, game.observe(observation="memory")[0])
            game.apply(actions[row])
        batch.step(actions)


def test_a_learners_tables_show_what_its_views_do():
    tables = ce.LearnerTables("online", 16, "greedy", observation="memory", keep_logs=True)
    tables.reset(0)
    for _ in range(12):
        rows, _, seen, masks = tables.decisions()
        for place, row in enumerate(rows):
            assert equal(
                {name: part[place] for name, part in seen.items()}, tables.arena.view(row).observe("memory")[0]
            )
        tables.restart(tables.act(rows, masks.argmax(1)).ended)


def test_an_sb3_model_that_was_trained_on_it_is_an_agent():
    from sb3_contrib import MaskablePPO

    env = ce.sb3_env("online", num_envs=8, observation="memory", seed=0)
    model = MaskablePPO("MultiInputPolicy", env, n_steps=8, batch_size=64).learn(64)
    assert len(ce.benchmark(model, "memory", games=4).tasks) == 2
    assert ce.load_agent(model).trained_on == [ce.Rules.load("online")]
