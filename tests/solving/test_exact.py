"""Exact figures take every kind of agent by its true chances, and agree with hands that are played."""

import json

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.reports.page import report
from tests.solving.test_tree import SHARP
from tests.support.tiny import TINY, logged

pytestmark = pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")

CALLS = ce.Rules.load("tiny+last_card", max_moves=8)


class Lowest:
    def act(self, view):
        return view.legal_actions()[0]


class Stating(Lowest):
    def __init__(self, form):
        self.probabilities = form


class Counting:
    """Takes its last legal action at every other decision, so it has to remember."""

    def __init__(self):
        self.asked = np.zeros((2048, 2), int)

    def act_batch(self, observations, masks, context):
        players = context.tables, context.seats
        self.asked[players] = self.asked[players] * ~context.first + 1
        return np.where(self.asked[players] % 2, 60 - masks[:, ::-1].argmax(1), masks.argmax(1))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "rules"),
    [
        ("greedy", "tiny"),
        ("random", "small"),
        ("uniform", "tiny"),
        ("expert(forget_call=0.3)", ce.Rules.load("tiny", last_card="mau", max_moves=8)),
        ("hard(sample=on)", "tiny"),
        ("hard", "tiny"),
        (Counting(), "tiny"),
    ],
)
def test_a_best_response_wins_what_it_is_said_to_in_many_hands(agent, rules):
    response = ce.best_response(agent, rules)
    match = ce.evaluate(response.agent, agent, rules, 2_000_000 if agent == "greedy" else 200_000, seed=1)
    margin = 1.4 * match.standings[0].win_rate.margin  # 95% for all seven cases together
    assert match.win_rate == pytest.approx(response.win_rate, abs=margin) and response.exploitability > 0.01


@pytest.mark.parametrize("agent", ["random(forget_call=0.6, miss_catch=0.5)", "hard(forget_call=0.6, miss_catch=0.5)"])
def test_lapses_count(agent):
    exact = ce.exact_win_rate(agent, "uniform", CALLS), 1 - ce.exact_win_rate("uniform", agent, CALLS)
    match = ce.evaluate(agent, "uniform", CALLS, 100_000)
    assert match.ci_low < sum(exact) / 2 < match.ci_high
    assert abs(exact[0] - ce.exact_win_rate(agent.partition("(")[0], "uniform", CALLS)) > 0.02


@pytest.mark.parametrize(
    "form",
    [
        lambda view: dict.fromkeys(view.legal_moves, 1 / len(view.legal_moves)) | {"JK": 0},
        lambda view: [1 / len(view.legal_moves)] * len(view.legal_moves),
        lambda view: view.observe()[1] / len(view.legal_moves),
    ],
)
def test_a_class_may_state_its_probabilities(form):
    response = ce.best_response(Stating(form), SHARP)
    assert response.win_rate == pytest.approx(ce.best_response("uniform", SHARP).win_rate)
    assert not response.taken_as_deterministic


class BySeat:
    def act(self, view):
        return view.legal_actions()[-view.seat]


class BySeatInBatches:
    def act_batch(self, observations, masks, context):
        return np.where(context.seats, 60 - masks[:, ::-1].argmax(1), masks.argmax(1))


def test_an_agent_that_minds_the_number_of_its_seat_is_taken_in_both(tmp_path):
    response = ce.best_response(BySeat(), "tiny")
    assert ce.best_response(BySeatInBatches(), "tiny").win_rate == response.win_rate
    response.agent.save(file := tmp_path / "response")
    assert ce.exact_win_rate(file, BySeat(), "tiny") == pytest.approx(response.as_first_player)
    match = ce.evaluate(file, BySeat(), "tiny", 10_000)
    assert match.ci_low < response.win_rate < match.ci_high


