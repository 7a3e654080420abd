"""The vectorized environment."""

import copy
import pickle

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.common.buffers import Buffers
from crazy_eights.envs.layout.base import named_arrays
from tests.support.seats import CUSTOM, HOUSE, PRESETS_AND_LAYOUTS


def everything(batch):
    observation, reward, terminated, truncated, info = batch.last()
    return [*observation.values(), reward, terminated, truncated, *info.values(), batch.rewards, batch.agent_selection]


def run(batch, steps):
    """All the arrays from each step, as they were handed out."""
    seen = []
    for _ in range(steps):
        batch.step(batch.sample_actions())
        seen += everything(batch)
    return seen


def same(first, second):
    return all(np.array_equal(one, other) for one, other in zip(first, second, strict=True))


def presets_for(layout):
    return [preset for preset, shown_in in PRESETS_AND_LAYOUTS if shown_in == layout]


@pytest.mark.parametrize("layout", ["v0", "v1"])
@pytest.mark.parametrize("reward", ["win", "points"])
def test_each_table_plays_as_a_single_environment_across_restarts(reward, layout):
    presets = [ce.Rules.load(name, max_moves=400) for name in presets_for(layout)]  # so that every table ends a game
    rules = [*presets, CUSTOM, ce.Rules.load("online+last_card", players=7, max_moves=40)]
    batch = ce.vector_env(rules, len(rules), seed=3, reward=reward, observation=layout)
    batch.reset()
    singles = [ce.env(each, reward=reward, observation=layout) for each in rules]
    for single, seed in zip(singles, batch.seeds, strict=True):
        single.reset(seed=seed)
    games, endings = np.zeros(len(rules), int), [{} for _ in rules]
    for _ in range(700):
        actions = batch.sample_actions()
        batch.step(actions)
        observation, gathered, terminated, _, info = batch.last()
        games += terminated
        for table, single in enumerate(singles):
            single.step(actions[table])
            game, players = single.game, single.game.rules.players
            assert np.abs(batch.rewards[table, :players] - list(single.rewards.values())).max() < 1e-5
            assert not batch.rewards[table, players:].any()
            assert terminated[table] == game.done
            if game.done:
                assert np.flatnonzero(info["winners"][table]).tolist() == game.winners
                assert info["scores"][table, :players].tolist() == game.scores
                assert info["cut_short"][table] == game.cut_short
                for agent in single.agent_iter():
                    endings[table][agent] = endings[table].get(agent, 0) + single.last()[1]
                    single.step(None)
                single.reset()
            alone, gathered_alone, *_ = single.last()
            assert info["seat_terminated"][table] == (single.agent_selection in endings[table])
            gathered_alone += endings[table].pop(single.agent_selection, 0)
            assert f"player_{batch.agent_selection[table]}" == single.agent_selection
            for part in alone:
                batched, own = named_arrays(observation[part]), named_arrays(alone[part])
                assert all(batched[name][table].tobytes() == own[name].tobytes() for name in own)
            assert abs(gathered[table] - gathered_alone) < 1e-5
    assert games.all()
    assert batch.seeds == [single.game.seed for single in singles]


@pytest.mark.parametrize("options", [{}, {"history": 4}, {"skip_forced": True}])
@pytest.mark.parametrize("reward", ["win", "points"])
def test_last_gives_each_seat_every_result_once(reward, options):
    """With one card each, a seat can sit through a whole game, or be paid before its first choice."""
    rules = ["online", CUSTOM, ce.Rules.load("online", hand_size=1, target=20), "tiny", {"players": 7, "hand_size": 1}]
    batch, rows = ce.vector_env(rules, 20, seed=0, reward=reward, **options), np.arange(20)
    owed, ended, results = np.zeros((20, 7)), np.zeros((20, 7), bool), 0
    for _ in range(400):
        batch.step(batch.sample_actions())
        (_, gathered, terminated, _, info), acting = batch.last(), (rows, batch.agent_selection)
        owed += batch.rewards
        ended[terminated] = True
        assert gathered == pytest.approx(owed[acting], abs=1e-5)
        assert info["seat_terminated"].tolist() == ended[acting].tolist()
        results += np.count_nonzero(gathered[ended[acting]])
        owed[acting] = ended[acting] = 0
    assert results > 200
    batch.reset()
    for _ in range(3):
        _, gathered, _, _, info = batch.last()
        assert not gathered[::5].any() and not info["seat_terminated"][::5].any(), "a reset leaves nothing owed"
        batch.step(batch.sample_actions())


@pytest.mark.parametrize(("tables", "threads"), [(5, 1), (300, 1), (3100, 3)])
def test_a_table_does_not_depend_on_the_size_of_its_batch(tables, threads):
    small, large = ce.vector_env("online", 3, seed=1), ce.vector_env("online", tables, seed=1, threads=threads)
    for _ in range(150):
        actions = large.sample_actions()
        large.step(actions)
        small.step(actions[:3])
        assert same(everything(small), [array[:3] for array in everything(large)])


@pytest.mark.parametrize("wrong", [ce.CATCH, 61, -1, 2**40])
def test_an_illegal_action_names_its_table_and_moves_none(wrong):
    batch, untouched = ce.vector_env(num_envs=8, seed=0), ce.vector_env(num_envs=8, seed=0)
    actions = np.full(8, ce.DRAW)
    actions[5] = wrong
    with pytest.raises(ce.IllegalAction, match=r"table 5: .*57 \(draw\)"):
        batch.step(actions)
    assert same(run(batch, 5), run(untouched, 5))


