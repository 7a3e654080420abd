"""Taking luck out leaves the mean where it is and narrows the interval, and each deal's result can be had."""

import csv
import json

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.evaluation import luck, trial
from crazy_eights.evaluation.results import load_result
from tests.support.table import deal, finish, play

pytestmark = pytest.mark.filterwarnings("ignore::crazy_eights.agents.networks.policy.UntrainedRulesWarning")


class Highest:
    """Quite unlike the model of an unknown agent: it draws when it may, up to a point, and spends its wild cards."""

    def act_batch(self, observations, masks):
        wanted = masks & ((np.arange(61) != ce.DRAW) | (ce.unpack(observations)["hand_sizes"][:, :1] < 4))
        return 60 - (masks + wanted)[:, ::-1].argmax(1)


@pytest.fixture
def few_playouts(monkeypatch):
    """The mean must be right with any number."""
    monkeypatch.setattr(luck, "PLAYOUTS_IN_A_MATCH", 4)


@pytest.mark.parametrize(
    "rules", ["tiny", ce.Rules.load("tiny", voluntary_draw=True, last_card="mau", max_moves=6)], ids=str
)
def test_the_adjusted_win_rate_is_the_exact_one(few_playouts, rules):
    """On so small a deck it would show if the wild cards under the starter were taken to be shuffled in."""
    first, second = ce.exact_win_rate(Highest(), "random", rules), 1 - ce.exact_win_rate("random", Highest(), rules)
    match = ce.evaluate(Highest(), "random", rules, 400_000, luck_adjusted=True)
    assert match.ci_low < (first + second) / 2 < match.ci_high < match.ci_low + 0.004


@pytest.mark.parametrize(
    ("rules", "games"),
    [(ce.Rules.load("small+reshuffle", max_moves=60), 60_000), (ce.Rules.load("mau_mau", players=3, target=40), 6_000)],
    ids=str,
)
def test_luck_averages_zero_through_reshuffles_lapses_and_several_hands(few_playouts, rules, games):
    agent = ce.load_agent(Highest(), 0, forget_call=0.3)
    match = ce.evaluate(agent, "uniform", rules, games, luck_adjusted=True, per_deal=True)
    taken_out = np.subtract(match.deals["unadjusted_win_rate"], match.deals["win_rate"])
    assert abs(taken_out.mean()) < 2.5 * taken_out.std() / len(taken_out) ** 0.5
    assert sum(each.win_rate.value * each.seats for each in match.standings) == pytest.approx(1)
    assert match.unadjusted_win_rate == ce.evaluate(agent, "uniform", rules, games).standings[0].win_rate


class LastInBatches:
    """As unlike the model: it draws by choice while it holds few cards, ends each set at once, and never calls."""

    observation = "v1"

    def act_batch(self, observations, masks):
        has_few = observations["cards"][:, :, ce.CHANNELS["cards"]["held"]].astype(bool).sum(1, keepdims=True) < 3
        wanted = masks & (np.arange(61) < ce.CALL) & ((np.arange(61) != ce.DRAW) | has_few)
        return 60 - (masks + wanted)[:, ::-1].argmax(1)


@pytest.mark.parametrize(
    ("options", "partner"),
    [
        ({"starter": "plain", "effects": {"5": {"skip": True}}, "suits": "HS", "ranks": "4-8"}, None),
        ({"starter": "acts", "stacking": "any", "penalty_ends_turn": False, "sets": True}, None),
        ({"drawn_card": "must_play", "points": {"7": 90}, "target": 60}, None),
        ({"drawn_card": "ends_turn", "players": 6, "teams": True, "last_card": "catch"}, None),
        ({"players": 4, "teams": True, "sets": True, "target": 60}, "random"),
    ],
    ids=["plain", "acts", "must_play", "teams", "partner"],
)
def test_luck_averages_zero_under_house_rules(few_playouts, options, partner):
    effects = {"5": {"draw": 2, "stacks": True}, "6": {"draw": 1, "stacks": True}, "7": {"again": True}}
    rules = ce.Rules.load(**{"ranks": "4-9", "hand_size": 2, "max_moves": 40, "effects": effects} | options)
    games = 200_000 if rules.starter == "plain" else 20_000  # enough to show if what went back were shuffled in
    match = ce.evaluate(LastInBatches(), "greedy", rules, games, partner=partner, luck_adjusted=True, per_deal=True)
    taken_out = np.subtract(match.deals["unadjusted_win_rate"], match.deals["win_rate"])
    assert abs(taken_out.mean()) < 2.5 * taken_out.std() / len(taken_out) ** 0.5
    assert match.win_rate + match.standings[1].win_rate.value == pytest.approx(1)


def test_partners_share_their_luck():
    split = ce.luck_of(finish(ce.Game("online+partners", 3)))
    assert sorted(split.results) == [0, 0, 1, 1] and split.results[:2] == split.results[2:]
    assert split.luck[0] and split.luck == pytest.approx([split.luck[0], -split.luck[0]] * 2)


def test_between_teams_of_bots_almost_all_is_luck():
    match = ce.evaluate("expert", "greedy", "online+partners", 200, luck_adjusted=True, per_deal=True)
    assert np.var(match.deals["win_rate"]) < np.var(match.deals["unadjusted_win_rate"]) / 20


