"""The solver against a plain minimax and against the equilibrium, and `master`."""

import pickle

import pytest

import crazy_eights as ce
from crazy_eights.agents.search.alpha_beta import WON
from crazy_eights.agents.search.core import Move
from crazy_eights.agents.search.endgame import OverBudget, Solver, is_endgame
from tests.support.endgames import RULES, endgames, the_sure_win


def minimax(game, seat, known):
    """Through `Game` alone."""
    key = game.view(0).hand, game.view(1).hand, game.player, game.decision, game.top, game.suit, game.penalty
    table = game.to_table()[0]
    key += table["passes"], table["draws"], game.view().earlier_in_set, min(game.rules.max_moves - table["moves"], 100)
    if key not in known:
        values = []
        for action in game.legal_actions():
            (after := game.clone()).apply(action)
            if after.done:
                values.append(WON * ((seat in after.winners) - (1 - seat in after.winners)))
            elif after.hand_number > game.hand_number:
                lead = after.last_hand.points[seat] - after.last_hand.points[1 - seat]
                values.append(-lead if game.rules.scoring == "penalty" else lead)
            else:
                values.append(minimax(after, seat, known))
        known[key] = (max if game.player == seat else min)(values)
    return known[key]


@pytest.mark.parametrize("rules", RULES, ids=str)
def test_its_values_are_those_of_a_plain_minimax(rules):
    values = set()
    for game in endgames(rules, most_cards=9, count=12):
        solver = Solver(game.view(), 100_000)
        values.add(value := solver.value(solver.root))
        assert value == minimax(game, game.player, {})
        line = solver.line(Move(solver.best_action(solver.root)))
        assert line.value == value and line.end["phase"][0] >= 5
    assert len(values) > 1


@pytest.mark.parametrize("rules", ["tiny", pytest.param("small", marks=pytest.mark.slow)])
def test_an_equilibrium_comes_to_its_values(rules):
    solution, checked, wrong = ce.solve(rules, exploitability=1e-4 if rules == "tiny" else 1e-3), 0, 0
    solution.seed(0)
    for seed in range(1500):
        game, values = ce.Game(rules, seed), []
        while not game.done:
            if is_endgame(view := game.view()):
                values.append((view.seat, (solver := Solver(view, 10_000)).value(solver.root)))
            game.apply(solution.act(view))
        checked += bool(values)
        wrong += any(value != WON * ((seat in game.winners) - (1 - seat in game.winners)) for seat, value in values)
    assert checked > 100 and wrong <= checked / 200  # the solution is not quite exact


def test_only_a_seat_that_knows_the_other_hand_is_in_an_endgame():
    assert is_endgame(the_sure_win())
    assert not is_endgame(ce.position("switch", "10C 6D AS", "QC", [3, 3], stock_size=0))
    assert not is_endgame(the_sure_win("switch+reshuffle"))


def test_it_keeps_to_its_nodes():
    view = next(game for game in endgames("classic", 34, 50) if sum(game.view().hand_sizes) > 25).view()
    with pytest.raises(OverBudget):
        (solver := Solver(view, 20)).value(solver.root)


def test_master_never_lets_a_won_endgame_go():
    master, hard, won = pickle.loads(pickle.dumps(ce.load_agent("master", 0))), ce.load_agent("hard"), 0
    for game in endgames("switch", most_cards=20, count=40):
        solver, seat = Solver(game.view(), 1_000_000), game.player
        if solver.value(solver.root) == WON:
            while not game.done:
                game.apply((master if game.player == seat else hard).act(game.view()))
            assert game.winners == [seat]
            won += 1
    assert won > 10


@pytest.mark.slow
def test_master_beats_hard_where_the_stock_runs_out():
    assert ce.evaluate("master(playouts=100)", "hard", "classic", games=60, seed=0).ci_low > 0.51


def test_master_is_also_a_level_of_any_policy():
    views = [game.view() for game in endgames("classic", 20, 6)]
    level, named = ce.load_agent("hard_v1(level=master)", 0), ce.load_agent("master(policy=hard_v1)", 0)
    assert type(level) is type(named) and level.name == "hard_v1(level=master)"
    assert [*map(level.act, views)] == [*map(named.act, views)]
