"""The `rules` command, and how the command line reports errors."""

import re
import warnings

import pytest

from crazy_eights.cli.main import main
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import PRESETS


def test_it_lists_every_preset(capsys):
    main(["rules"])
    first_words = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line.strip()}
    assert first_words >= set(PRESETS)


def test_it_explains_a_combination(capsys):
    main(["rules", "Black", "Jack+lowest score wins", "--players", "6", "--target", "1e3"])
    text = " ".join(capsys.readouterr().out.split())
    for fact in (
        "6 players",
        "two decks",
        "Every ace is wild",
        "J♦ or J♥, which cancels",
        "1,000, the lowest total",
    ):
        assert fact in text


def test_every_option_changes_the_explanation():
    changes = {
        "players": 3, "deck": "piquet32", "ranks": "2-9", "suits": "CDH", "decks": 2, "hand_size": 4,
        "wild_rank": "K", "wild_points": 20, "wild_on_wild": False, "max_draws": 2, "voluntary_draw": False,
        "reshuffle": True, "effects": {"3": "stacks"}, "finish_on_special": False, "last_card": "mau",
        "scoring": "penalty", "target": 50, "max_moves": 10, "sets": True, "teams": True, "starter": "acts",
        "drawn_card": "must_play", "stacking": "any", "penalty_ends_turn": False, "points": {"K": 25},
    }  # fmt: skip
    assert changes.keys() == set(Rules.option_names())
    bases = {
        "teams": {"players": 4},
        "stacking": {"preset": "switch"},
        "starter": {"preset": "switch"},
        "penalty_ends_turn": {"preset": "switch"},
    }
    for name, value in changes.items():
        assert explain(bases.get(name, {}) | {name: value}) != explain(bases.get(name, "classic")), name


def test_it_saves_a_rules_file_but_not_over_another(tmp_path):
    path = str(tmp_path / "house.yaml")
    main(["rules", "penalty_scoring", "--target", "none", "--save", path])
    with pytest.raises(SystemExit):
        main(["rules", "switch", "--save", path])
    assert Rules.load(path) == Rules.load(scoring="penalty")


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["rules", "swich"], "did you mean switch?"),
        (["rules", "[/bold]"], "[/bold]"),
        (["rules", "missing.yaml"], "missing.yaml: No such file"),
        (["rules", "--players", "8"], "from 2 to 7"),
        (["rules", "--playrs", "3"], "--players"),
        (["rulez"], "Did you mean 'rules'"),
    ],
)
def test_bad_input_gets_one_line_and_a_failing_status(args, reason, capsys):
    with pytest.raises(SystemExit) as stop:
        main(args)
    out, err = capsys.readouterr()
    assert stop.value.code and not out
    assert reason in err and err.count("\n") == 1


def test_ctrl_c_exits_with_130(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("crazy_eights.cli.rules.rule_overrides", interrupt)
    with pytest.raises(SystemExit) as stop:
        main(["rules", "classic"])
    assert stop.value.code == 130


def test_help_shows_a_switch_without_a_value(capsys):
    main(["rules", "--help"])
    shown = capsys.readouterr().out
    assert "--force" in shown and "<bool>" not in shown


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("again: 7", "effects: {7: again}"),
        ("preset: online sets", "as in online+sets"),
        ("points: {Q:20}", "a space after its colon"),
        ("sets:true", "with that space"),
    ],
)
def test_a_near_miss_in_a_file_is_told_what_to_write(text, advice, tmp_path):
    (tmp_path / "house.yaml").write_text(text)
    with pytest.raises(ValueError, match=re.escape(advice)):
        Rules.load(tmp_path / "house.yaml")


@pytest.mark.parametrize("command", [["rules"], ["compare-rules", "--games", "4", "online", "+", "sets"]])
def test_a_house_rule_that_no_card_uses_is_named(command, tmp_path, capsys):
    (tmp_path / "house.yaml").write_text("{preset: online+online_actions, stacking: any, starter: acts}")
    with warnings.catch_warnings(action="always"):
        main([*command, str(tmp_path / "house.yaml")])
    (line,) = (line for line in capsys.readouterr().err.splitlines() if line.startswith("warning"))
    assert "stacking changes nothing" in line and "no card stacks" in line
