"""The analysis where both hands are known."""

import pytest

import crazy_eights as ce
from crazy_eights.agents.search.alpha_beta import WON
from crazy_eights.agents.search.endgame import Solver
from crazy_eights.analysis.results import Analysis
from tests.support.endgames import endgames, the_sure_win


def test_a_sure_win_is_exact_and_its_reason_is_the_line(tmp_path):
    analysis = ce.analyse(the_sure_win())
    figures = {each.move: (each.win_chance, each.ci_low, each.ci_high, each.loss) for each in analysis.moves}
    assert (figures["10C"], figures["AS spades"]) == ((1, 1, 1, 0), (0, 0, 0, 1))
    assert all(each["exact"] for each in analysis.to_dict()["moves"]) and "exact" in repr(analysis)
    assert analysis.facts[0]["kind"] == "endgame" and "A♠ naming diamonds, pass, 6♦." in analysis.reason
    analysis.save(tmp_path / "analysis.json")
    assert Analysis.load(tmp_path / "analysis.json") == analysis


def test_equal_moves_are_ranked_by_how_often_the_policy_goes_wrong_after_them():
    hard, gaps = ce.load_agent("hard(sample=on)", 0), []

    def wins(game, move):
        total = 0
        for _ in range(30):
            (after := game.clone()).apply(move)
            while not after.done:
                after.apply(hard.act(after.view()))
            total += game.player in after.winners
        return total / 30

    for game in endgames("classic", most_cards=16, count=25):
        equal = [each.move for each in ce.analyse(game.view(), threads=1).moves if not each.loss]
        gaps += [wins(game, equal[0]) - wins(game, equal[-1])] if equal[1:] else []
    assert len(gaps) > 8 and min(gaps) > -0.25 and sum(gaps) / len(gaps) > 0.1


def test_in_a_game_to_a_target_it_solves_for_the_points():
    moves = ce.analyse(the_sure_win({"preset": "switch", "target": 100}), precision=0.03).moves
    assert [(each.move, each.points) for each in moves[:: len(moves) - 1]] == [("10C", 19), ("AS spades", -14)]
    assert all(each.exact for each in moves) and 0.5 < moves[0].ci_low < moves[0].ci_high < 0.7
    assert [each.loss for each in moves] == sorted({each.loss for each in moves})


def test_against_a_named_opponent_nothing_is_exact_but_a_sure_win_stays_one():
    def is_won(view):
        return (solver := Solver(view, 10**6)).value(solver.root) == WON

    views = [view for game in endgames("classic", 16, 30) if is_won(view := game.view())]
    quick = {"opponent": "expert", "precision": 0.1, "threads": 1}
    analyses = [ce.analyse(view, **quick) for view in views]
    assert all(each.best.win_chance == 1 and each.solved and not each.best.exact for each in analyses)
    assert min(ce.analyse(view, policy="random", **quick).best.win_chance for view in views) < 0.9


def test_an_endgame_that_is_too_large_is_played_out(monkeypatch):
    monkeypatch.setattr("crazy_eights.analysis.study.ANALYSIS_NODES", 3)
    analysis = ce.analyse(the_sure_win(), precision=0.1)
    assert not analysis.solved and not any(each.exact for each in analysis.moves)


def test_a_review_finds_the_move_that_threw_the_win_away():
    for game in endgames("mau_mau", most_cards=8, count=40):
        worst = ce.analyse(game.view(), threads=1).moves[-1]
        if worst.loss == 1 and " " not in worst.move:
            break
    seat = game.player
    game.apply(worst.move)
    last = ce.review(game, seat, precision=0.2, seconds=1, threads=1).decisions[-1]
    assert (last.mistake, last.loss, last.loss_low) == (True, 1, 1)
    assert last.reason.startswith("With best play,") and pytest.approx(0) == last.win_chance


def test_moves_that_leave_the_same_room_to_go_wrong_are_called_equal():
    gone = [card for card in map(ce.card_code, range(52)) if card not in ["2H", "3H", "8C", "9H"]]
    view = ce.position("classic", "2H 3H", "9H", [2, 1], stock_size=0, gone=gone)
    assert ce.analyse(view, threads=1).reason == "Both 2♥ and 3♥ lose to best play."
