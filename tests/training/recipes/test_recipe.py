import re
from pathlib import Path

import pytest
import yaml

from crazy_eights import Rules
from crazy_eights.cli.main import main
from crazy_eights.common.limits import MAX_STEPS
from crazy_eights.training.recipes.rule_grid import expand_rules
from crazy_eights.training.recipes.sources import load_recipe, recipe_names
from crazy_eights.training.recipes.sweep_plan import plan_runs, read_sweep


def resolved(capsys, *flags):
    main(["train", "--dry-run", *flags])
    return yaml.safe_load(capsys.readouterr().out)


@pytest.mark.parametrize("name", recipe_names())
def test_a_packaged_recipe_survives_being_written_out(name, tmp_path):
    recipe = load_recipe(name)
    (tmp_path / "config.yaml").write_text(recipe.to_yaml(), "utf-8")
    assert load_recipe(tmp_path / "config.yaml").to_dict() == recipe.to_dict()


def test_the_algorithm_alone_picks_its_own_defaults():
    assert load_recipe(None, {"algo": "DQN"}) == load_recipe("dqn")
    assert load_recipe("default", {"algo": "dqn"}) == load_recipe("dqn")


def test_flags_win_over_a_file_and_the_file_over_the_defaults(tmp_path, capsys):
    path = tmp_path / "mine.yaml"
    path.write_text("rules: switch\nseed: 4\nsteps: 7\nppo: {tables: 32, n_steps: 5}")
    recipe = resolved(capsys, str(path), "--steps", "1e6", "--players", "3", "--set", "PPO.n-steps = 9")
    assert (recipe["steps"], recipe["seed"], recipe["rules"]) == (10**6, 4, [Rules.load("switch", players=3).to_dict()])
    assert recipe["ppo"] == load_recipe().to_dict()["ppo"] | {"tables": 32, "n_steps": 9}


def test_a_recipe_as_people_save_it(tmp_path):
    path = tmp_path / "My Recipe.YAML"
    text = (
        "Algo: PPO\nRules: Mau-Mau\nsteps: 1_000_000\nOpponents: {Self: 3, Greedy: 1e0}\nppo:\n  Learning Rate: 3e-4\n"
    )
    path.write_text(text, "utf-8-sig", newline="\r\n")
    clean = {"rules": "mau_mau", "steps": 10**6, "opponents": {"self": 3, "greedy": 1}, "ppo.learning_rate": 0.0003}
    assert load_recipe(path) == load_recipe(clean)


@pytest.mark.parametrize(
    ("flag", "opponents"),
    [
        ("Random", "random"),
        ("greedy(forget_call=0.2, miss_catch=0.5)", "greedy(forget_call=0.2, miss_catch=0.5)"),
        ("self, random(forget_call=1)", ["self", "random(forget_call=1)"]),
        ("self=3, pool = 1,greedy(forget_call=1)=0.5", {"self": 3, "pool": 1, "greedy(forget_call=1)": 0.5}),
    ],
)
def test_opponents_on_the_command_line(flag, opponents, capsys):
    assert resolved(capsys, "--players", "3", "--opponents", flag)["opponents"] == opponents


def test_sizes_alone_mean_the_default_network_but_in_a_recipe_that_the_first_release_resolved():
    assert load_recipe({"rules": "pesten", "network": {"width": 64, "depth": 2}}).network.kind == "cards_v1"
    assert load_recipe(Path(__file__).parents[2] / "stored/1/ppo.yaml").network.kind == "suits_v1"


def test_minutes_alone_are_not_cut_short_by_the_recipes_steps():
    assert load_recipe("default", {"minutes": "10"}).steps == MAX_STEPS
    assert load_recipe({"minutes": 10}).steps == MAX_STEPS
    assert load_recipe({"minutes": 10, "steps": 50}).steps == 50


def test_one_grid_gives_the_web_games_36_settings():
    grid = {"base": ["online", "online+online_actions"], "players": [2, 3, 4], "max_draws": ["none", 1]}
    rules = expand_rules(grid | {"target": ["none", 100, 200]})
    assert len(rules) == len(set(rules)) == 36
    assert Rules.load("online+draw_one+online_actions", players=4, target=200) in rules