@pytest.mark.parametrize("actions", [[57], [[57, 57]], [57.0, 57.0], [True, True], 57, ["draw", "draw"]])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    with pytest.raises(ValueError, match="expected 2 whole-number actions"):
        ce.vector_env(num_envs=2).step(actions)


def test_writing_on_the_mask_does_not_make_an_action_legal():
    batch = ce.vector_env(num_envs=2)
    batch.last()[0]["action_mask"][:] = 1
    with pytest.raises(ce.IllegalAction):
        batch.step([ce.CATCH, ce.CATCH])


def test_kept_arrays_and_views_of_them_never_change():
    batch, kept = ce.vector_env("mau_mau", 16, seed=0), []
    for step in range(60):
        batch.step(batch.sample_actions())
        if step % 5 < 2:
            kept += [(array[3:][::2], array[3:][::2].copy()) for array in everything(batch)]
    assert same(*zip(*kept, strict=True))


def test_memory_is_used_again_once_nothing_refers_to_it():
    buffers = Buffers((4, 8), np.uint8)
    row = buffers.take()[0]
    address = row.ctypes.data
    other = buffers.take()
    assert other.ctypes.data != address
    del row
    assert buffers.take().ctypes.data == address


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda batch: pickle.loads(pickle.dumps(batch))])
def test_a_copy_made_in_mid_game_plays_on_alike(duplicate):
    batch = ce.vector_env(CUSTOM, 8, seed=2, reward="points")
    run(batch, 20)
    twin = duplicate(batch)
    assert same(run(twin, 100), run(batch, 100))


def test_a_seed_repeats_its_games_and_no_seed_moves_on():
    batch = ce.vector_env(CUSTOM, 4, seed=7)
    batch.reset()
    seeds, seen = batch.seeds, run(batch, 30)
    batch.reset()
    assert not set(batch.seeds) & set(seeds)
    batch.reset(seed=np.int64(7))
    assert same(run(batch, 30), seen)
    assert not set(ce.vector_env(CUSTOM, 4, seed=8).seeds) & set(seeds)


@pytest.mark.parametrize("settings", [{"observation": "v0"}, {"observation": "v1", "history": 4}])
def test_the_spaces_hold_what_it_returns(settings):
    batch = ce.vector_env(presets_for(settings["observation"]), 28, seed=0, **settings)
    for _ in range(100):
        batch.step(actions := batch.sample_actions())
        assert actions in batch.action_space
        assert batch.last()[0] in batch.observation_space
    assert batch.single_observation_space == ce.env(**settings).observation_space("player_0")


@pytest.mark.parametrize("setting", [{"num_envs": 0}, {"num_envs": 10**9}, {"threads": 0}, {"seed": -1}, {"rules": []}])
def test_settings_out_of_range_are_refused(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ce.vector_env(**setting)


@pytest.mark.parametrize("reward", ["win", "points"])
def test_skipping_forced_moves_stops_only_at_choices_and_loses_no_reward(reward):
    """With one card each, many hands and some whole games pass without a choice."""
    rules = [CUSTOM, ce.Rules.load("online", hand_size=1, target=20), ce.Rules.load("online", hand_size=1), HOUSE]
    batch = ce.vector_env(rules, 4, seed=0, reward=reward, skip_forced=True, observation="v1")
    played, paid, games = [(seed, []) for seed in batch.seeds], np.zeros((4, 4)), np.zeros(4)
    for _ in range(600):
        assert (batch.last()[0]["action_mask"].sum(1) > 1).all()
        batch.step(actions := batch.sample_actions())
        paid += batch.rewards
        for table, (seed, choices) in enumerate(played):
            choices.append(actions[table])
            if batch.last()[2][table]:
                game, totals = ce.Game(rules[table], seed), 0
                while not game.done:
                    legal, earlier = game.legal_actions(), game.last_hand
                    game.apply(choices.pop(0) if legal[1:] else legal[0])
                    totals += np.array(game.last_hand.rewards[reward]) if game.last_hand is not earlier else 0
                assert not choices and paid[table, : len(totals)] == pytest.approx(totals, abs=1e-5)
                assert np.flatnonzero(batch.last()[4]["winners"][table]).tolist() == game.winners
                played[table], paid[table] = (batch.seeds[table], []), 0
                games[table] += 1
    assert games.min() > 2


def test_rules_without_any_choice_do_not_hang():
    batch = ce.vector_env({"presets": "online", "hand_size": 1, "max_moves": 1}, 2, seed=0, skip_forced=True)
    batch.step(batch.sample_actions())
    assert batch.last()[2].all()


def test_hidden_hands_are_every_seats_cards():
    batch = ce.vector_env(["big_table", "online"], 2, seed=0)
    hands = batch.hidden_hands()
    assert hands.shape == (2, 6, 53) and not hands[1, 2:].any()
    for rules, seed, table in zip(batch.rules, batch.seeds, hands, strict=True):
        for seat in range(rules.players):
            assert np.repeat(np.arange(53), table[seat]).tolist() == ce.Game(rules, seed).hand(seat)
