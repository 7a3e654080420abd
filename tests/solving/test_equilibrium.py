"""Solving, and the solution as a file and as an agent."""

import json
import math

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from tests.solving.test_tree import SHARP
from tests.support.checkout import ROOT


def printed(capsys, *words):
    main([*map(str, words), "--json"])
    return json.loads(capsys.readouterr().out)


def test_the_command_solves_tiny_into_a_file_that_plays_and_cannot_be_exploited(tmp_path, capsys):
    solved = printed(capsys, "solve", "--rules", "tiny", "--out", file := tmp_path / "new" / "tiny.safetensors")
    assert solved["exploitability"] < 0.0001 and solved["first_player_win_rate"] == pytest.approx(0.70595, abs=0.0001)
    exploited = printed(capsys, "exploit", file, "--exact")
    assert exploited["exploitability"] == pytest.approx(solved["exploitability"], abs=1e-9)
    assert exploited["win_rate"] == pytest.approx(0.5 + solved["exploitability"], abs=1e-9)
    played = ce.evaluate(file, file, "tiny", 200_000).first_player_win_rate
    assert played.ci_low < solved["first_player_win_rate"] < played.ci_high


def test_a_solution_with_penalties_plays_from_views_in_their_order():
    solution = ce.solve(SHARP, exploitability=0.001)
    assert not hasattr(solution, "act_batch")
    assert ce.best_response(solution, SHARP).exploitability == pytest.approx(solution.exploitability, abs=1e-9)
    assert ce.evaluate(solution, "uniform", SHARP, 400).ci_low > 0.5


def test_it_tells_of_its_progress_and_stops_when_the_time_is_up(capsys):
    told = []
    ce.solve("tiny", progress=lambda *figures: told.append(figures))
    assert len(told) > 3 and told[0][0] < told[-1][0] and told[0][1] > 10 * told[-1][1]
    main(["solve", "--exploitability", "0", "--minutes", "0.001s"])
    said = capsys.readouterr()
    assert "10 iterations" in said.err and "the time ran out" in said.err and "5,394 information states" in said.out


def test_it_plays_only_its_own_rules_and_only_with_its_draws_known():
    solution = ce.solve("tiny", exploitability=0.01)
    with pytest.raises(ValueError, match="a strategy for tiny, and has no moves for small"):
        ce.evaluate(solution, "greedy", "small", 10)
    game = ce.Game("tiny", dealer=1, stock=["5H", "6H", "5S", "7H", "6S", "8H"])
    game.apply("5S")
    assert solution.probabilities(game.view()) == {ce.DRAW: 1}
    for move in ("draw", "8H"):
        game.apply(move)
    assert math.fsum(solution.probabilities(game.view()).values()) == pytest.approx(1)
    with pytest.raises(ValueError, match="lists the seat's draws"):
        solution.act(ce.View.from_json(json.loads(game.view().to_json()) | {"draws": None}))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda content: content[:-9], "truncated"),
        (lambda content: content[:-4] + b"oops", "does not match its checksum"),
        (lambda content: content.replace(rb"\"version\": 1", rb"\"version\": 9"), "newer"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(tmp_path, spoil, reason):
    ce.solve("tiny", exploitability=0.1).save(file := tmp_path / "solution")
    file.write_bytes(spoil(file.read_bytes()))
    with pytest.raises(ValueError, match=reason):
        ce.load_agent(file)


def test_a_stored_solution_still_means_what_it_meant():
    solution = ce.load_agent(ROOT / "tests" / "stored" / "2" / "solution.safetensors")
    assert ce.best_response(solution, solution.rules).exploitability == pytest.approx(solution.exploitability, abs=1e-9)
    assert solution.exploitability < 0.0001 < ce.best_response("uniform", solution.rules).exploitability


def test_a_solution_plays_house_rules_in_batches_from_views_and_in_positions(tmp_path):
    ce.solve("tiny+sets").save(file := tmp_path / "sets.safetensors")
    solution = ce.load_agent(file, 0)
    assert ce.best_response(solution).exploitability == pytest.approx(solution.exploitability, abs=1e-9)
    played = ce.evaluate(file, file, "tiny+sets", 100_000).first_player_win_rate
    assert played.ci_low < solution.first_player_win_rate < played.ci_high
    in_a_set = ce.position("tiny+sets", "5S", "5H", [1, 2], decision="set")
    assert solution.probabilities(in_a_set)[ce.parse_card("5S")] > 0.99