def test_a_weight_lists_each_variation_so_many_times():
    weighted = expand_rules([{"base": ["online", "switch"], "Weight": "2"}, {"players": 3, "weight": 1}])
    assert weighted == expand_rules(["online", "online", "switch", "switch", {"players": 3}])
    for weight in (0, 0.5, "many", 10**9):
        with pytest.raises(ValueError, match=r"^weight: "):
            expand_rules({"base": "online", "weight": weight})


def test_a_list_mixes_names_options_and_grids():
    rules = expand_rules(["switch", {"presets": ["online", "draw_one"]}, {"players": [3, 4]}, "switch"], target=50)
    names = [("switch", 2), ("online+draw_one", 2), ("classic", 3), ("classic", 4), ("switch", 2)]
    assert rules == [Rules.load(name, players=players, target=50) for name, players in names]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"version": 2, "novelty": 1}, "newer"),
        ({"stpes": 5}, "did you mean steps"),
        ({"ppo.lerning_rate": 1}, "did you mean learning_rate"),
        ({"ppo.tables": 8, "ppo": {"Tables": 9}}, "twice"),
        ({"ppo": 3}, "ppo: expected settings"),
        ({"dqn.n_steps": 2}, "no effect, because algo is ppo"),
        ({"algo": "a2c"}, "choose from ppo, dqn"),
        ({"steps": 0}, "steps: should be at least 1"),
        ({"opponents": {"self": 0}}, "not all zero"),
        ({"opponents": ["self", "greedy"]}, "2 opponents do not fit 2 players"),
        ({"rules": []}, "empty"),
        ({"rules": {"base": "online", "players": []}}, "empty"),
        ({"rules": ["online", "classic"], "ppo.tables": 1}, "too few for 2 variations"),
        ({"rules": {name: list(range(1, 999)) for name in ("target", "max_moves", "wild_points")}}, "at most"),
        ({"start_from": "greedy"}, "not a trained policy"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_reason(settings, reason):
    with pytest.raises(ValueError, match=re.escape(reason)):
        load_recipe(None, settings)


def test_differences_name_what_changed_but_not_the_machine():
    changes = {"steps": 9, "ppo.tables": 3, "rules": "switch", "threads": 2, "device": "cuda"}
    assert load_recipe({"steps": 5, "ppo.tables": 2, "rules": "online"}).differences(load_recipe(changes)) == [
        "rules: [online] -> [switch]",
        "steps: 5 -> 9",
        "ppo.tables: 2 -> 3",
    ]


@pytest.mark.parametrize("command", ["train", "sweep", "rules"])
def test_an_empty_file_is_refused_but_a_version_alone_means_the_defaults(command, tmp_path, capsys):
    path = tmp_path / "empty.yaml"
    arguments = [command, str(path), *["--dry-run"] * (command != "rules")]
    path.write_text("# nothing yet\n")
    with pytest.raises(SystemExit):
        main(arguments)
    assert "sets no options" in capsys.readouterr().err
    path.write_text("version: 1\n")
    main(arguments)
    assert capsys.readouterr().out


def test_a_time_takes_a_unit(capsys):
    recipe = resolved(capsys, "--minutes", "1m", "--set", "checkpoint_seconds=5m")
    assert (recipe["minutes"], recipe["checkpoint_seconds"]) == (1, 300)
    assert [load_recipe({"minutes": typed}).minutes for typed in ("90s", "2h", 2)] == [1.5, 120, 2]


@pytest.mark.parametrize(
    ("flag", "typed"),
    [
        ("opponents", "self=6,pool=2"),
        ("opponents", "self = 1k, greedy(forget_call=0.2, miss_catch=0.1)=3"),
        ("opponents", "greedy, expert"),
        ("rules", "Online + draw-one"),
        ("algo", "DQN"),
        ("steps", "1.5M"),
        ("minutes", "2h"),
        ("target", "none"),
        ("seed", "1_000"),
        ("threads", "2"),
        ("start-from", "hard"),
    ],
)
def test_what_a_flag_accepts_its_setting_accepts(tmp_path, capsys, flag, typed):
    (path := tmp_path / "mine.yaml").write_text(f"{flag}: {typed}")
    by_flag = resolved(capsys, "--players", "3", f"--{flag}", typed)
    assert resolved(capsys, "--players", "3", str(path)) == by_flag
    assert resolved(capsys, "--players", "3", "--set", f"{flag}={typed}") == by_flag


def test_opponents_in_one_line():
    recipe = load_recipe({"opponents": "self=6,pool=2", "evaluation": {"final_opponents": "random, expert"}})
    assert recipe.opponents == {"self": 6, "pool": 2}
    assert list(recipe.evaluation.final_opponents) == ["random", "expert"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ppo: {learning_rate: 0,001}", "line 1: '0,001' could be one number or several; write 0.001 for one"),
        ("ppo.learning_rate: 0,001", "ambiguous; write 0.001"),
        ("ppo.vf_coef: 1,500", "ambiguous; write 1.500 or 1500"),
        ("minutes: 1,500", "ambiguous; write 1.500 or 1500"),
        ("minutes: 1,5h", "ambiguous; write 1.5h"),
        ("steps: 1,5M", "ambiguous; write 1.5M"),
        ("opponents: {self: 0,5, greedy: 1}", "'0,5' could be one number or several"),
        ("opponents: self=0,5, greedy=1", "'0,5' could be one number or several"),
        ("rules: {base: online, target: [1,000, 2,000]}", "write 1000 for one"),
        ("rules:\n  target: 100,200", "target: '100,200' could be one number or several"),
        ("algo: a.py:A\ncustom.sizes: 64,128", "custom.sizes: '64,128' could be one number or several"),
        ("algo: a.py:A\ncustom.rate: 0,5", "custom.rate: '0,5' could be one number or several"),
        ("algo: a.py:A\ncustom.rates: [0,5, 0,9]", "line 2: '0,5' could be one number or several"),
    ],
)
def test_a_comma_that_could_mean_two_things_is_named(line, reason, tmp_path):
    (tmp_path / "mine.yaml").write_text(line)
    with pytest.raises(ValueError, match=re.escape(reason)):
        load_recipe(tmp_path / "mine.yaml")


