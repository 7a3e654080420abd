import json
import re

import pytest

from crazy_eights.cli.main import main
from crazy_eights.cli.sweep import with_margin
from crazy_eights.evaluation.curves import Score, over_seeds
from crazy_eights.training.launch import advance_run
from crazy_eights.training.recipes.sweep_plan import plan_runs, read_sweep
from crazy_eights.training.runs.folder import RunFolder
from crazy_eights.training.sweeps import sweep
from tests.support.tiny import TINY, TINY_RUN


class Sulky:
    def act(self, view):
        raise RuntimeError("not today")


def names(**grid):
    return [run.name for run in plan_runs(read_sweep({"grid": grid}))]


def test_an_axis_of_one_algorithm_does_not_multiply_the_other():
    assert names(algo=["PPO", "dqn"], rules="Mau-Mau", seed=[3], ppo={"learning_rate": ["1e-3", 0.01]}) == [
        "ppo-mau_mau-learning_rate=0.001-seed3",
        "ppo-mau_mau-learning_rate=0.01-seed3",
        "dqn-mau_mau-seed3",
    ]


def test_different_runs_never_share_a_name():
    effects = [{"effects": {"3": {"draw": count}}} for count in (1, 2)]
    opponents = [{"self": 1, "pool": weight} for weight in (1, 2)]
    assert len(set(names(rules=[*effects, ["online", "switch"]], opponents=opponents, players=[2, 3]))) == 12


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ({"version": 2}, "newer"),
        ({"gird": {}}, "did you mean grid"),
        ({"grid": {"sead": 5}}, "did you mean seed"),
        ({"grid": {"seed": []}}, "empty"),
        ({"grid": {"seed": [1]}, "settings": {"seed": 2}}, "both in settings and in the grid"),
        ({"grid": {"rules": ["online", "swtich"]}}, "did you mean switch"),
        ({"grid": {"opponents": ["greedy", "gredy"]}}, "did you mean greedy"),
        ({"grid": {"seed": range(999), "steps": range(1, 999)}}, "the limit is"),
    ],
)
def test_a_bad_sweep_is_refused_before_anything_trains(source, reason, tmp_path):
    with pytest.raises(ValueError, match=re.escape(reason)):
        sweep(source, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_sweep_skips_finished_runs_and_resumes_broken_ones(tmp_path):
    first = sweep({"recipe": TINY, "grid": {"seed": [0]}}, tmp_path, workers=1)
    finished = RunFolder(first.runs[TINY_RUN]).files()
    larger = {"recipe": TINY, "grid": {"seed": [0, 1, 2]}}
    plan = plan_runs(read_sweep(larger))[1]
    broken = advance_run(plan.recipe, RunFolder(tmp_path / plan.name), True, {}, seconds=0)

    result = sweep(larger, tmp_path, workers=1)
    assert [run["seed"] for run in json.loads((tmp_path / "sweep.json").read_text())["runs"]] == [0, 1, 2]
    assert RunFolder(result.runs[TINY_RUN]).files() == finished
    assert json.loads(broken.record.read_text())["starts"][1]["steps"] > 0
    with pytest.raises(ValueError, match="steps: 1000 -> 5"):
        sweep(larger | {"settings": {"steps": 5}}, tmp_path)


def test_the_command_reports_a_failed_run_and_plots_the_rest(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "q.yaml").write_text(json.dumps({"recipe": TINY, "grid": {"opponents": [f"{__name__}:Sulky", "self"]}}))
    with pytest.raises(SystemExit):
        main(["sweep", "q.yaml", "--algo", "ppo,dqn", "--workers", "1"])
    out, err = capsys.readouterr()
    assert "not today" in err and "2 of 4 runs failed" in err
    result = json.loads((tmp_path / "runs/q/sweep.json").read_text())
    assert [run["algo"] for run in result["runs"]] == ["ppo", "dqn"]
    assert all(f"{run['final']['greedy']['win_rate']:.1%}" in out for run in result["runs"])
    assert (tmp_path / "runs/q/curves.png").read_bytes().startswith(b"\x89PNG")


def test_a_margin_covers_both_the_seeds_and_their_games():
    def scores(*rates):
        return [Score(win_rate=rate, ci_low=rate - 0.02, ci_high=rate + 0.02, games=2_400) for rate in rates]

    def pooled(*rates):
        estimate = over_seeds(scores(*rates))
        return estimate.value, estimate.margin

    assert pooled(0.6) == pytest.approx((0.6, 0.02))
    assert pooled(0.6, 0.6, 0.6, 0.6) == pytest.approx((0.6, 0.01))
    assert pooled(0.5, 0.6, 0.7) == pytest.approx((0.6, 4.303 * 0.1 / 3**0.5), abs=1e-4)
    assert with_margin(scores(0.6, 0.6, 0.6, 0.6)) == "60.0% ±1.0"
    assert with_margin(scores(0.3, 0.62)) == "46.0% (0.0 to 100.0)"


def test_a_grid_takes_what_the_flags_take():
    assert names(algo="ppo, dqn", rules="online,switch", seeds=2) == names(
        algo=["ppo", "dqn"], rules=["online", "switch"], seed=[0, 1]
    )


def names_in_a_file(line, folder):
    (folder / "sweep.yaml").write_text(f"grid:\n  {line}")
    return [run.name for run in plan_runs(read_sweep(folder / "sweep.yaml"))]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("players: 2, 3", "players: [2, 3]"),
        ("players: 2,3", "players: [2, 3]"),
        ("target: none, 100", "target: [none, 100]"),
        ("seed: 1, 100", "seed: [1,100]"),
        ("seeds: 4, 5", "seed: [4, 5]"),
        ("ppo.n_steps: 8,16", "ppo.n_steps: [8, 16]"),
        ("ppo.learning_rate: 1e-3,0.01", "ppo.learning_rate: [0.001, 0.01]"),
        ("network: mlp, suits", "network.kind: [mlp, suits]"),
        ("network: [mlp, suits]", "network.kind: [mlp, suits]"),
        ("steps: 150,000", "steps: [150000]"),
        ("opponents: self=3, pool=1", "opponents: [{self: 3, pool: 1}]"),
    ],
)
def test_any_axis_is_a_list_with_or_without_brackets(typed, clean, tmp_path):
    assert names_in_a_file(typed, tmp_path) == names_in_a_file(clean, tmp_path)


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("ppo.ent_coef: [0,01, 0,05]", "0,01"),
        ("ppo.ent_coef: [0,01]", "0,01"),
        ("ppo.gamma: [0,5, 0,9]", "0,5"),
        ("ppo.gamma: 0,5, 0,9", "0,5"),
        ("ppo.vf_coef: 0,5", "0,5"),
        ("ppo.vf_coef: [0,5]", "0,5"),
        ("ppo: {ent_coef: [0,1,0,2]}", "0,1"),
        ("minutes: [1,5]", "1,5"),
        ("seed: 1,100", "1,100"),
        ("seeds: 1,100", "1,100"),
        ("network.width: 64 128", "64 128"),
        ("steps: [100,000, 200,000]", "100,000"),
        ("steps: 1,5M", "1,5M"),
    ],
)
def test_an_axis_that_could_be_read_in_two_ways_is_refused(line, number, tmp_path):
    with pytest.raises(ValueError, match=f"'{number}' could be one number or several"):
        names_in_a_file(line, tmp_path)


