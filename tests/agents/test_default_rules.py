"""With no rules given, commands and functions play those that their trained agents are for."""

import io
import json
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.default_rules import choose_rules
from crazy_eights.agents.networks.policy_file import Policy
from crazy_eights.cli.main import COMMANDS, load_command, main
from crazy_eights.export.onnx_alone import export_onnx
from crazy_eights.training.recipes.sweep_plan import plan_runs, read_sweep
from tests.support.bundles import random_policy

load = ce.Rules.load
TRAINED = {
    "mau": ["mau_mau"],
    "web": ["online"],
    "both": ["switch", "mau_mau", load("online", players=3)],
    "with_classic": ["switch", "classic"],
    "hurried": [load("mau_mau", max_moves=200)],
    "little": ["tiny"],
}


@pytest.fixture(autouse=True)
def policies(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rules in TRAINED.items():
        replace(random_policy(depth=0), rules=list(map(load, rules))).save(name)


@pytest.mark.parametrize(
    ("agents", "table", "expected"),
    [
        (["mau", "greedy"], {}, "mau_mau"),
        (["greedy", "mau"], {}, "mau_mau"),
        (["hard", "mau"], {}, "mau_mau"),
        (["mau(level=easy)"], {}, "mau_mau"),
        (["mau(forget_call=0.5, level=medium)"], {}, "mau_mau"),
        (["search(policy=mau)"], {}, "mau_mau"),
        (["hard_v1"], {}, "online"),
        (["both"], {}, "switch"),
        (["with_classic"], {}, "classic"),
        (["both", "mau"], {}, "mau_mau"),
        (["hurried"], {}, "mau_mau (max_moves=200)"),
        (["mau", "hurried"], {}, "mau_mau"),
        (["both"], {"players": 3}, "online (players=3)"),
        (["both"], {"players": 4}, "switch (players=4)"),
        (["both", "web"], {"players": 3}, "online (players=3)"),
        (["mau"], {"target": "100"}, "mau_mau (target=100)"),
    ],
)
def test_trained_agents_choose_the_rules_and_it_is_said(agents, table, expected, capsys):
    assert choose_rules(None, agents, "classic", **table).name == expected
    out, error = capsys.readouterr()
    assert not out and expected in error


@pytest.mark.parametrize("agent", ["greedy", "hard", "easy", "hard(forget_call=0.1)", "search(policy=hard)"])
def test_an_agent_for_any_rules_keeps_the_usual_ones(agent, capsys):
    assert choose_rules(None, [agent], "jokers_wild", players=3) == load("jokers_wild", players=3)
    assert not capsys.readouterr().err


def test_agents_that_disagree_need_rules_and_given_rules_win():
    with pytest.raises(ValueError, match=r"mau for mau_mau, web for online.*--rules"):
        ce.evaluate("mau", "web")
    assert choose_rules("switch", ["mau", "web"], "classic") == load("switch")


@pytest.mark.slow
def test_an_export_and_a_solution_keep_their_rules():
    export_onnx("mau", "mau.onnx", positions=10)
    ce.solve("tiny", 0.1).save("solved")
    assert [choose_rules(None, [name], "classic").name for name in ("mau.onnx", "solved")] == ["mau_mau", "tiny"]


def test_every_function_follows():
    assert ce.evaluate("mau", games=4) == ce.evaluate("mau", rules="mau_mau", games=4)
    assert ce.evaluate("both", ["greedy", "random"], games=4).rules == load("online", players=3)
    assert ce.compare("greedy", "mau", games=4).matches[0].rules == load("mau_mau")
    assert ce.tournament({"a": "greedy", "b": ce.load_agent("mau")}, games=4).rules == load("mau_mau")
    with np.load(ce.collect("greedy", {"mau": 1, "self": 1}, games=2, out="a.npz")) as stored:
        assert load(json.loads(stored["rules"].item())) == load("mau_mau")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("evaluate mau --games 4", "mau_mau:"),
        ("evaluate greedy --compare mau --games 4", "mau_mau:"),
        ("evaluate greedy both random --games 4", "online (players=3):"),
        ("evaluate hard --games 4", "classic:"),
        ("tournament greedy mau --games 4", "mau_mau:"),
        ("collect greedy mau --games 2 --out a.npz", "games of mau_mau"),
        ("exploit little(sample=on) --exact", "hands of tiny"),
        ("play greedy both --seed 0", "online (players=3),"),
        ("play --hint mau --seed 0", "mau_mau,"),
        ("analyse --hand 7H,9S --top 7S --sizes 2,2 --policy mau --precision 20% --json", '"deck": "piquet32"'),
    ],
)
def test_every_command_follows(command, expected, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    main(command.split())
    assert expected in capsys.readouterr().out


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("both", "switch"),
        ("both --players 3", "online (players=3)"),
        ("mau(level=easy) --recipe dqn", "mau_mau"),
        ("mau --recipe short.yaml", "mau_mau"),
        ("mau --recipe ruled.yaml", "switch"),
        ("mau --set rules=switch", "switch"),
        ("hard", "online"),
    ],
)
def test_an_exploiter_trains_under_the_rules_of_its_opponent(words, expected, tmp_path, monkeypatch):
    def stop(recipe, *_):
        raise SystemExit(recipe.rules_name)

    monkeypatch.setattr("crazy_eights.cli.exploit.train_recipe", stop)
    monkeypatch.setattr("crazy_eights.agents.user_code.came_from_user", lambda _: False)
    (tmp_path / "short.yaml").write_text("steps: 100")
    (tmp_path / "ruled.yaml").write_text("rules: switch")
    with pytest.raises(SystemExit) as stopped:
        main(["exploit", *words.split()])
    assert stopped.value.code == expected


