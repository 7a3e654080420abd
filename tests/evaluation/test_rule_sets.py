"""`compare_rules`, against games that are played and counted one at a time."""

import csv
import io
import json
from collections import Counter

import numpy as np
import pytest
from scipy import stats

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation.deals import Plan
from crazy_eights.evaluation.reports.page import report
from crazy_eights.evaluation.reports.rule_plots import plot_rule_sets
from crazy_eights.evaluation.results import load_result
from crazy_eights.evaluation.statistics import quantile
from tests.release import NEWER


def counted_plainly(rules, games):
    """A turn ends when a seat's go passes to the next or, after a card, comes back to it."""
    greedy, wins, hand_turns, game_turns, endings = ce.load_agent("greedy"), np.zeros(rules.players), [], [], Counter()
    for seed in Plan(rules, (), (), 0).seeds(range(games)).tolist():
        game, turns, still = ce.Game(rules, seed), [], False
        first = game.dealer + 1
        while not game.done:
            turns += [0] * (game.hand_number + 1 - len(turns))
            turns[-1] += game.decision == "turn" and not still
            seat, number = game.player, game.hand_number
            game.apply(action := greedy.act(game.view()))
            still = action == ce.DRAW and (game.player, game.hand_number) == (seat, number)
            if game.done or game.hand_number > number:
                endings[game.last_hand.ending] += 1
        sides = {seat % rules.sides for seat in game.winners}
        wins += [((first + place) % rules.sides in sides) / len(sides) for place in range(rules.players)]
        hand_turns += turns
        game_turns.append(sum(turns))
    return wins / games, hand_turns, game_turns, endings


@pytest.mark.parametrize(
    "rules",
    [
        ce.Rules.load("pesten+sets", players=3, target=60, max_moves=90),
        ce.Rules.load("partners+mau_mau", hand_size=6, starter="acts", finish_on_special=False),
    ],
    ids=["pesten", "teams"],
)
def test_the_figures_are_those_of_the_games(rules):
    wins, hand_turns, game_turns, endings = counted_plainly(rules, 60)
    (found,) = ce.compare_rules(rules, 60).rule_sets
    assert [each.value for each in found.seat_win_rates] == pytest.approx(wins)
    for lengths, turns in ((found.turns_per_hand, hand_turns), (found.turns_per_game, game_turns)):
        assert [lengths.median.value, lengths.p90.value] == [*np.quantile(turns, [0.5, 0.9], method="inverted_cdf")]
    assert endings["blocked"] or endings["cut_short"]
    assert found.blocked.value == pytest.approx(endings["blocked"] / endings.total())
    assert found.cut_short.value == pytest.approx(endings["cut_short"] / endings.total())


def test_the_first_seat_wins_tiny_as_often_as_an_exact_solver_says():
    first = ce.compare_rules("tiny", 50_000).rule_sets[0].seat_win_rates[0]
    assert first.ci_low < 0.751786 < first.ci_high < first.ci_low + 0.01


def test_skill_is_the_win_rate_between_two_sides_and_50_percent_between_equals_at_any_table():
    tables = ["online", "online+partners", {"preset": "online", "players": 5}]
    for each in ce.compare_rules(tables, 20_000, strong="random").rule_sets:
        assert each.skill.value == pytest.approx(0.5, abs=0.015)
    two, teams, five = ce.compare_rules(tables, 2000).rule_sets
    for each in (two, teams):
        assert each.skill.value == pytest.approx(ce.evaluate("expert", "random", each.rules, 2000).win_rate)
    strong, weak = (each.win_rate.value for each in ce.evaluate("expert", "random", five.rules, 2000).standings)
    assert five.skill.ci_low < five.skill.value == pytest.approx(strong / (strong + weak))


@pytest.mark.parametrize("samples", [36, 100, 2000])
@pytest.mark.parametrize("share", [0.5, 0.9])
def test_the_interval_of_a_quantile_covers_it(samples, share):
    lengths, generator = stats.nbinom(2, 0.002), np.random.default_rng(0)
    found = [quantile(Counter(row), share) for row in lengths.rvs((600, samples), generator).tolist()]
    truth = lengths.ppf(share)
    assert 0.93 < np.mean([each.ci_low <= truth <= each.ci_high for each in found]) < 0.995