def test_a_folder_with_somebody_elses_sweep_json_is_left_alone(tmp_path):
    (tmp_path / "sweep.json").write_text('{"mine": 1}')
    with pytest.raises(ValueError, match="is not empty"):
        sweep({"settings": TINY, "grid": {"seed": [0]}}, tmp_path, workers=1)
    assert (tmp_path / "sweep.json").read_text() == '{"mine": 1}'


def test_a_fraction_is_not_suggested_for_a_whole_number(tmp_path):
    with pytest.raises(ValueError, match="write 1100 for one"):
        names_in_a_file("seed: 1,100", tmp_path)


def test_seeds_without_a_value_is_named(tmp_path):
    with pytest.raises(ValueError, match="seeds has no value"):
        names_in_a_file("seeds:", tmp_path)


def test_lists_of_rules_are_labelled_by_what_they_hold(tmp_path):
    common = ["classic", "draw_one", "last_card", "jokers_wild", "action_cards"]
    lists = [["online", "switch"], ["online", "mau_mau"], ["online", "online", "switch"]]
    lists += [[*common, "switch"], [*common, "ocho_loco"]]
    source = {
        "recipe": TINY,
        "settings": {"steps": 1},
        "grid": {"rules": lists, "evaluation.rules": [["tiny", "small"]]},
    }
    runs = sweep(source, tmp_path, workers=1).to_dict()["runs"]
    assert [run["rules"] for run in runs] == [
        "online and switch",
        "online and mau_mau",
        "online ×2 and switch",
        "switch, classic, draw_one, last_card and 2 more",
        "ocho_loco, classic, draw_one and 3 more",
    ]
    assert runs[0]["settings"] == {"evaluation.rules": "tiny and small"}
