"""The suites never change, hide what they should, and are summed up with honest intervals."""

import csv
import hashlib
import json

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.envs.engine.tokens import DEALT, DRAWN
from crazy_eights.envs.rules.mixtures import HELD_OUT, is_held_out
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, STANDARD_PRESETS
from crazy_eights.evaluation import aggregate
from crazy_eights.evaluation.results import load_result
from crazy_eights.evaluation.suites import SUITES, load_suite
from crazy_eights.training.recipes.sources import load_recipe
from tests.support.checkout import ROOT
from tests.support.tiny import TINY

FROZEN = {
    "presets": "59512c11e0ee",
    "unseen": "aeb95c9017c5",
    "memory": "8272f890d4af",
    "teams": "dd3ddba262ca",
    "train": "61ce020786c7",
    "validation": "a2a71344025e",
}


@pytest.mark.parametrize("name", FROZEN)
def test_a_suite_and_its_agents_never_change(name):
    suite = load_suite(name) if name in SUITES else load_suite("unseen", name)
    wins = [round(task.runs[0].win_rate.value, 9) for task in ce.benchmark("uniform", suite, games=24).tasks]
    stated = [suite.games, [rules.to_dict() for rules in suite.rules.values()], wins]
    assert hashlib.sha256(json.dumps(stated).encode()).hexdigest()[:12] == FROZEN[name]


def test_the_presets_are_all_there_at_two_sizes():
    names = [name.partition(",")[0] for name in load_suite("presets").rules]
    assert sorted(names) == sorted(2 * (STANDARD_PRESETS + HOUSE_PRESETS))


def test_only_the_test_split_has_the_held_out_combinations_and_no_recipe_trains_on_it():
    train, validation, test = (
        set(load_suite("unseen", each).rules.values()) for each in ("train", "validation", "test")
    )
    assert [*map(len, (train, validation, test, train | validation))] == [100, 30, 30, 130]
    assert all(map(is_held_out, test)) and not any(map(is_held_out, train | validation))
    assert all(
        any(options.items() <= {name: getattr(rules, name) for name in options}.items() for rules in test)
        for options in HELD_OUT
    )
    recipe = load_recipe("unseen")
    assert (set(recipe.seated_rules), set(recipe.selection_rules)) == (train, validation)
    assert not any(map(is_held_out, load_recipe("hard").seated_rules))
    assert len(load_recipe("unseen", {"rules": {"Suite": "Unseen", "first": "10"}}).rules) == 10
    with pytest.raises(ValueError, match="test split"):
        load_recipe({"rules": {"suite": "unseen", "split": "test"}})


def test_the_memory_suite_hides_the_past_from_every_kind_of_agent():
    discards = []

    class OnViews:
        def act(self, view):
            assert view.last_decision in (None, 0)
            return view.legal_actions()[0]

    class InBatches:
        def act_batch(self, observations, masks, history):
            discards.extend(ce.unpack(observations)["discards"].sum(1))
            own_decisions = (history >= 163) & (history < 163 + 61)
            has_deal = ((history >= DEALT) & (history < DRAWN)).any(1)
            assert (has_deal | own_decisions[np.arange(len(history)), (history > 0).argmax(1)] | history.all(1)).all()
            return masks.argmax(1)

    scores = {ce.benchmark(each, "memory", games=40).score for each in (OnViews(), InBatches(), {OnViews(): 1})}
    assert set(discards) == {1} and len(scores) == 1
    assert (
        ce.benchmark("counter", "memory", games=4000).tasks[0].win_rate.ci_high
        < ce.evaluate("counter", "greedy", "online").ci_low
    )