@pytest.mark.parametrize("typed", ["[0,01, 0,05]", "[0,5, 0,9]", "[1,000]", "0,5", "64,128", "[[0,01], 1]"])
def test_set_names_such_a_comma_too(typed, capsys):
    with pytest.raises(SystemExit):
        resolved(capsys, "--algo", "copy:copy", "--set", f"custom.rates={typed}")
    assert "could be one number or several" in capsys.readouterr().err


def test_commas_that_can_mean_one_thing_are_read(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        "steps: 1,500\nrules:\n  base: online\n  players: 2, 3\n  target: 1,000\n  ranks: 6, 7, 8, 9, 10\n"
        "algo: a.py:A\ncustom:\n  sizes: [64,128,256]\n  rates: [0.1,0.05]\n  buffer: 100,000"
    )
    recipe = load_recipe(tmp_path / "mine.yaml")
    assert recipe.rules == [Rules.load("online", players=players, target=1000, ranks="6-10") for players in (2, 3)]
    assert recipe.steps == 1500
    assert recipe.custom.arguments() == {"sizes": [64, 128, 256], "rates": [0.1, 0.05], "buffer": 100_000}


@pytest.mark.parametrize("recipe", [None, "default"])
def test_the_default_learning_rate_suits_the_network(recipe):
    sweep = read_sweep({"recipe": recipe, "grid": {"network.kind": ["cards", "suits_v2", "mlp", "net.py:Own"]}})
    assert [run.recipe.ppo.learning_rate for run in plan_runs(sweep)] == [0.025, 0.025, 0.012, 0.012]
    assert load_recipe(recipe, {"network": "mlp"}).ppo.learning_rate == 0.012
    assert load_recipe(recipe, {"network": "mlp", "ppo.learning_rate": 0.02}).ppo.learning_rate == 0.02
