"""`evaluate` and `tournament` as people type them, and users' files on other machines."""

import csv
import io
import json
import pickle
import shutil
import subprocess
import sys

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.copies import enter
from crazy_eights.evaluation.results import load_result

CHATTY = """
from table_manners import pick
print("loading")
class Chatty:
    name = "=1+1 [bold]x[/oops] <b>$^$"
    def act(self, view):
        print("thinking")
        return pick(view)
"""


@pytest.fixture
def chatty(tmp_path, monkeypatch):
    folder = tmp_path / "my, agents"
    folder.mkdir()
    (folder / "chatty.py").write_text(CHATTY)
    (folder / "table_manners.py").write_text("def pick(view): return view.legal_moves[0]")
    monkeypatch.setattr(sys, "path", sys.path.copy())
    yield folder / "chatty.py"
    for name in ("table_manners", "chatty"):
        sys.modules.pop(name, None)


def output(capsys, *words):
    main([*map(str, words)])
    return capsys.readouterr().out


def test_json_is_one_object_with_the_headline(capsys):
    flags = ["--rules", "Online", "--players", "3", "--target", "50", "--games", "1e3", "--seed", "4", "--json"]
    data = json.loads(output(capsys, "evaluate", "Greedy", "random", *flags))
    assert data == ce.evaluate("greedy", "random", ce.Rules.load("online", players=3, target=50), 1000, 4).to_dict()
    assert (data["version"], data["kind"], data["games"]) == (1, "match", 1002)
    assert data["fair_share"] < data["ci_low"] < data["win_rate"] < data["ci_high"] < 1


def test_the_table_tells_the_result(capsys):
    text = output(capsys, "evaluate", "greedy", "random", "--rules", "online")
    match = ce.evaluate("greedy", "random", "online")
    assert f"{match.win_rate:.1%} ({100 * match.ci_low:.1f} to {100 * match.ci_high:.1f})" in text
    assert "greedy wins more than its fair share" in text
    assert "do not show" in output(capsys, "evaluate", "greedy", "--games", "100")


@pytest.mark.parametrize("opponents", [["random", "uniform"], ["random,uniform"], ["random,", "uniform"]])
def test_several_opponents_set_the_table_size(capsys, opponents):
    data = json.loads(output(capsys, "evaluate", "greedy", *opponents, "--games", "30", "--json"))
    assert data["lineup"] == ["greedy", "random", "uniform"]


@pytest.mark.parametrize("precision", ["1%", "0.01", "±1 %", "1e-2"])
def test_precision_as_people_write_it(capsys, precision):
    data = json.loads(output(capsys, "evaluate", "random", "--precision", precision, "--json"))
    assert (
        data == ce.evaluate("random", precision=0.01).to_dict() == ce.evaluate("random", precision=precision).to_dict()
    )


@pytest.mark.filterwarnings("default:.*was trained on")
def test_untrained_rules_get_a_warning_of_one_line(capsys):
    main(["evaluate", "hard_v1", "--rules", "mau_mau", "--games", "4"])
    err = capsys.readouterr().err
    assert err.startswith("warning: hard_v1 was trained on online and") and err.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "column"),
    [
        ("evaluate greedy random", "win_rate"),
        ("evaluate greedy --compare random", "win_difference"),
        ("tournament greedy random uniform", "rating"),
    ],
)
def test_saved_results_read_back(capsys, tmp_path, command, column):
    files = ["--out", tmp_path / "new" / "a.json", "--out", tmp_path / "a.CSV"]
    printed = json.loads(output(capsys, *command.split(), "--games", "200", "--json", *files))
    result = load_result(tmp_path / "new" / "a.json")
    assert result.to_dict() == printed
    rows = list(csv.DictReader(io.StringIO((tmp_path / "a.CSV").read_text())))
    assert [float(row["win_rate"]) for row in rows[::2]] == [match.win_rate for match in result.matches]
    assert float(rows[0][f"{column}_low"]) < float(rows[0][column]) < float(rows[0][f"{column}_high"])


def test_an_agents_prints_and_name_stay_out_of_the_way(capsys, chatty):
    command = ["tournament", f"{chatty}:Chatty", "greedy", "--games", "4"]
    name = json.loads(output(capsys, *command, "--json"))["agents"][0]
    assert name in output(capsys, *command)
    assert next(csv.DictReader(io.StringIO(output(capsys, *command, "--csv"))))["agent"] == f"'{name}"


@pytest.mark.parametrize("as_module", [False, True])
def test_a_users_code_travels_to_a_machine_without_its_files(chatty, as_module, monkeypatch, tmp_path):
    monkeypatch.chdir(chatty.parent if as_module else tmp_path)
    source = "chatty:Chatty" if as_module else f"{chatty}:Chatty(forget_call=0.5)"
    (entrant,) = enter([source], [ce.load_agent(source)], ce.Rules.load())
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(chatty.parent)
    worker = "import pickle, sys; print(pickle.load(sys.stdin.buffer).fresh(0).name)"
    done = subprocess.run([sys.executable, "-c", worker], input=pickle.dumps(entrant), capture_output=True)
    assert entrant.name in done.stdout.decode(), done.stderr.decode()


def test_an_object_from_a_file_reaches_local_workers(chatty):
    (chatty.parent / "solo.py").write_text("class Solo:\n    def act(self, view): return view.legal_moves[0]")
    agent = ce.load_agent(f"{chatty.parent / 'solo.py'}:Solo")
    assert ce.evaluate(agent, games=10, workers=2) == ce.evaluate(agent, games=10)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("evaluate gredy", "greedy"),
        ("evaluate greedy random random --players 4", "2 opponents do not fit 4 players"),
        ("evaluate greedy --precision 0.5", "0.5% or 0.005"),
        ("evaluate greedy --precision 1% --games 10", "not both"),
        ("evaluate greedy --json --csv", "choose"),
        ("evaluate greedy --out results.xlsx", ".json, .csv, .html"),
        ("tournament greedy", "at least two"),
    ],
)
def test_bad_input_gets_one_line(capsys, command, message):
    with pytest.raises(SystemExit):
        main(command.split())
    out, error = capsys.readouterr()
    assert not out
    assert message in error
    assert error.count("\n") == 1
