"""The settings that make a policy like `hard`: mixtures, forgetful tables, briskness, Muon and the fitted chance."""

import numpy as np
import pytest
import torch

import crazy_eights as ce
from crazy_eights.agents.networks.module import network_of
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.agents.play_style import LATENESS, lateness
from crazy_eights.export.browser import policy_of
from crazy_eights.training import value_fit
from crazy_eights.training.algorithms.optimizers import MuonWithAdam, optimizer_tensors, restore_optimizer
from crazy_eights.training.learners import make_network
from crazy_eights.training.recipes.sources import load_recipe
from crazy_eights.training.tables import RecipeTables
from tests.support.tiny import TINY


def tables_of(network="suits", **settings):
    recipe = load_recipe({"network": network, "opponents": "self", "ppo": {"tables": 200}} | settings)
    tables = RecipeTables(recipe, {}, None, make_network(recipe))
    tables.reset(0)
    return tables


def channel(observations, part, name):
    return observations[part][..., ce.CHANNELS[part][name]]


@pytest.mark.parametrize(
    ("network", "rules", "by_choice"),
    [
        ("suits", "classic", lambda seen: ce.unpack(seen)["voluntary_draw"][:, 0]),
        ("cards", {"points": {"K": 20}}, lambda seen: channel(seen, "table", "voluntary_draw")),
    ],
)
def test_a_brisk_learner_is_never_offered_a_draw_by_choice_unless_that_is_lifted(network, rules, by_choice):
    tables = tables_of(network, rules=rules, forgetful=0.5, brisk=True, briskness={"lifted": 0.25})
    lifted = ~tables.arena.seatings["brisk"]
    assert 25 < lifted.sum() < 75
    for _ in range(5):
        rows, _, observations, masks = tables.decisions()
        assert np.array_equal(by_choice(observations), lifted[rows])
        assert not masks[~lifted[rows], ce.DRAW].any() and masks[lifted[rows], ce.DRAW].any()
        assert (masks.sum(1) > 1).mean() > 0.95
        tables.restart(tables.act(rows, masks.argmax(1)).ended)


def test_a_seat_that_waits_may_draw_by_choice_only_once_an_opponent_has():
    tables = tables_of("cards", rules="reshuffle", brisk=True, briskness={"lifted": 1, "waits": 0.5})
    waits, answered = {}, 0
    for _ in range(30):
        rows, seats, observations, masks = tables.decisions()
        is_free, is_surprised = (channel(observations, "table", name) > 0 for name in ("voluntary_draw", "surprises"))
        assert is_free[is_surprised].all() and not masks[~is_free & masks[:, :53].any(1), ce.DRAW].any()
        for place, key in enumerate(zip(rows, seats, strict=True)):
            if not is_surprised[place]:
                assert waits.setdefault(key, not is_free[place]) != is_free[place]
            answered += is_surprised[place] and waits.get(key, False)
        draws = masks[:, ce.DRAW] * (np.random.default_rng(len(waits)).random(len(rows)) < 0.3)
        tables.restart(tables.act(rows, np.where(draws, ce.DRAW, masks.argmax(1))).ended)
    assert 0.4 < np.mean([*waits.values()]) < 0.6 and answered > 100


def test_on_v1_a_late_decision_costs_less_where_the_hand_is_a_smaller_stake():
    def cost(target):
        tables = tables_of("cards", rules="online", target=target, brisk=True, briskness={"cost": 0.01})
        tables.arena.tables["moves"] = 1_000
        rows, *_, masks = tables.decisions()
        return -np.median(tables.act(rows, masks.argmax(1)).rewards.sum(1) + tables.arena.seatings["owed"].sum(1))

    assert [cost(target) for target in (None, 60, 300)] == pytest.approx([0.04, 0.02, 0.01])


def test_mixtures_have_house_rules_for_a_network_that_can_see_them():
    seated = {kind: load_recipe({"network": kind, "mixtures": 20}).seated_rules for kind in ("cards", "suits")}
    assert [any(rules.house_rules for rules in each) for each in seated.values()] == [True, False]