def test_it_needs_under_half_the_games_on_online():
    match = ce.evaluate("hard", "greedy", "online", 400, luck_adjusted=True, per_deal=True)
    assert np.var(match.deals["win_rate"]) < np.var(match.deals["unadjusted_win_rate"]) / 2
    assert match.unadjusted_win_rate == ce.evaluate("hard", "greedy", "online", 400).standings[0].win_rate


def test_a_precision_takes_few_games_and_the_usual_deals(few_playouts):
    rough, close = (
        ce.evaluate(Highest(), "greedy", "small", precision=margin, luck_adjusted=True, per_deal=True)
        for margin in ("10%", "0.8%")
    )
    assert rough.games == 256 and close.games > 5000
    assert np.array_equal(
        close.deals["seed"], ce.evaluate("random", "greedy", "small", close.games, per_deal=True).deals["seed"]
    )


def test_an_agent_with_views_is_adjusted_as_one_with_batches(few_playouts):
    class OneByOne:
        def act(self, view):
            return Highest().act_batch(*(part[None] for part in view.observe()))[0]

    batched, alone = (ce.evaluate(each, "greedy", "small", 200, luck_adjusted=True) for each in (Highest(), OneByOne()))
    assert alone.win_rate == pytest.approx(batched.win_rate) != batched.unadjusted_win_rate.value


def test_a_record_is_split_into_luck_and_the_rest(tmp_path, capsys):
    with pytest.raises(ValueError, match="not finished"):
        ce.luck_of(ce.Record.of(ce.Game("online", seed=3)))
    # Seat 0 is dealt a hand that cannot lose: all of its chance but the leader's usual share is luck.
    game = deal("online", hands=["8H 8S", "KC 4D"], starter="7H", stock="5C")
    play(game, "8H clubs KC 8S")
    split = ce.luck_of(ce.Record.of(game))
    assert (
        split.results == [1, 0] and 0.25 < split.luck[0] == pytest.approx(-split.luck[1]) and split.adjusted[0] < 0.75
    )

    ce.Record.of(finish(ce.Game("mau_mau+penalty_scoring", 1, stock=["7H", "JS"]))).save(tmp_path / "game.json")
    main(["replay", str(tmp_path / "game.json"), "--luck-adjusted"])
    assert f"which leaves {ce.luck_of(tmp_path / 'game.json').adjusted[1]:.1%}" in capsys.readouterr().out


def test_each_deal_has_its_seed_and_its_result():
    match, greedy, expert = (
        ce.evaluate("expert", "greedy", "online", 4_200, per_deal=True),
        *map(ce.load_agent, ("greedy", "expert")),
    )
    assert np.mean(match.deals["win_rate"]) == pytest.approx(match.win_rate)
    assert np.mean(match.deals["points_lead"]) == pytest.approx(match.points_lead.value)
    for number in (0, 1, 2047, 2048, 2099):
        wins = 0
        for seat in range(2):
            game = ce.Game("online", match.deals["seed"][number])
            while not game.done:
                game.apply((expert if game.player == seat else greedy).act(game.view()))
            wins += (seat in game.winners) / len(game.winners)
        assert match.deals["win_rate"][number] == wins / 2
    assert ce.evaluate("expert", "greedy", "online", 10).to_dict().keys().isdisjoint({"deals", "luck_adjusted"})


def test_the_command_adjusts_a_comparison_and_writes_the_deals(few_playouts, tmp_path, capsys, monkeypatch):
    words = ["evaluate", "hard", "--compare", "expert", "--rules", "small", "--games", "100", "--luck-adjusted"]
    main([*words, "--per-deal", str(tmp_path / "deals.csv"), "--out", str(tmp_path / "result.json")])
    assert "luck of the cards taken out" in " ".join(capsys.readouterr().out.split())
    result = load_result(tmp_path / "result.json")
    assert result.to_dict() == json.loads((tmp_path / "result.json").read_bytes()) and result.to_dict()["luck_adjusted"]
    rows = list(csv.DictReader((tmp_path / "deals.csv").read_text().splitlines()))
    assert [int(row["seed"]) for row in rows] == result.matches[0].deals["seed"] * 2
    rates = np.reshape([float(row["win_rate"]) for row in rows], (2, 50)).mean(1)
    assert rates[0] - rates[1] == pytest.approx(result.win_difference.value, abs=1e-5)

    monkeypatch.setattr(trial, "MAX_KEPT_DEALS", 49)
    with pytest.raises(SystemExit):
        main([*words, "--per-deal", str(tmp_path / "more.csv")])
    assert "takes 50 deals, and the limit" in capsys.readouterr().err


def test_the_intervals_hold_the_exact_value_about_19_times_in_20(few_playouts):
    exact = (ce.exact_win_rate(Highest(), "greedy", "tiny") + 1 - ce.exact_win_rate("greedy", Highest(), "tiny")) / 2
    matches = (ce.evaluate(Highest(), "greedy", "tiny", 200, seed, luck_adjusted=True) for seed in range(400))
    assert 0.92 < np.mean([match.ci_low < exact < match.ci_high for match in matches]) < 0.975
