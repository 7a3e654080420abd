"""Matches and tournaments of teams, with and without a named partner."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.reports.page import report
from crazy_eights.evaluation.results import load_result
from crazy_eights.evaluation.tournament import ELO
from tests.support.seats import Lowest

FOUR = "online+partners"
SIX = ce.Rules.load("action_cards+penalty_scoring+partners", players=6, target=150, starter="acts")


def test_the_known_value():
    match = ce.evaluate("greedy", "random", FOUR, 100_000)
    assert match.win_rate == pytest.approx(0.587, abs=0.006)
    assert match.fair_share == 0.5 and match.ci_low < match.win_rate < match.ci_high


@pytest.mark.parametrize("rules", [ce.Rules.load(FOUR, max_moves=40), SIX], ids=["four", "six"])
@pytest.mark.parametrize("partner", [None, "greedy"])
def test_every_figure_matches_games_played_one_by_one(rules, partner):
    rotations, greedy = rules.players if partner else 2, ce.load_agent("greedy")
    match = ce.evaluate(Lowest(), "greedy", rules, 8 * rotations, partner=partner, per_deal=True)
    wins, scores, first_wins, hands = [], [], [], 0
    for seed in match.deals["seed"]:
        for seat in range(rotations):
            game = ce.Game(rules, seed)
            first, ours = game.player, [seat] if partner else range(seat, rules.players, 2)
            while not game.done:
                game.apply((Lowest() if game.player in ours else greedy).act(game.view()))
            teams = {winner % 2 for winner in game.winners}
            wins.append((seat % 2 in teams) / len(teams))
            first_wins.append((first % 2 in teams) / len(teams))
            scores.append([game.scores[seat], game.scores[seat - 1]])
            hands += game.view().hand_number + 1

    agent, opponent, *named = match.standings
    points, sign = np.sum(scores, 0) / hands, -1 if rules.scoring == "penalty" else 1
    assert match.games == len(wins) == 8 * rotations
    assert match.deals["win_rate"] == pytest.approx(np.reshape(wins, (8, -1)).mean(1))
    assert [agent.win_rate.value, opponent.win_rate.value] == pytest.approx([np.mean(wins), 1 - np.mean(wins)])
    assert [agent.points_per_hand.value, opponent.points_per_hand.value] == pytest.approx(points)
    assert [each.win_rate.ci_high for each in named] == pytest.approx([match.ci_high] * bool(partner))
    assert match.win_lead.value == pytest.approx(2 * np.mean(wins) - 1)
    assert match.points_lead.value == pytest.approx(sign * (points[0] - points[1]))
    assert match.first_player_win_rate.value == pytest.approx(np.mean(first_wins))


def test_the_interval_is_of_deals_and_stops_the_match():
    match = ce.evaluate("greedy", "random", FOUR, precision="1%", per_deal=True)
    rates = match.deals["win_rate"]
    assert match.games == 2 * len(rates) and 0.007 < match.standings[0].win_rate.margin <= 0.01
    assert match.ci_high - match.ci_low == pytest.approx(2 * 1.96 * np.std(rates) / len(rates) ** 0.5, rel=0.01)


class KeepsItsSeat(Lowest):
    def __init__(self):
        self.seats = set()

    def act(self, view):
        self.seats.add(view.seat)
        assert len(self.seats) == 1
        return super().act(view)


class KeepsItsSeatInBatches:
    observation = "v1"

    def __init__(self):
        self.seats = set()

    def seed(self, seed):
        pass

    def act_batch(self, observations, masks, context):
        self.seats.update(context.seats.tolist())
        assert len(self.seats) == 1
        return masks.argmax(1)


class CountsItsDecisions:
    """It asks for no `Context`, but it could remember all the same."""

    observation, counts = "v1", {}

    def seed(self, seed):
        self.own_seed = seed

    def act_batch(self, observations, masks):
        self.counts[self.own_seed] = self.counts.get(self.own_seed, 0) + len(masks)
        return masks.argmax(1)


@pytest.mark.parametrize("agent", [KeepsItsSeat, KeepsItsSeatInBatches])
@pytest.mark.parametrize("rules", [FOUR, SIX], ids=["four", "six"])
def test_no_object_is_shown_two_seats(agent, rules):
    one = agent()
    assert ce.evaluate(one, one, rules, 8).win_rate == ce.evaluate(one, one, rules, 12, partner=one).win_rate == 0.5


def test_even_a_batch_agent_without_a_context_has_a_copy_in_each_seat():
    ce.evaluate(CountsItsDecisions(), "greedy", FOUR, 100)
    assert len(CountsItsDecisions.counts) == 2 * 2  # seats and rotations


@pytest.mark.parametrize(
    ("words", "lineup"),
    [
        ("greedy", "greedy, greedy #2, greedy, greedy #2"),
        ("greedy random --partner uniform", "greedy, random, uniform, random"),
        ("greedy random uniform", "greedy, random, greedy, uniform"),
        ("greedy random uniform expert", "greedy, random, uniform, expert"),
        ("greedy random uniform --partner expert", "greedy, random, expert, uniform"),
        ("greedy random --partner uniform --players 6", "greedy, random, uniform, random, uniform, random"),
        ("greedy random uniform expert --players 6", "greedy, random, greedy, uniform, greedy, expert"),
    ],
)
def test_who_sits_where(words, lineup, capsys):
    main(["evaluate", *words.split(), "--rules", FOUR, "--games", "12", "--json"])
    assert json.loads(capsys.readouterr().out)["lineup"] == lineup.split(", ")


@pytest.mark.parametrize(
    ("opponent", "rules", "message"),
    [("greedy", "online", "online has no teams"), (["greedy"] * 3, FOUR, "3 opponents do not fit 4 players")],
)
def test_a_partner_needs_a_seat(opponent, rules, message):
    with pytest.raises(ValueError, match=message):
        ce.evaluate("greedy", opponent, rules, partner="random")


def test_every_output_names_the_partner(tmp_path, capsys):
    files = {suffix: tmp_path / f"match{suffix}" for suffix in (".json", ".csv", ".html")}
    words = ["evaluate", "greedy", "random", "--partner", "uniform", "--rules", FOUR, "--games", "400"]
    for _ in range(2):  # each file is known as an earlier output
        main([*words, *(f"--out={path}" for path in files.values()), f"--per-deal={tmp_path / 'deals.csv'}"])
    text, title = capsys.readouterr().out, "greedy with uniform against random"
    assert title in text and "100 deals from every seat" in text and "50.0%" in text
    assert title in files[".html"].read_text() and title in report([files[".json"]])
    assert json.loads(files[".json"].read_text())["partners"] == ["uniform"]
    assert load_result(files[".json"]) == ce.evaluate("greedy", "random", FOUR, 400, partner="uniform", per_deal=True)
    rows = csv.DictReader(io.StringIO(files[".csv"].read_text()))
    assert [(row["agent"], row["partners"], row["opponents"], row["fair_share"]) for row in rows] == [
        ("greedy", "uniform", "random", "0.5"),
        ("random", "", "greedy; uniform", "0.5"),
        ("uniform", "greedy", "random", "0.5"),
    ]
    assert {row["partners"] for row in csv.DictReader((tmp_path / "deals.csv").read_text().splitlines())} == {"uniform"}


def test_rivals_get_the_same_partner():
    result = ce.compare("greedy", "uniform", "random", FOUR, 4_000, partner="expert")
    assert [match.lineup[1:] for match in result.matches] == [("random", "expert", "random")] * 2
    assert result.summary().title == "greedy and uniform, each with expert against random"
    assert result.win_difference.value == pytest.approx(result.matches[0].win_rate - result.matches[1].win_rate)


@pytest.mark.parametrize("players", [4, 6])
def test_a_tournament_plays_team_against_team(players):
    rules = ce.Rules.load(FOUR, players=players)
    result, match = ce.tournament(["greedy", "random"], rules, 20_000), ce.evaluate("greedy", "random", rules, 20_000)
    rate, gap = result.head_to_head[0][1], result.rating_gaps[0][1]
    assert len(result.matches) == 1 and result.games == 20_000 and "10,000 deals from either side" in repr(result)
    assert rate.value + result.head_to_head[1][0].value == pytest.approx(1)
    for name in ("value", "ci_low", "ci_high"):
        assert getattr(rate, name) == pytest.approx(getattr(match.standings[0].win_rate, name), abs=0.001)
        assert 1 / (1 + np.exp(-getattr(gap, name) / ELO)) == pytest.approx(getattr(rate, name), abs=0.001)


def test_at_mixed_tables_nobody_beats_a_partner():
    result = ce.tournament({"a": "greedy", "b": "greedy", "c": "random", "d": "uniform"}, FOUR, 2_000, mixed=True)
    rates = np.array([[cell.value if cell else 0.5 for cell in row] for row in result.head_to_head])
    opposed = [match.win_rate for match in result.matches if "d" in match.opponents_of("a")]
    assert rates + rates.T == pytest.approx(np.ones((4, 4)))
    assert len(opposed) == 4 and rates[0, 3] == pytest.approx(np.mean(opposed))
    assert result.ranking[2:] == [2, 3] and result.rating_gaps[0][1].value == pytest.approx(0, abs=5)


def test_a_stored_match_of_teams_opens():
    path = Path(__file__).parents[1] / "stored" / "newer" / "teams.json"
    assert load_result(path).to_dict() == json.loads(path.read_bytes())
    assert load_result(path).summary().title == "greedy with uniform against random"