def test_without_them_it_is_taken_as_deterministic():
    assert ce.best_response(Stating([0.2, 0.8]), "tiny").taken_as_deterministic, "a list is no method"
    plain, stated = (
        ce.best_response(each, "tiny") for each in (Lowest(), Stating(lambda view: {Lowest().act(view): 1}))
    )
    assert plain.taken_as_deterministic and plain.win_rate == stated.win_rate


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        (lambda view: {view.legal_moves[0]: 0.5}, "add up to 1"),
        (lambda view: {"catch": 1}, "is not legal"),
        (lambda view: np.ones(61) / 61, "add up to 1"),
        (lambda view: [np.nan] * len(view.legal_moves), "add up to 1"),
        (lambda view: None, "give a mapping"),
    ],
)
def test_probabilities_that_are_none_are_refused_with_the_position(form, reason):
    with pytest.raises(ValueError, match=f"^Stating.probabilities: .*{reason}.*Position: seat"):
        ce.best_response(Stating(form), "tiny")


def test_the_command_prints_the_figures_and_saves_the_response(tmp_path, capsys):
    main(["exploit", "greedy", "--rules", "tiny", "--exact", "--json", "--out", str(tmp_path / "response")])
    printed = json.loads(capsys.readouterr().out)
    assert (printed["win_rate"], printed["exploitability"]) == pytest.approx((0.580456, 0.080456), abs=1e-6)
    assert ce.exact_win_rate(tmp_path / "response", "greedy", "tiny") == pytest.approx(printed["as_first_player"])
    for words, reason in ((["--steps", "1e6", "--rules", "tiny"], "takes no --steps"), ([], "needs --rules")):
        with pytest.raises(SystemExit):
            main(["exploit", "greedy", "--exact", *words])
        assert reason in capsys.readouterr().err


@pytest.mark.parametrize("algo", ["ppo", "dqn"])
def test_a_recipe_puts_exploitability_on_its_curve(algo, tmp_path):
    settings = {"rules": "tiny", "opponents": "self", "steps": 6_000, "evaluation.exploitability": True}
    run = ce.train(TINY | settings, algo=algo, out=tmp_path, progress=False)
    last, policy = run.curve["points"][-1], tmp_path / "last.safetensors"
    as_trained = ce.load_agent(policy, sample=algo == "ppo")
    assert last["exploitability"] == pytest.approx(ce.best_response(as_trained, "tiny").exploitability, abs=1e-6)
    assert last["likeliest_exploitability"] == pytest.approx(ce.best_response(policy, "tiny").exploitability)
    assert logged(tmp_path, "eval/exploitability")[-1] == (run.steps, pytest.approx(last["exploitability"]))
    assert 'alt="Exact exploitability over training"' in report([tmp_path])
    with pytest.raises(ValueError, match="can loop"):
        ce.train(TINY | settings, rules="online", out=tmp_path / "never")
    assert not (tmp_path / "never").exists()


def test_without_rules_they_are_the_agents_own():
    solution = ce.solve("tiny", 0.1)
    assert ce.best_response(solution).rules == ce.Rules.load("tiny")
    assert ce.exact_win_rate("greedy", solution) == ce.exact_win_rate("greedy", solution, "tiny")
    with pytest.raises(ValueError, match="rules, such as tiny"):
        ce.best_response("greedy")


class LowestOnV1:
    observation = "v1"

    def act_batch(self, observations, masks):
        cards = observations["cards"][:, :, ce.CHANNELS["cards"]["held"]] * masks[:, :53]
        return np.where(cards.any(1), (cards > 0).argmax(1), masks.argmax(1))


@pytest.mark.parametrize("rules", ["tiny", "tiny+sets"])
def test_an_agent_that_reads_v1_is_exploited_as_its_twin_that_reads_views(rules):
    assert ce.best_response(LowestOnV1(), rules).win_rate == ce.best_response(Lowest(), rules).win_rate > 0.55


def test_an_agent_that_reads_v0_is_refused_under_house_rules():
    with pytest.raises(ValueError, match="v1"):
        ce.best_response("hard_v1", "tiny+sets")