@pytest.mark.parametrize(("players", "crowd"), [(2, 1), (4, 7)])
def test_each_late_decision_costs_its_seat(players, crowd):
    tables = tables_of(rules="online", players=players, brisk=True, briskness={"cost": 0.01})
    due, charged = np.zeros((200, 7)), 0
    for _ in range(60):
        rows, seats, observations, masks = tables.decisions()
        assert np.array_equal(observations[:, LATENESS], lateness(tables.arena.tables["moves"][rows]))
        due[rows, seats] = 0.01 * crowd * observations[:, LATENESS]
        outcome = tables.act(rows, masks.argmax(1))
        outcome.owed[outcome.ended] = False
        assert outcome.rewards[outcome.owed] == pytest.approx(-due[outcome.owed])
        charged += due[outcome.owed].sum()
        tables.restart(outcome.ended)
    assert charged > 0


def whole_and_forgetful(network, rules):
    """The observations of the same games, some moves in."""
    whole, forgetful = tables_of(network, rules=rules), tables_of(network, rules=rules, forgetful=0.4)
    for _ in range(6):
        for tables in (whole, forgetful):
            rows, *_, masks = tables.decisions()
            tables.restart(tables.act(rows, masks.argmax(1)).ended)
    return [tables.decisions().observations for tables in (whole, forgetful)]


def test_forgetful_tables_show_less_and_play_the_same_game():
    known, shown = map(ce.unpack, whole_and_forgetful("suits", "online"))
    assert np.array_equal(known["hand"], shown["hand"]) and (shown["discards"] <= known["discards"]).all()
    assert 0.15 < (shown["discards"].sum(1) < known["discards"].sum(1)).mean() < 0.4
    assert (shown["could_suit"] != known["could_suit"]).any()


def test_so_do_those_of_v1_under_house_rules():
    both = whole_and_forgetful("cards", "pesten+sets")
    for part, name in (("cards", "held"), ("cards", "playable"), ("table", "penalty"), ("table", "set")):
        assert np.array_equal(*(channel(each, part, name) for each in both)), name
    known, shown = (channel(each, "cards", "unseen") for each in both)
    assert (shown >= known).all() and 0.15 < (shown > known).any(1).mean() < 0.4
    assert not np.array_equal(*(channel(each, "suits", "next_could") for each in both))


def test_naming_the_rules_leaves_out_a_recipes_mixtures():
    assert len(load_recipe("hard").seated_rules) > len(load_recipe("hard").rules) + 100
    assert load_recipe("hard", {"rules": "switch"}).seated_rules == [ce.Rules.load("switch")]
    assert len(load_recipe("hard", {"rules": "switch", "mixtures": 3}).seated_rules) == 4


def test_what_the_first_release_could_do_with_hard_still_works(tmp_path):
    assert load_recipe("hard", {"rules": "mau_mau"}).measured_rules == [ce.Rules.load("mau_mau")]
    for flags in ({"algo": "dqn"}, {"ppo.tables": 256}):
        assert set(load_recipe("hard", flags).seated_rules) == set(load_recipe("hard").seated_rules)
    assert load_recipe("hard", {"start_from": "hard_v1", "rules": "online"}).network.kind == "suits_v1"
    released = TINY | {
        "start_from": "hard",
        "network": {"width": 64, "depth": 1},
        "steps": 1,
        "ppo.learning_rate": 1e-9,
    }
    made = Policy.load(ce.train(released, out=tmp_path, progress=False).path)
    np.testing.assert_allclose(made.weights["card_out.weight"], policy_of("hard_v1").weights["card_out.weight"], 1e-4)


def test_a_run_stays_as_brisk_as_the_policy_that_it_starts_from():
    assert load_recipe({"start_from": "hard"}).brisk and not load_recipe({"start_from": "hard", "brisk": "off"}).brisk
    with pytest.raises(ValueError, match="no effect, because brisk is off"):
        load_recipe(None, {"briskness.cost": 0.1})


@pytest.mark.parametrize(
    ("rules", "lifted", "in_play"), [("classic", 0.1, "auto"), ("classic", 0, True), ("online", 0.1, True)]
)
def test_only_a_policy_that_could_learn_to_draw_by_choice_does_so(rules, lifted, in_play):
    assert load_recipe({"rules": rules, "brisk": True, "briskness": {"lifted": lifted}}).brisk_in_play == in_play


@pytest.mark.parametrize(
    ("rules", "in_play"), [("pesten", True), (["classic", "reshuffle"], "auto"), ("classic", False), ("online", False)]
)
def test_a_run_is_brisk_by_default_where_a_hand_can_loop(rules, in_play):
    assert load_recipe({"rules": rules}).brisk_in_play == in_play


def test_a_stored_recipe_that_was_not_brisk_stays_so():
    stored = load_recipe({"rules": "pesten", "brisk": False}).to_dict()
    assert "brisk" not in stored and not load_recipe(stored).brisk


