"""Matches: what is counted, on which deals, and that workers change nothing."""

import random
import tracemalloc

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.common.seeds import Purpose, game_seeds
from crazy_eights.evaluation.deals import CHUNK, SMALL_CHUNK, Plan


class Lowest:
    def act(self, view):
        return view.legal_moves[0]


class LowestInBatches:
    def act_batch(self, observations, masks):
        return masks.argmax(1)


class Moody:
    """Depends on both global generators and on how many moves it has made."""

    def __init__(self):
        self.moves = 0

    def act(self, view):
        self.moves += 1
        choices = view.playable or view.legal_actions()
        return choices[(self.moves + random.randrange(2) + np.random.randint(2)) % len(choices)]


class MoodyInBatches:
    def __init__(self):
        self.generator = np.random.default_rng(0)

    def act_batch(self, observations, masks):
        return (masks * (self.generator.random(masks.shape) + np.arange(61, 0, -1) / 20)).argmax(1)


def seeds_of(rules, seed, deals, purpose=Purpose.EVALUATION):
    return Plan(rules, (), (), seed, purpose).seeds(deals).tolist()


@pytest.mark.parametrize(
    "rules",
    [
        ce.Rules.load("classic", players=3, max_moves=60),
        ce.Rules.load("penalty_scoring+ocho_loco_40", players=4, target=40),
        ce.Rules.load("online_actions", target=50),
    ],
    ids=lambda rules: rules.name,
)
def test_every_figure_matches_games_played_one_by_one(rules):
    players, deals = rules.players, 25
    wins, points, first_wins, hands = np.zeros(2), np.zeros(2), 0, []
    for seed in seeds_of(rules, 5, range(deals)):
        for seat in range(players):
            game, greedy = ce.Game(rules, seed), ce.load_agent("greedy")
            first, ours = game.player, np.arange(players) == seat
            while not game.done:
                last = game.last_hand
                game.apply((Lowest() if game.player == seat else greedy).act(game.view()))
                hands += [game.last_hand] * (game.last_hand is not last)
            shares = np.isin(range(players), game.winners) / len(game.winners)
            wins += shares[ours].mean(), shares[~ours].mean()
            points += np.array(game.scores)[ours].mean(), np.array(game.scores)[~ours].mean()
            first_wins += shares[first]

    match, games = ce.evaluate(Lowest(), "greedy", rules, deals * players, seed=5), deals * players
    assert match.games == games
    assert [each.win_rate.value for each in match.standings] == pytest.approx(wins / games)
    assert [each.points_per_hand.value for each in match.standings] == pytest.approx(points / len(hands))
    sign = -1 if rules.scoring == "penalty" else 1
    assert match.points_lead.value == pytest.approx(sign * (points[0] - points[1]) / len(hands))
    assert match.win_lead.value == pytest.approx((wins[0] - wins[1]) / games)
    assert match.first_player_win_rate.value == pytest.approx(first_wins / games)
    assert match.hands_per_game.value == pytest.approx(len(hands) / games)
    assert match.moves_per_hand.value == pytest.approx(np.mean([hand.moves for hand in hands]))
    assert match.blocked.value == pytest.approx(np.mean([hand.ending == "blocked" for hand in hands]))
    assert match.cut_short.value == pytest.approx(np.mean([hand.cut_short for hand in hands]))