@pytest.mark.parametrize(
    ("recipe", "settings", "expected"),
    [
        (None, {"start_from": "mau"}, "mau_mau"),
        ("dqn", {"opponents": "self=3,mau=1"}, "mau_mau"),
        ({"opponents": "both", "players": 3}, {}, "online (players=3)"),
        (None, {"start_from": "both", "opponents": "mau"}, "mau_mau"),
        (None, {"start_from": "mau", "rules": "switch"}, "switch"),
        ({"rules": "online"}, {"opponents": "mau"}, "online"),
        ("classic", {"opponents": "mau"}, "classic"),
        (None, {"start_from": "hard"}, "online"),
    ],
)
def test_a_run_and_a_sweep_train_under_the_rules_of_their_agents(recipe, settings, expected, monkeypatch, capsys):
    monkeypatch.setattr("crazy_eights.training.launch.train_recipe", lambda chosen, *_: chosen)
    assert ce.train(recipe, **settings).rules_name == expected
    said = capsys.readouterr().err
    runs = plan_runs(read_sweep({"recipe": recipe, "settings": settings, "grid": {"seeds": 2}}))
    assert [run.recipe.rules_name for run in runs] == [expected] * 2 and capsys.readouterr().err == said


def test_an_opponent_that_is_an_object_gives_a_run_its_rules(monkeypatch):
    monkeypatch.setattr("crazy_eights.training.launch.train_recipe", lambda chosen, *_: chosen)
    assert ce.train(opponents=ce.load_agent("mau")).rules_name == "mau_mau"


def test_no_option_of_any_command_drops_a_value(capsys):
    options = [(name, each) for name in COMMANDS for each in load_command(name).params]
    single = [
        (name, each.opts) for name, each in options if each.opts[0][0] == "-" and not (each.multiple or each.is_flag)
    ]
    assert ("evaluate", ["--rules"]) in single
    for name, flags in single:
        with pytest.raises(SystemExit):
            main([name, flags[0], "2", f"{flags[-1]}=3"])
        assert f"error: {flags[0]} takes one value" in capsys.readouterr().err


@pytest.mark.parametrize("play", [lambda: ce.evaluate("hard", games=4), lambda: ce.tournament("hard, greedy", games=4)])
def test_a_policy_is_read_once_for_its_rules_and_its_games(play):
    with patch.object(Policy, "load", wraps=Policy.load) as load:
        play()
    assert load.call_count == 1
