"""The luck-adjusted win rate of a person's games against the bot."""

import json
import os

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.agents.search.core import Move
from crazy_eights.analysis.analyst import Analyst
from crazy_eights.cli.main import main
from crazy_eights.envs.actions import parse_action
from tests.release import NEWER

STORED = NEWER / "page_games.json"


def played(person, level, games, rules="online"):
    rules = ce.Rules.load(rules)
    agents = [ce.load_agent(person, 1), *[ce.load_agent(level, 2)] * (rules.players - 1)]
    for seed in range(games):
        game = ce.Game(rules, seed)
        while not game.done:
            game.apply(agents[game.player].act(game.view()))
        yield ce.Record.of(game, levels=[None] + [level] * (rules.players - 1))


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


@pytest.mark.slow
def test_a_move_is_measured_for_each_seat_at_a_larger_table():
    """7H lets the next seat go out. That is a gain for one opponent, and a loss for the other."""
    view = ce.position(ce.Rules.load("online", players=3), "7H 7C 2S", "7S", [3, 1, 9], lacks={1: "CDS"})
    analyst, moves = Analyst(view.rules, "hard", None, 0, 1), [Move(parse_action(card)) for card in ("7C", "7H")]
    sample = analyst.belief(view).sample(4000)
    own, next_seat, last = (
        np.diff(analyst.rollouts.to_the_end(view, sample, moves, seat=seat).chances.mean(0)).item() for seat in range(3)
    )
    assert own + next_seat + last == pytest.approx(0, abs=0.03) and next_seat > 0.3 and max(own, last) < -0.1


@pytest.mark.slow
def test_against_master_a_seat_is_measured_by_master():
    """By `hard`, these moves would all be worth 0, and an endgame that they threw away would pass for bad luck."""
    lost = (record for record in played("hard", "master", 100, "mau_mau") if record.winners == (1,))
    review = next(review for record in lost if (review := ce.review(record, precision=0.2)).skill < -0.5)
    assert (review.policy, review.against, review.start) == ("master", ["master"], 0.5)


def test_the_pages_file_is_reviewed_whole_or_one_game_at_a_time(capsys):
    main(["review", str(STORED), "--policy", "hard_v1", "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["kind"], found["overall"]["games"], found["unfinished"]) == ("games_review", 2, 1)
    assert [each["level"] for each in found["settings"]] == ["hard", "easy"]
    main(["review", str(STORED), "--game", "2", "--precision", "20%", "--json"])
    assert json.loads(capsys.readouterr().out)["against"] == ["easy"]


def test_games_against_another_policy_are_left_out_and_counted(tmp_path):
    games = json.loads(STORED.read_bytes())
    games["games"][0]["policy"] = ce.load_agent("hard").policy.checksum
    (path := tmp_path / "games.json").write_text(json.dumps(games))
    found = ce.review_games(path, policy="hard_v1")
    assert ([each.level for each in found.settings], found.unfinished, found.against_others) == (["easy"], 1, 1)
    assert "Games against another policy are left out: 1." in found.summary().method


@pytest.mark.parametrize(
    ("name", "flags", "key"),
    [("typed_game.txt", ["--precision", "20%"], "decisions"), ("page_games.json", ["--policy", "hard_v1"], "settings")],
)
def test_a_file_may_come_through_a_pipe(capsys, name, flags, key):
    reading, writing = os.pipe()
    with os.fdopen(writing, "wb") as pipe:
        pipe.write((NEWER / name).read_bytes())
    main(["review", f"/dev/fd/{reading}", *flags, "--json"])
    os.close(reading)
    assert json.loads(capsys.readouterr().out)[key]


@pytest.mark.parametrize(
    ("change", "flags", "cause"),
    [
        ({"version": 2}, [], "has version 2, newer"),
        ({"games": []}, [], "no finished game"),
        ({"games": [{"policy": "", "record": {"version": 1}}]}, [], "game 1: "),
        ({"games": 3}, [], "games should be a list"),
        ({"games": [{"record": {}}]}, [], "game 1: it does not name its policy"),
        ({}, [], "no finished game against hard; give the page's policy.bin as --policy"),
        ({}, ["--seat", "1", "--policy", "hard_v1"], "seat 1 is a bot's"),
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
