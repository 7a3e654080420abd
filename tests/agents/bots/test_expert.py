import pytest

import crazy_eights as ce
from crazy_eights.agents.bots.expert import DEFAULT_TIPS, TIPS
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from tests.support.table import deal, play


def choice(game, *tips):
    """The move of an expert that follows only these tips."""
    agent = ce.load_agent("expert", **{tip: tip in tips for tip in TIPS})
    return ce.action_name(agent.act(game.view()))


def case(tip, hands, starter, moves, follows, ignores, rules="online", stock="", beside=""):
    """After `moves`, seat 0 plays `follows` with the tip and `ignores` without it."""
    return pytest.param(tip, (rules, hands, starter, stock), moves, follows, ignores, beside.split(), id=tip)


OTHERS = "JS QS KS"
HANDS = [
    case("save_wilds", ["8C 5H 2D", OTHERS], "9H", "", "5H", "8C"),
    case("keep_last_wild", ["8C 5H 2D", OTHERS], "9H", "", "5H", "8C"),
    case("steer_to_long_suit", ["2D 9S 3S", OTHERS], "9D", "", "9S", "2D"),
    case("name_long_suit", ["8C 2H 3H 4D", "10S JS QS KS"], "9S", "8C", "hearts", "clubs"),
    case("name_lacking_suit", ["2H 8C 3C", OTHERS], "9H", "2H draw KH 8C", "hearts", "clubs", stock="KH",
         beside="remember_draws"),
    case("remember_draws", ["3S 7C 4S", "JD QD KD"], "9S", "3S draw 7S", "4S", "7C", stock="7S"),
    case("shed_high_cards", ["2H KH 3C", OTHERS], "9H", "", "KH", "2H"),
    case("mix_suits", ["9C 2H 3H", OTHERS], "9H", "", "2H", "9C"),
    case("draw_to_save_wild", ["8C 2D 3D", OTHERS], "9H", "", "draw", "8C", rules="classic"),
    case("time_action_cards", ["3H JH 4C", "10S QS KS"], "9H", "", "JH", "3H", rules="action_cards"),
    case("count_suits", ["9C 2S 3S 4S", "10D JD QD KD"], "9S", "", "2S", "9C"),
    case("count_ranks", ["KC 2H KH", "8S QS JS"], "9C", "KC 8S hearts", "KH", "2H"),
    case("read_choices", ["9C 2D 9H", "9D QS KS"], "2C", "9C 9D", "9H", "2D"),
    case("follow_suit", ["9C 2H 3D", OTHERS], "9H", "", "2H", "9C"),
]  # fmt: skip


@pytest.mark.parametrize(("tip", "table", "moves", "follows", "ignores", "beside"), HANDS)
def test_a_tip_decides_the_move(tip, table, moves, follows, ignores, beside):
    game = deal(*table)
    play(game, moves)
    assert (choice(game, tip, *beside), choice(game, *beside)) == (follows, ignores)


@pytest.mark.parametrize("tip", TIPS)
def test_every_switch_changes_some_games(tip):
    switched = f"expert({tip}={'off' if tip in DEFAULT_TIPS else 'on'})"
    lengths = [ce.evaluate(agent, "greedy", "action_cards", 2000).moves_per_hand for agent in ("expert", switched)]
    assert lengths[0] != lengths[1]


def test_the_expert_meets_its_mark():
    assert ce.evaluate("expert", "greedy", "online", 10_000).ci_low > 0.55


@pytest.mark.parametrize("preset", STANDARD_PRESETS)
@pytest.mark.parametrize("players", [2, 4])
def test_the_expert_beats_greedy_everywhere(preset, players):
    assert ce.evaluate("expert", "greedy", ce.Rules.load(preset, players=players), 12_000).win_rate > 1 / players
