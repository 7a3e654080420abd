"""The tree is the game: its states are the views that can be told apart, and its values are known ones."""

import itertools
from types import SimpleNamespace

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.solving import tree
from crazy_eights.solving.deals import Unsolvable
from crazy_eights.solving.tree import tree_of
from tests.support.reference import Reference

# Six cards, with a penalty of two whose order shows, and calls that can be forgotten
SHARP = ce.Rules.load("tiny", ranks="6-8", hand_size=1, last_card="mau", effects={"7H": {"draw": 2}})


def test_the_small_decks_have_their_known_numbers_of_information_states():
    assert [len(tree_of(ce.Rules.load(name)).states) for name in ("tiny", "small")] == [5_394, 343_136]


def test_tiny_has_its_known_values():
    assert ce.exact_win_rate("greedy", "greedy", "tiny") == pytest.approx(0.751786, abs=1e-6)
    assert ce.best_response("greedy", "tiny").win_rate == pytest.approx(0.580456, abs=1e-6)


def six_cards(**options):
    return ce.Rules.load("tiny", **{"ranks": "6-8", "hand_size": 1} | options)


PENALTIES = {"7": {"draw": 1, "stacks": True}, "6H": {"draw": 1, "stacks": True}}
HOUSE_RULES = {
    "sets": six_cards(sets=True),
    "a starter that acts": six_cards(starter="acts", effects={"7H": {"draw": 2}, "6": "skip"}),
    "a plain starter": six_cards(starter="plain", effects={"7H": "skip"}),
    "must_play": six_cards(drawn_card="must_play", voluntary_draw=True, max_moves=5),
    "ends_turn": six_cards(drawn_card="ends_turn", voluntary_draw=True, max_moves=4),
    "stacking": six_cards(stacking="any", starter="acts", effects=PENALTIES, finish_on_special=False),
    "a penalty that keeps the turn": six_cards(penalty_ends_turn=False, starter="acts", effects=PENALTIES),
    "again": six_cards(effects={"7": "again"}),
    "points": six_cards(points={"6H": 99, "8": 1}, finish_on_special=False, wild_on_wild=False, max_moves=4),
}


@pytest.mark.parametrize("rules", [SHARP, *HOUSE_RULES.values()], ids=["calls", *HOUSE_RULES])
def test_states_and_values_are_those_of_whole_games_from_every_order_of_the_deck(rules):
    seen = set()

    def first_players_chance(game):
        if game.done:
            return (0 in game.winners) / len(game.winners)
        if len(legal := game.legal_actions()) > 1:
            seen.add(game.view().information_state())
        return sum(first_players_chance(after(game, action)) for action in legal) / len(legal)

    chances = [
        first_players_chance(ce.Game(rules, dealer=1, stock=order)) for order in itertools.permutations(rules.cards)
    ]
    assert len(tree_of(rules).states) == len(seen) > 0
    assert ce.exact_win_rate("uniform", "uniform", rules) == pytest.approx(sum(chances) / len(chances))


def test_tiny_with_sets_has_the_value_that_the_reference_gives_over_all_deals():
    rules, wins = ce.Rules.load("tiny+sets"), []
    for order in itertools.permutations(map(ce.action_name, rules.cards)):
        if order[0] < order[2] and order[1] < order[3]:  # the order within a hand does not matter
            game = Reference(rules.to_dict(), 1, SimpleNamespace(new_deal=lambda *_, order=order: list(order)))
            while game.legal:
                game.apply(min(game.legal, key=ce.parse_action))
            wins.append((0 in game.winners) / len(game.winners))
    lowest = SimpleNamespace(act=lambda view: view.legal_actions()[0])
    assert ce.exact_win_rate(lowest, lowest, rules) == pytest.approx(sum(wins) / len(wins))


def best_against(agent, seat, games):
    """The most that `seat` can win in these weighted games, which look alike to it so far."""
    won, waiting, games = 0, {}, list(games)
    while games:
        game, weight = games.pop()
        if game.done:
            won += weight * (seat in game.winners) / len(game.winners)
        elif game.player == seat:
            waiting.setdefault(game.view().information_state(), []).append((game, weight))
        else:
            games += [(after(game, move), weight * chance) for move, chance in agent.probabilities(game.view()).items()]
    return won + sum(
        max(best_against(agent, seat, [(after(game, move), weight) for game, weight in alike]) for move in legal)
        for alike in waiting.values()
        for legal in [alike[0][0].legal_actions()]
    )


def after(game, action):
    (child := game.clone()).apply(action)
    return child


@pytest.mark.parametrize("name", ["sets", "a starter that acts"])
def test_no_response_that_a_plain_search_finds_beats_the_equilibrium(name):
    solution = ce.solve(rules := HOUSE_RULES[name])
    games = [(ce.Game(rules, dealer=1, stock=order), 1 / 720) for order in itertools.permutations(rules.cards)]
    value = solution.first_player_win_rate
    assert [best_against(solution, seat, games) for seat in (0, 1)] == pytest.approx([value, 1 - value], abs=1e-5)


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
        ({"preset": "small+partners", "hand_size": 1}, "played in teams"),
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
