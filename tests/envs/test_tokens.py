"""History tokens: the same in every environment, and just what a scribe at the seat would have written."""

import copy
import json
import pickle
import random
import re
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from pettingzoo.test import api_test

import crazy_eights as ce
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.seats import CUSTOM, ENV_ID, HURRIED
from tests.support.table import deal, play

VARIATIONS = [CUSTOM, HURRIED, ce.Rules.load("switch+last_card+big_table")]


def names(tokens):
    return [ce.token_name(token) for token in tokens if token]


def test_a_hand_as_each_seat_sees_it():
    game = deal("action_cards", ["2H 8S 9C", "4C 5C KD"], starter="7H", stock="QD 3S")
    play(game, "2H draw 8S clubs")
    opening = "starter 7H, +{0} plays 2H, +{1} draw"
    first = f"dealt 9C, dealt 2H, dealt 8S, {opening.format(0, 1)}, +0 plays 8S, +0 clubs"
    second = f"dealt 4C, dealt 5C, dealt KD, {opening.format(1, 0)}, drew QD, drew 3S, +1 plays 8S, +1 clubs"
    assert [", ".join(names(game.history(seat))) for seat in (0, 1)] == [first, second]
    assert names(game.history(1, 2)) == ["+1 plays 8S", "+1 clubs"]


def test_the_numbers_are_fixed():
    tokens = (0, 1, 2, 55, 108, 109, 162, 163, 224, ce.HISTORY_TOKENS - 1)
    assert ", ".join(map(ce.token_name, tokens)) == (
        "padding, reshuffle, starter AC, dealt AC, dealt ?, drew AC, drew ?, +0 plays AC, +1 plays AC, +6 catch"
    )


@examples(40)
@given(any_rules(), SEEDS)
def test_they_are_what_a_scribe_would_write(options, seed):
    game, chance = ce.Game(options, seed), random.Random(seed)
    seat, players = seed % game.rules.players, game.rules.players

    def opening():
        return [*(f"dealt {ce.card_code(card)}" for card in game.hand(seat)), f"starter {ce.card_code(game.top)}"]

    written = opening()
    while not game.done and len(game.actions) < 300:
        mover, action = game.player, chance.choice(game.legal_actions())
        hand, events, number = Counter(game.hand(seat)), len(game.events), game.hand_number
        game.apply(action)
        if game.hand_number > number:
            written = opening()
            continue
        written.append(f"+{(mover - seat) % players} {'plays ' * (action < ce.NAME_SUIT)}{ce.action_name(action)}")
        written += ["reshuffle" for event in game.events[events:] if event.type == "reshuffle"]
        written += [f"drew {ce.card_code(card)}" for card in sorted((Counter(game.hand(seat)) - hand).elements())]
    assert names(game.history(seat, 256)) == names(game.view(seat).history(256)) == written[-256:]
    unknown = [re.sub("(dealt|drew) .*", r"\1 ?", name) for name in written[-256:]]
    data = json.loads(game.view(seat).to_json())
    assert names(ce.View.from_json(data).history(256)) == written[-256:]
    without_draws = ce.View.from_json(data | {"draws": None})
    assert names(without_draws.history(256)) == (unknown if data["draws"] else written[-256:])


def test_copies_and_guesses_keep_the_history():
    game = ce.Game("online", 3)
    for _ in range(25):
        game.apply(game.legal_actions()[0])
    before, seat = game.history(length=99).tolist(), game.player
    for twin in (game.clone(), pickle.loads(pickle.dumps(game)), ce.sample_game(game.view(), 0)):
        assert twin.history(length=99).tolist() == before
        twin.apply(twin.legal_actions()[0])
        assert twin.history(seat, 99).tolist() != before == game.history(length=99).tolist()


@pytest.mark.parametrize("skip_forced", [False, True])
def test_a_batch_gives_those_of_single_environments(skip_forced):
    batch = ce.vector_env(VARIATIONS, 3, seed=0, history=20, skip_forced=skip_forced)
    singles = [ce.env(rules, history=20) for rules in VARIATIONS]
    for single, seed in zip(singles, batch.seeds, strict=True):
        single.reset(seed=seed)
    for _ in range(400):
        observation, actions = batch.last()[0], batch.sample_actions()
        for table, single in enumerate(singles):
            while single.game.done or (skip_forced and len(single.game.legal_actions()) == 1):
                single.reset() if single.game.done else single.step(single.game.legal_actions()[0])
            np.testing.assert_equal({name: part[table] for name, part in observation.items()}, single.last()[0])
            single.step(actions[table])
        batch.step(actions)
    assert batch.observation_space.contains(batch.last()[0])


@pytest.mark.parametrize("rules", VARIATIONS)
def test_a_learner_and_its_opponents_get_those_of_the_game(rules):
    seen = []

    class Reader:
        history_length = 9

        def act_batch(self, observations, masks, history):
            seen.append(history[0].tolist())
            return masks.argmax(1)

    tables = ce.LearnerTables(rules, 1, Reader(), history=9)
    tables.reset(0, seeds=[5])
    while len((decisions := tables.decisions()).rows):
        tables.act(decisions.rows, Reader().act_batch(*decisions[2:], tables.history(decisions.rows)))
    game, expected = ce.Game(rules, 5), []
    while not game.done:
        expected += [game.history(length=9).tolist()] * (len(game.legal_actions()) > 1)
        game.apply(game.legal_actions()[0])
    assert expected and seen[: len(expected)] == expected


@pytest.mark.filterwarnings("ignore:.*forfeits the game")
def test_gymnasium_and_sb3_give_the_learners_own():
    options = {"seat": 1, "dealer": 0, "stock": ce.Game("classic", 0).first_stock}
    expected = ce.Game("classic", 0, dealer=0, stock=options["stock"]).history(1, 12)
    single, sb3 = gymnasium.make(ENV_ID, history=12), ce.sb3_env("classic", 2, history=12)
    batch = gymnasium.make_vec(ENV_ID, 2, history=12, autoreset_mode="SameStep")
    sb3.set_options(options)
    for observation in (single.reset(options=options)[0], batch.reset(options=options)[0], sb3.reset()):
        assert (observation["history"] == expected).all()
    assert (single.view().history(12) == expected).all()
    final = batch.step([ce.CATCH, ce.DRAW])[4]["final_obs"]
    assert batch.single_observation_space.contains(final[0]) and final[1] is None
    check_env(copy.deepcopy(single))


@pytest.mark.filterwarnings("ignore")
def test_pettingzoo_accepts_them():
    api_test(ce.env(CUSTOM, history=16), 200)


@pytest.mark.parametrize("length", [-1, 257, 1.5, "many"])
def test_a_wrong_length_is_refused(length):
    with pytest.raises(ValueError, match="history is a number of tokens from 0 to 256"):
        ce.vector_env(history=length)