@pytest.mark.parametrize("players", range(2, 8))
def test_rotation_gives_an_agent_exactly_its_share_against_itself(players):
    match = ce.evaluate("greedy", "greedy", ce.Rules.load("switch", players=players), 100)
    assert match.games == -(-100 // players) * players
    assert match.win_rate == pytest.approx(match.fair_share)
    assert match.points_lead.value == pytest.approx(0)
    assert match.ci_low < match.fair_share < match.ci_high  # a hundred games prove no equality


def test_views_and_batches_get_the_same_deals():
    games = 2 * SMALL_CHUNK + 20
    by_view, by_batch = (ce.evaluate({"v": Lowest, "b": LowestInBatches}[kind](), games=games) for kind in "vb")
    assert by_view.win_rate == by_batch.win_rate
    assert by_view.moves_per_hand == by_batch.moves_per_hand


def test_a_mixed_table_reports_everyone():
    match = ce.evaluate("greedy", ["random", "uniform"], ce.Rules.load(players=3), 3000)
    rates = [each.win_rate.value for each in match.standings]
    assert match.lineup == ("greedy", "random", "uniform")
    assert sum(rates) == pytest.approx(1)
    assert rates == sorted(rates, reverse=True)


def test_training_selection_and_evaluation_share_no_deals():
    rules = ce.Rules.load()
    sequences = [
        seeds_of(rules, 0, range(CHUNK)),
        seeds_of(rules, 0, range(CHUNK, 2 * CHUNK)),
        seeds_of(rules, 1, range(CHUNK)),
        seeds_of(rules, 0, range(CHUNK), Purpose.SELECTION),
        game_seeds(0, CHUNK, Purpose.TRAINING_DEALS).tolist(),
    ]
    assert len(set().union(*sequences)) == 5 * CHUNK
    assert ce.evaluate("random", held_out=True).moves_per_hand != ce.evaluate("random").moves_per_hand


def test_workers_change_nothing():
    table = Moody(), [MoodyInBatches(), "random"], ce.Rules.load("draw_one", players=3), 7 * SMALL_CHUNK
    alone = ce.evaluate(*table, seed=3)
    assert ce.evaluate(*table, seed=3, workers=2).to_dict() == alone.to_dict()
    assert ce.evaluate(*table, seed=4).moves_per_hand != alone.moves_per_hand


def test_the_callers_generators_are_left_alone():
    random.seed(1)
    np.random.seed(1)
    expected = random.Random(1).random(), np.random.RandomState(1).random_sample()
    ce.evaluate(Moody(), games=4)
    assert (random.random(), np.random.random()) == expected


def test_an_agent_with_a_memory_sees_one_seat_and_never_the_same_deal_twice():
    memories = {}

    class Spy(Lowest):
        def act(self, view):
            memories.setdefault(self, []).append((view.seat, view.starter, view.dealer, len(view.events)))
            return super().act(view)

    ce.evaluate("greedy", Spy(), ce.Rules.load(players=3), games=6)
    assert len(memories) == 2 * 3
    for memory in memories.values():
        assert len({seat for seat, *_ in memory}) == 1
        deals = list(dict.fromkeys(each[1:3] for each in memory))
        assert len(deals) == 2
        assert memory == sorted(memory, key=lambda each: (deals.index(each[1:3]), each[3]))


def test_precision_picks_about_as_many_games_as_it_needs():
    match = ce.evaluate("greedy", "random", "online", precision=0.004)
    assert 0.0035 < match.standings[0].win_rate.margin <= 0.004
    assert match == ce.evaluate("greedy", "random", "online", match.games)


def test_a_paired_difference_is_sharper_than_its_two_matches():
    result = ce.compare("greedy", "greedy(forget_call=0.1)", "random", "last_card", 20_000)
    first, second = result.matches
    assert first == ce.evaluate("greedy", "random", "last_card", 20_000)
    assert result.win_difference.value == pytest.approx(first.win_rate - second.win_rate)
    assert result.points_difference.value == pytest.approx(first.points_lead.value - second.points_lead.value)
    assert 0 < result.win_difference.margin < result.win_difference.value
    assert result.win_difference.margin < np.hypot(*(each.standings[0].win_rate.margin for each in result.matches))


def test_memory_does_not_grow_with_the_games():
    def peak(games):
        tracemalloc.start()
        ce.evaluate("greedy", "greedy", games=games)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(4)
    assert peak(40 * CHUNK) < 1.1 * peak(6 * CHUNK)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games must be a whole number"),
        ({"games": 10**9}, "100,000,000"),
        ({"games": 100, "precision": 0.01}, "not both"),
        ({"precision": 1}, "0.5% or 0.005"),
        ({"precision": 1e-5}, "more than the limit"),
        ({"precision": 1e-320}, "more than the limit"),
        ({"opponent": ["random", "random"], "rules": "classic"}, "2 opponents do not fit 2 players"),
        ({"seed": -1}, "seed"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises(ValueError, match=message):
        ce.evaluate("random", **arguments)


@pytest.mark.parametrize("agent", ["expert", "hard_v1"])
def test_threads_change_no_result(agent):
    one, three = (ce.evaluate(agent, "random", "online", 3000, threads=threads).to_json() for threads in (1, 3))
    assert one == three