def test_the_score_is_the_interquartile_mean_of_all_runs_at_all_tasks():
    result = ce.benchmark(["random", "expert"], "teams", games=200)
    scores = sorted(2 * each.win_rate.value - 1 for task in result.tasks for each in task.runs)
    assert result.score == pytest.approx(np.mean(scores[8:-8])) and result.mean.value == pytest.approx(np.mean(scores))
    assert all(
        point.share.value == pytest.approx(np.mean(np.array(scores) > point.threshold), abs=0.04)
        for point in result.profile
    )
    assert {task.partner for task in result.tasks} == {None, "random", "greedy", "counter"}


@pytest.mark.parametrize(("runs", "between_runs", "strata"), [(1, 0, 1), (5, 0, 1), (5, 0.05, 1), (3, 0.05, 4)])
def test_an_interval_holds_the_truth_19_times_in_20(runs, between_runs, strata, monkeypatch):
    """A good run is good at all its tasks, which resampling each task by itself would miss."""
    monkeypatch.setattr(aggregate, "RESAMPLES", 400)
    generator, truth, held = np.random.default_rng(0), np.linspace(-0.3, 0.3, 12), []
    for _ in range(300):
        parts = [
            part + generator.normal(0, between_runs, (runs, 1)) + generator.normal(0, 0.02, (runs, len(part)))
            for part in np.split(truth, strata)
        ]
        found = aggregate.interquartile_mean([aggregate.Stratum(each, np.full_like(each, 0.0392)) for each in parts])
        held.append(found.ci_low < 0 < found.ci_high)
    assert 0.92 < np.mean(held) < 0.995


def test_the_command_writes_json_csv_a_plot_and_a_page(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    files = [word for name in ("b.json", "b.csv", "b.png", "b.html") for word in ("--out", name)]
    for _ in range(2):  # each replaces its own kind
        main(["benchmark", "greedy,", "expert", "--suite", " Teams", "--games", "20", "--json", *files])
        found = json.loads(capsys.readouterr().out)
    assert (found["suite"], found["version"], len(found["tasks"])) == ("teams", 1, 16)
    assert found["ci_low"] < found["score"] == load_result("b.json").score < found["ci_high"]
    with open(tmp_path / "b.csv", newline="") as file:  # noqa: PTH123
        rows = list(csv.DictReader(file))
    assert len(rows) == 32 and {row["run"] for row in rows} == {"greedy", "expert"}
    main(["report", "b.json", "b.json"])
    assert "All on teams, version 1" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("greedy --suite team5", "teams"),
        ("greedy --split train", "no splits"),
        ("hard_v1", "cannot show"),
        ("greedy --suite unseen --split dev", "validation"),
    ],
)
def test_bad_input_is_refused_before_any_game(words, cause, capsys):
    with pytest.raises(SystemExit):
        main(["benchmark", *words.split()])
    assert cause in capsys.readouterr().err


def test_a_sweep_has_the_same_csv_and_aggregate_and_stands_for_its_seeds(tmp_path):
    sweep = ce.sweep({"settings": TINY, "grid": {"seeds": 2}}, tmp_path, workers=1)
    rates = [run.final["greedy"]["win_rate"] for run in sweep.runs.values()]
    assert sweep.scores["ppo"].score == pytest.approx(2 * np.mean(rates) - 1)
    result = ce.benchmark(sweep, "memory", games=4)
    main(["benchmark", str(tmp_path), "--suite", "memory", "--games", "4", "--out", str(tmp_path / "own.csv")])
    headers = {(tmp_path / name).read_text().splitlines()[0] for name in ("scores.csv", "own.csv")}
    assert len(result.tasks[0].runs) == 2 and len(headers) == 1
    with (tmp_path / "scores.csv").open(newline="") as file:
        scores = [float(row["score"]) for row in csv.DictReader(file)]
    assert sum(scores) / len(scores) == pytest.approx(sweep.scores["ppo"].mean.value, abs=1e-5)


def test_a_stored_result_opens():
    stored = json.loads((path := ROOT / "tests" / "stored" / "newer" / "benchmark.json").read_bytes())
    assert load_result(path).to_dict() == stored