def test_a_default_policy_ends_its_hands_against_itself(tmp_path):
    run = ce.train(rules="pesten", steps=300_000, out=tmp_path, progress=False, evaluation={"final_opponents": None})
    assert ce.evaluate(run.path, run.path, "pesten", 1000).moves_per_hand.value < 90


def test_the_recipe_of_hard_makes_a_policy_like_it(tmp_path):
    small = {"ppo": {"tables": 600, "n_steps": 2}, "evaluation": {"times": 1, "games": 10, "variations": 1}}
    run = ce.train("hard", out=tmp_path, steps=4000, threads=1, progress=False, **small)
    made, shipped = Policy.load(run.path), policy_of("hard")
    for name in ("architecture", "rules", "brisk", "hurries", "mixtures"):
        assert getattr(made, name) == getattr(shipped, name)
    assert load_recipe(tmp_path / "config.yaml") == run.recipe


def test_muon_carries_on_from_a_checkpoint():
    def trained(pause):
        torch.manual_seed(0)
        layer, inputs = torch.nn.Linear(20, 20), torch.randn(50, 20)
        optimizer = MuonWithAdam(layer.parameters())
        for step in range(6):
            if step == pause:
                saved, optimizer = optimizer_tensors(optimizer), MuonWithAdam(layer.parameters())
                restore_optimizer(optimizer, saved)
            optimizer.zero_grad()
            (loss := layer(inputs).square().mean()).backward()
            optimizer.step()
            yield loss.item()

    losses = list(trained(pause=None))
    assert losses == sorted(set(losses), reverse=True) == list(trained(pause=3))


@pytest.mark.slow
def test_the_fit_undoes_a_hopeful_value_on_forced_moves_too_and_changes_no_move(monkeypatch):
    monkeypatch.setattr(value_fit, "GAMES_AT_ONCE", 1500)
    monkeypatch.setattr(value_fit, "BATCH_SIZE", 256)
    shipped, recipe = policy_of("hard"), load_recipe("hard", {"rules": "online+draw_one"})
    network = network_of(shipped).requires_grad_()
    network.value_out.bias.data += 0.3

    def errors():
        observations, masks, _, rewards = value_fit.self_play(network, recipe, 1000, np.random.default_rng(1))
        found = network.assess(*network.inputs(observations, masks))[1].detach().numpy() - rewards
        return np.array([found[masks.sum(1) == 1].mean(), found[masks.sum(1) > 1].mean()])

    assert (errors() > 0.2).all()
    value_fit.fit_chance(network, recipe, steps=4500 * value_fit.STEPS_PER_GAME)
    assert (abs(errors()) < 0.08).all()
    changed = {name for name, array in network.weights().items() if not np.array_equal(array, shipped.weights[name])}
    assert {name.partition(".")[0] for name in changed} == {"value_hidden", "value_out"}


@pytest.mark.parametrize("settings", [{}, {"algo": "dqn"}, {"network": "mlp"}, {"steps": 150_000}])
def test_by_default_a_policy_gives_itself_an_even_chance_against_itself(settings, tmp_path):
    quiet = {"progress": False, "evaluation": {"times": 1, "games": 10, "final_opponents": None}}
    agent = ce.load_agent(ce.train(out=tmp_path, **quiet, **{"steps": 600_000} | settings).path)
    views = [ce.Game("online", seed).view() for seed in range(300)]
    observations, masks = zip(*(view.observe(agent.observation) for view in views), strict=True)
    values = agent.assess(np.stack([*map(agent.layout.rows_of, observations)]), np.stack(masks))[1]
    assert (values.mean() + 1) / 2 == pytest.approx(0.5, abs=0.05)


def test_a_label_is_the_reward_of_the_seat_that_was_shown_the_position(monkeypatch):
    """With hands of one card, some seats never have a turn, and whoever holds a playable card wins at once."""
    monkeypatch.setattr(value_fit, "SHARE_KEPT", 1.0)
    recipe = load_recipe({"network": "suits_v1", "rules": {"preset": "online", "players": 4, "hand_size": 1}})
    observations, masks, _, labels = value_fit.self_play(
        network_of(policy_of("hard_v1")), recipe, 200, np.random.default_rng(0)
    )
    parts = ce.unpack(observations)
    goes_out = (parts["hand_sizes"][:, 0] == 1) & masks[:, : ce.NAME_SUIT].any(1)
    assert parts["decision"].any(1).all() and goes_out.sum() > 190 and (labels[goes_out] == 1).all()
