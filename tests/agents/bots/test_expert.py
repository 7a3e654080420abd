from itertools import islice

import pytest
from hypothesis import given

import crazy_eights as ce
from crazy_eights.agents.bots.expert import expert
from crazy_eights.agents.bots.tips import DEFAULT_TIPS, HOUSE_TIPS, TIPS, USUAL_TIPS
from crazy_eights.envs.rules.presets import STANDARD_PRESETS
from crazy_eights.envs.rules.variation import variation_of
from tests.agents.bots.test_baselines import hands_of
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander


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
def test_every_switch_changes_some_games_and_those_for_house_rules_no_others(tip):
    switched = f"expert({tip}={'off' if tip in DEFAULT_TIPS else 'on'})"
    rules = ce.Rules.load("action_cards", finish_on_special=False)
    lengths = [ce.evaluate(agent, "greedy", rules, 2000).moves_per_hand for agent in ("expert", switched)]
    assert (lengths[0] == lengths[1]) == (tip in HOUSE_TIPS)


def test_the_expert_meets_its_mark():
    assert ce.evaluate("expert", "greedy", "online", 10_000).ci_low > 0.55


@pytest.mark.parametrize("preset", STANDARD_PRESETS)
@pytest.mark.parametrize("players", [2, 4])
def test_the_expert_beats_greedy_everywhere(preset, players):
    assert ce.evaluate("expert", "greedy", ce.Rules.load(preset, players=players), 12_000).win_rate > 1 / players


def turn(view):
    """The expert's moves until another seat is to act, but the passes that were forced."""
    game, agent, moves = ce.sample_game(view, 0), ce.load_agent("expert"), []
    while not game.done and game.player == view.seat and not (moves and game.decision == "turn"):
        action = agent.act(game.view())
        moves += [ce.action_name(action)] * (action != ce.PASS or len(game.legal_actions()) > 1)
        game.apply(action)
    return " ".join(moves)


def at(rules, hand, top, others=(4,), options=None, **facts):
    rules = ce.Rules.load(rules, players=1 + len(others), **options or {})
    return ce.position(rules, hand, top, [len(hand.split()), *others], **facts)


PLAIN_LAST, TEAMS = {"finish_on_special": False}, "online+online_actions+partners"
AGAIN, KEEPS_TURN = {"effects": {7: "again"}}, {"penalty_ends_turn": False}
TURNS = {
    "goes out on a set": (at("sets", "5H 5C 5D", "9H"), "5H 5C 5D"),
    "ends a set on its long suit": (at("sets", "5H 5C 5D 2C 3C", "9H"), "5H 5D 5C"),
    "starts so that it can end there": (at("sets", "5C 5D 2C 3C", "5H"), "5D 5C"),
    "plays a single card before a pair": (at("sets", "4H 5H 5C KS", "9H"), "4H"),
    "stops to keep a plain card": (at("sets+action_cards", "5H 5C 2S", "9H", options=PLAIN_LAST), "5H pass"),
    "goes out on a set's plain card": (
        at("sets+action_cards", "QH QC QS", "9H", options=PLAIN_LAST),
        "QH QS QC",
    ),
    "spends a wild card before its last plain one": (at("pesten", "JS 5H", "9H"), "JS call hearts"),
    "plays again when it can follow": (at("online", "7H 5H 4C", "9H", options=AGAIN), "7H"),
    "keeps its extra turn when it cannot": (at("online", "7C 9S 4S", "9C", options=AGAIN), "9S"),
    "answers across ranks": (at("pesten", "2C 5H 4C", "JK", suit="H", penalty=5), "2C"),
    "plays a penalty to follow it up": (at("online+action_cards", "2H 5H 4C", "9H", (7,)), "2H"),
    "saves it if the victim will play": (at("online+action_cards", "2H 5H 4C", "9H", (7,), KEEPS_TURN), "5H"),
    "sheds by own points": (at("online", "3H KH 4C", "9H", options={"points": {3: 40}, "target": 100}), "3H"),
    "skips to its partner": (at(TEAMS, "JH 5H 4C", "9H", (4, 1, 4)), "JH"),
    "does not skip its partner too": (at(f"{TEAMS}+sets", "JH JC 4S 5D", "9H", (4, 1, 1)), "JH pass"),
    "turns play from an opponent who is nearly out": (at(TEAMS, "AH 5H 4C", "9H", (1, 4, 6)), "AH"),
    "does not turn play to one": (at(TEAMS, "AH 5H 4C", "9H", (6, 4, 1)), "5H"),
    "avoids the suit that its partner lacks": (at("partners", "9C 9D 2S", "9H", (4, 1, 4), lacks={2: "C"}), "9D"),
    "names no such suit": (at("partners", "8S 2C 2D", "9H", (4, 1, 4), lacks={2: "C"}), "8S diamonds"),
}


@pytest.mark.parametrize(("view", "moves"), TURNS.values(), ids=TURNS)
def test_under_house_rules_it(view, moves):
    assert turn(view) == moves


@pytest.mark.parametrize(
    ("rules", "least"),
    [("sets", 0.58), ("online+sets", 0.58), ("partners", 0.54), ("online+partners", 0.54), ("pesten", 0.65)],
)
def test_it_beats_greedy_under_house_rules(rules, least):
    assert hands_of(["expert", "greedy"], rules, rounds=2)[0] > least


@pytest.mark.parametrize(
    ("tip", "rules", "least"),
    [
        ("play_sets", "online+sets", 0.75),
        ("plan_sets", "online+sets", 0.55),
        ("help_partner", "online+partners", 0.508),
        ("help_partner", "pesten+partners", 0.52),
        ("keep_plain_last", "pesten", 0.52),
    ],
)
def test_each_tip_for_house_rules_gains(tip, rules, least):
    assert hands_of(["expert", f"expert({tip}=off)"], rules, rounds=4)[0] > least  # ±0.004


@examples(40)
@given(any_rules(house=True), SEEDS)
def test_its_moves_are_legal_and_need_no_hidden_card(options, seed):
    agent = ce.load_agent("expert")
    for game in islice(wander(ce.Game(options, seed), seed), 80):
        at_the_true_table = expert(game.to_table()[0], variation_of(game.rules)[0], USUAL_TIPS)
        assert agent.act(game.view()) == at_the_true_table in game.legal_actions()
