"""The tree is the game: its states are the views that can be told apart, and its values are known ones."""

import itertools

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.solving import tree
from crazy_eights.solving.deals import Unsolvable
from crazy_eights.solving.tree import tree_of

# Six cards, with a penalty of two whose order shows, and calls that can be forgotten
SHARP = ce.Rules.load("tiny", ranks="6-8", hand_size=1, last_card="mau", effects={"7H": {"draw": 2}})


def test_the_small_decks_have_their_known_numbers_of_information_states():
    assert [len(tree_of(ce.Rules.load(name)).states) for name in ("tiny", "small")] == [5_394, 343_136]


def test_tiny_has_its_known_values():
    assert ce.exact_win_rate("greedy", "greedy", "tiny") == pytest.approx(0.751786, abs=1e-6)
    assert ce.best_response("greedy", "tiny").win_rate == pytest.approx(0.580456, abs=1e-6)


def test_states_and_values_are_those_of_whole_games_from_every_order_of_the_deck():
    seen = set()

    def first_players_chance(game):
        if game.done:
            return (0 in game.winners) / len(game.winners)
        if len(legal := game.legal_actions()) > 1:
            seen.add(game.view().information_state())
        chances = []
        for action in legal:
            (child := game.clone()).apply(action)
            chances.append(first_players_chance(child))
        return sum(chances) / len(chances)

    chances = [
        first_players_chance(ce.Game(SHARP, dealer=1, stock=order)) for order in itertools.permutations(SHARP.cards)
    ]
    assert len(tree_of(SHARP).states) == len(seen) > 500
    assert ce.exact_win_rate("uniform", "uniform", SHARP) == pytest.approx(sum(chances) / len(chances))


def test_a_game_without_a_choice_is_solved_too():
    rules = ce.Rules.load("tiny", ranks=[7, 8, 6], hand_size=1, max_moves=1)
    assert ce.solve(rules).information_states == 0 == ce.best_response("random", rules).exploitability


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("classic", r"52 cards make about 10\^60 deals, and the limit is 1,000,000"),
        ({"preset": "tiny", "suits": "all", "ranks": "6-8"}, "119,750,400 deals"),
        ("tiny+reshuffle", "can loop"),
        ("tiny+penalty_scoring", "the limit is a single hand"),
        ({"preset": "small", "players": 3, "hand_size": 2}, "3 players, and the limit is 2"),
    ],
)
def test_rules_that_are_too_large_or_can_loop_are_refused(rules, reason):
    for refused in (lambda: ce.solve(rules), lambda: ce.best_response("greedy", rules)):
        with pytest.raises(Unsolvable, match=reason):
            refused()


@pytest.mark.parametrize(("limit", "reason"), [("POSITIONS", "choices and endings"), ("STATES", "information states")])
def test_a_walk_stops_at_its_limits(monkeypatch, capsys, limit, reason):
    monkeypatch.setattr(tree, f"MAX_SOLVED_{limit}", 1_000)
    with pytest.raises(SystemExit):
        main(["solve", "--rules", "tiny+jokers_wild" if limit == "POSITIONS" else "tiny+draw_one"])
    assert f"more than the limit of 1,000 {reason}" in capsys.readouterr().err