def test_the_intervals_cover_the_figures_of_many_more_games_although_a_game_has_several_hands():
    rules = ce.Rules.load("mau_mau", players=3, target=60)
    (truth,) = ce.compare_rules(rules, 60_000, 1000).rule_sets
    found = [ce.compare_rules(rules, 150, seed).rule_sets[0] for seed in range(150)]
    for name, true in (truth.estimates() | {"seat": truth.seat_win_rates[0]}).items():
        estimates = [(each.estimates() | {"seat": each.seat_win_rates[0]})[name] for each in found]
        assert np.mean([each.ci_low <= true.value <= each.ci_high for each in estimates]) > 0.9, name


def test_too_few_games_for_an_interval_are_rounded_up():
    assert ce.compare_rules("tiny", 1).games == 36
    with pytest.raises(ValueError, match="too few"):
        quantile({7: 35}, 0.9)


class LikeGreedy:
    def act(self, view):
        return ce.load_agent("greedy").act(view)


class Passer:
    def act(self, view):
        return "pass" if view.hand_number else view.legal_moves[0]


def test_an_agent_in_python_gives_the_same_figures_and_its_faults_are_reported():
    rules = ce.Rules.load("small+sets", target=60)
    assert ce.compare_rules(rules, 70, agent=LikeGreedy()).rule_sets == ce.compare_rules(rules, 70).rule_sets
    with pytest.raises(ce.AgentError, match="Passer gave an illegal answer") as caught:
        ce.compare_rules(rules, agent=Passer())
    assert caught.value.record.replay().hand_number == 1


def test_a_rule_sets_figures_depend_on_the_seed_and_on_neither_workers_nor_company():
    alone = ce.compare_rules("sets", 2100, agent="random").rule_sets[0]
    assert ce.compare_rules(["tiny", "sets"], 2100, agent="random").rule_sets[1] == alone
    assert ce.compare_rules("sets", 2100, agent="random", workers=2).rule_sets[0] == alone
    assert ce.compare_rules("sets", 2100, 1, agent="random").rule_sets[0] != alone


def test_the_verdict_names_a_rule_set_only_if_it_stands_apart():
    verdict = ce.compare_rules(["online", "online+penalty_scoring"], 1000).summary().verdict
    assert verdict == "Games are shortest under online. Skill counts most under online+penalty_scoring."
    assert ce.compare_rules(["online"] * 2, 100).summary().verdict.startswith("These games do not show")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("online partners --players 3", "partners: teams needs 4 or 6 players, not 3"),
        ("online tiny --players 4", "tiny: players 4 with hand_size 2 need"),
        ("online onlin", "did you mean online?"),
        ("online missing.yaml", "error: cannot read the rules file missing.yaml"),
        ("online sets --weak hard_v1", "cannot show sets"),
        ("online --out plot.gif", ".png"),
    ],
)
def test_bad_input_is_one_line_before_any_game(words, message, capsys, monkeypatch):
    monkeypatch.delattr("crazy_eights.evaluation.trial.Trial.chunks")
    with pytest.raises(SystemExit):
        main(["compare-rules", *words.split()])
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_tables_fit_80_columns_and_keep_every_rule_set(capsys):
    names = ["online", "pesten", "partners", "big_table", "online+draw_one+online_actions+sets+penalty_scoring", "tiny"]
    main(["compare-rules", *names, "--games", "100"])
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 80
    assert sum(line.count("±") for line in lines if line.startswith("skill")) == len(names)
    assert all(name in "".join(lines) for name in names)


def test_every_output_of_the_command_and_a_files_name_stays_text(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ce.Rules.load("partners", target=50).save(name := "=<b>$x^$[red].yaml")
    outputs = [word for ending in ("json", "csv", "html", "png") for word in ("--out", f"out.{ending}")]
    main(["compare-rules", "online", name, "--players", "4", "--games", "50", "--json", *outputs])
    printed, result = json.loads(capsys.readouterr().out), load_result("out.json")
    assert result == ce.compare_rules(["online", name], 50, players=4) and printed == result.to_dict()
    assert name in str(result)
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert [row["name"] for row in rows] == ["online", f"'{name}"]
    assert float(rows[1]["turns_per_game_p90_high"]) == result.rule_sets[1].turns_per_game.p90.ci_high
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "<b>" not in page and "&lt;b&gt;" in page and page == report(["out.json"])
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


def test_a_stored_comparison_opens_and_its_plot_has_its_figures():
    result = load_result(NEWER / "rule_comparison.json")
    assert [(each.name, each.fair_share) for each in result.rule_sets] == [("online", 0.5), ("partners", 0.5)]
    wins, skill, *_ = plot_rule_sets(result).axes
    assert [len(line.get_xdata()) for line in wins.lines] == [2, 2, 1, 1]
    assert [*skill.lines[0].get_xdata()] == [each.skill.value for each in result.rule_sets]
