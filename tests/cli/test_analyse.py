import json

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from tests.analysis.test_review import wasted_eight
from tests.support.table import finish

POSITION = ["--hand", "7H 8S KD", "--top", "7S", "--sizes", "3,2"]
QUICK = ["--precision", "5%", "--threads", "1"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ce.Record.of(wasted_eight()).save("game.json")
    ce.Record.of(finish(wasted_eight())).save("done.json")
    (tmp_path / "view.json").write_bytes(b"\xef\xbb\xbf" + wasted_eight().view().to_json().encode() + b"\r\n")

    def run(*arguments):
        main([*arguments, *QUICK])
        return capsys.readouterr().out

    return run


def test_a_position_in_words_and_as_json(run):
    shown = " ".join(run("analyse", *POSITION).split())
    for words in ("winning the hand against hard", "8♠ naming hearts", "a wild card", "saves your 8♠"):
        assert words in shown
    moves = json.loads(run("analyse", *POSITION, "--json"))["moves"]
    assert moves[0]["move"] == "7H" and moves[0].keys() >= {"move", "win_chance", "ci_low", "ci_high", "loss"}


def test_every_flag_reaches_the_position(run):
    flags = "--hand 2h,kd --top 2♠ --sizes 2,3,4 --rules action_cards --target 100 --scores 1,2,3 --penalty 2 --stock 9"
    found = json.loads(run("analyze", *flags.split(), "--gone", "9C", "--lacks", "1:H", "--lacks", "2:cs", "--json"))
    facts = {"scores": [1, 2, 3], "penalty": 2, "stock_size": 9, "gone": "9C", "lacks": {1: "H", 2: "CS"}}
    expected = ce.position({"preset": "action_cards", "target": 100}, "2H KD", "2S", [2, 3, 4], **facts)
    assert ce.View.from_json(found["view"]) == expected and (found["chance_of"], found["policy"]) == ("game", "hard")


def test_the_turns_draws_decide_whether_another_is_legal(run, tmp_path):
    (tmp_path / "two.yaml").write_text("max_draws: 2")
    flags = ["--hand", "2C 3D 7H", "--top", "7S", "--sizes", "3,2", "--drawn", "7H", "--rules", "two.yaml", "--json"]
    found = [json.loads(run("analyse", *flags, "--policy", "greedy", "--draws", draws)) for draws in "12"]
    assert [{each["move"] for each in analysis["moves"]} for analysis in found] == [{"7H", "draw"}, {"7H", "pass"}]


def test_a_view_and_a_move_of_a_record(run):
    def analysed(*source):
        return json.loads(run("analyse", *source, "--json"))

    assert analysed("view.json") == analysed("game.json")
    assert analysed("done.json", "--move", "4") == analysed("game.json", "4")
    assert analysed("game.json", "4")["moves"][0]["move"] == "5D"


def test_a_review_on_the_screen_and_in_files(run, tmp_path):
    shown = run("review", "game.json", "--seat", "0", "--out", "review.html", "--out", "review.json")
    assert "mistake" in shown and "Move 4: Playing 5♦ saves your 8♠" in shown and "luck" in shown
    assert "saves your 8♠" in (tmp_path / "review.html").read_text("utf-8")
    assert json.loads(run("review", "game.json", "--json")) == json.loads((tmp_path / "review.json").read_text())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyse"], "give a view or a record, or else --hand and --top and --sizes"),
        (["analyse", *POSITION[:4], "--sizes", "3,2", "--players", "3"], "needs one for each of 3 players"),
        (["analyse", *POSITION, "--move", "2"], "it needs a record"),
        (["analyse", *POSITION, "--scores", "5,0"], "count only in a game to a target"),
        (["analyse", "game.json", "--top", "7S"], "--top does not go with a file"),
        (["analyse", "view.json", "--move", "2"], "it needs a record"),
        (["analyse", "done.json"], "choose one with --move"),
        (["analyse", "game.json", "--move", "7"], "ends after move 5"),
        (["analyse", "missing.json"], "No such file"),
        (["review", "game.json", "--seat", "2"], "seat must be from 0 to 1"),
        (["review", "game.json", "--out", "review.txt"], "ends in .html, .json"),
        (["review", "game.json", "--out", "./game.json"], "is an input"),
    ],
)
def test_bad_input_gets_one_line(arguments, message, run, capsys):
    with pytest.raises(SystemExit) as exit:
        run(*arguments)
    (line,) = capsys.readouterr().err.splitlines()
    assert exit.value.code and message in line


def test_a_position_in_a_set(run, capsys):
    flags = ["--hand", "2S 2D 5C", "--sizes", "3,4", "--rules", "sets+action_cards", "--set", "2h, 2♣"]
    found = json.loads(run("analyse", *flags, "--json"))
    assert found == json.loads(run("analyse", *flags, "--top", "2C", "--json")) and found["policy"] == "hard"
    assert {each["move"] for each in found["moves"]} == {"2S 2D", "2D 2S", "2S pass", "2D pass", "pass"}
    assert (found["view"]["top"], found["view"]["earlier_in_set"]) == ("2C", ["2H"])
    for words, cause in (
        ([*flags, "--top", "2H"], "but --top is 2H"),
        (["view.json", "--set", "2H"], "--set does not"),
    ):
        with pytest.raises(SystemExit):
            run("analyse", *words)
        assert cause in capsys.readouterr().err
