"""The luck-adjusted win rate of a person's games against the bot."""

import json
import os

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from tests.release import NEWER

STORED = NEWER / "page_games.json"


def played(person, level, games, rules="online"):
    rules = ce.Rules.load(rules)
    agents, records = [ce.load_agent(person, 1), *[ce.load_agent(level, 2)] * (rules.players - 1)], []
    for seed in range(games):
        game = ce.Game(rules, seed)
        while not game.done:
            game.apply(agents[game.player].act(game.view()))
        records.append(ce.Record.of(game, levels=[None] + [level] * (rules.players - 1)))
    return records


@pytest.mark.slow
@pytest.mark.parametrize(("person", "level", "games"), [("greedy", "hard", 40), ("expert", "easy", 20)])
def test_it_finds_the_true_win_rate_from_far_fewer_games(person, level, games):
    found, truth = ce.review_games(played(person, level, games)).overall, ce.evaluate(person, level, "online", 10_000)
    assert found.luck_adjusted.ci_low < truth.win_rate < found.luck_adjusted.ci_high
    assert not found.luck_adjusted.ci_low < 0.5 < found.luck_adjusted.ci_high
    assert found.luck_adjusted.margin < 0.6 * found.win_rate.margin


def test_the_bots_own_play_is_worth_the_fair_share_whatever_the_cards():
    found = ce.review_games(played("hard", "hard", 5, {"preset": "online", "players": 4})).overall
    assert (found.luck_adjusted.value, found.fair_share, found.games) == (0.25, 0.25, 5)


def test_what_masters_moves_gained_counts_against_the_person():
    weak = [record.model_copy(update={"levels": (None, "master")}) for record in played("hard", "easy", 8)]
    assert ce.review_games(weak).overall.luck_adjusted.value > 0.55  # since these moves lost


def test_the_pages_file_is_reviewed_whole_or_one_game_at_a_time(capsys):
    main(["review", str(STORED), "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["kind"], found["overall"]["games"], found["unfinished"]) == ("games_review", 2, 1)
    assert [each["level"] for each in found["settings"]] == ["hard", "easy"]
    main(["review", str(STORED), "--game", "2", "--precision", "20%", "--json"])
    assert json.loads(capsys.readouterr().out)["against"] == ["easy"]


def test_a_single_game_may_still_come_through_a_pipe(capsys):
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write((NEWER / "typed_game.txt").read_bytes())
    main(["review", f"/dev/fd/{reading}", "--precision", "20%", "--json"])
    os.close(reading)
    assert json.loads(capsys.readouterr().out)["decisions"]


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({"version": 2}, [], "has version 2, newer"),
        ({"games": []}, [], "no finished game"),
        ({"games": [{"record": {"version": 1}}]}, [], "game 1: "),
        ({"games": 3}, [], "games should be a list"),
        ({}, ["--seat", "1"], "seat 1 is a bot's"),
        ({}, ["--game", "4"], "has 3"),
        ({}, ["--names", "a,b"], "add --game N"),
        ({}, ["--policy", "greedy"], "a trained policy"),
    ],
)
def test_what_cannot_be_reviewed_gets_one_line(tmp_path, capsys, change, flags, cause):
    (path := tmp_path / "games.json").write_text(json.dumps(json.loads(STORED.read_bytes()) | change))
    with pytest.raises(SystemExit):
        main(["review", str(path), *flags])
    assert cause in (error := capsys.readouterr().err) and error.count("\n") == 1
