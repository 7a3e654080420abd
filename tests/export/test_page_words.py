"""The page's log, prompts and refusals under house rules. Their modules need no browser."""

import pytest

import crazy_eights as ce
from tests.support.bundles import random_policy, run_node, write_site
from tests.support.checkout import ROOT
from tests.support.table import deal, play

SAY = """
    const modules = await Promise.all(["story", "prompts", "words"].map((name) => import(`${given.page}/${name}.mjs`)));
    const { tell, retrace, prompt, refusal, Words } = Object.assign({}, ...modules);
    const game = Game.fromRecord(given.record);
    const [view, words] = [game.view(0), new Words(describeRules(game.view(0).rules))];
    return {
      log: tell(view, words).map(({ text }) => text),
      prompt: prompt(game, view, retrace(view).table, game.legalMoves(), words),
      refusal: given.tried && refusal(given.tried, game, words),
    };
"""
PAGE = (ROOT / "web" / "page").as_uri()
FOUR = ["5H 5C 9D", "6H 6C KD", "4H 4C QD", "3H 3C 10D"]


def given_of(game, tried=None):
    return {"page": PAGE, "record": ce.Record.of(game).to_json(), "tried": tried}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("site"), random_policy(depth=0))


@pytest.fixture(scope="module")
def said(site):
    def say(rules, hands, moves, starter="KH", tried=None):
        game = deal(rules, hands=hands, starter=starter, stock="3S 4S 6S 9S 10S QS KS")
        play(game, moves)
        return run_node(site, SAY, given_of(game, tried))

    return say


@pytest.mark.parametrize(
    ("rules", "hands", "moves", "log"),
    [
        ("sets", FOUR[:2], "5H 5C pass 6C pass", ["You played 5♥ then 5♣.", "Bot played 6♣."]),
        ("pesten", ["7H 5H 9D", FOUR[1]], "7H 5H", ["You played 7♥. You have another turn.", "You played 5♥."]),
        (
            "pesten",
            ["2H 5C 9D", "JK 6C KD"],
            "2H JK clubs draw 5C",
            [
                "You played 2♥. Bot is to draw 2 cards.",
                "Bot played a joker and named clubs. You are to draw 7 cards.",
                "You took the penalty, 7 cards (last K♠). You played 5♣.",
            ],
        ),
        (
            "pesten+sets+partners",
            ["8H 8C 9D 9C", "6H 6C KD KC", "4H 4C QD QC", "AC AH 10D 3D"],
            "8H 8C pass AC AH pass",
            [
                "You played 8♥ then 8♣. West and Partner are skipped.",
                "East played A♣ then A♥. The reverses cancel out.",
            ],
        ),
        (
            "partners+last_card",
            ["5H 5C", "6H 6C", "4H 4C", "3H 3C"],
            "5H pass pass pass 6H",
            ["You played 5♥ and stayed silent.", "West played 6♥."],
        ),
        ({"drawn_card": "ends_turn"}, FOUR[:2], "draw draw", ["You drew 3♠.", "Bot drew 1 card."]),
    ],
)
def test_the_log_tells_each_turn(said, rules, hands, moves, log):
    assert said(rules, hands, moves)["log"] == ["The pile starts with K♥.", *log]


def test_the_log_tells_the_starters_effect_only_where_it_has_one(said):
    acts, inert = (said(rules, FOUR[:2], "", starter="2H") for rules in ("pesten", "action_cards"))
    assert (acts["log"], acts["prompt"]) == (
        ["The pile starts with 2♥. You are to draw 2 cards."],
        "You must draw 2 cards.",
    )
    assert inert["log"] == ["The pile starts with 2♥."]


@pytest.mark.parametrize(
    ("rules", "starter", "moves", "tried", "prompt", "refusal"),
    [
        ("sets", "KH", "5H", "9D", "Add another 5, or end the set.", "Only a 5 can join this set."),
        ("sets", "KH", "5H", "draw", "Add another 5, or end the set.", "You cannot draw during a set."),
        ({"drawn_card": "must_play"}, "5S", "draw", "5H", *["You must play the card you drew."] * 2),
        ("pesten", "2H", "", "5H", "You must draw 2 cards.", "Only a 2 or a joker can answer this penalty."),
        (
            "pesten",
            "2H",
            "draw draw",
            "5H",
            "The card you drew cannot be played, so pass.",
            "After drawing, you may play only the card you drew.",
        ),
        (
            {"drawn_card": "ends_turn", "max_draws": 1},
            "KH",
            "",
            "pass",
            "Your turn: play a card, or draw.",
            "You may pass only if you can neither play nor draw.",
        ),
    ],
)
def test_the_person_is_told_what_to_do_and_why_a_move_is_refused(said, rules, starter, moves, tried, prompt, refusal):
    found = said(rules, FOUR[:2], moves, starter, tried)
    assert (found["prompt"], found["refusal"]) == (prompt, refusal)


@pytest.mark.parametrize(
    ("rules", "ending", "totals", "words"),
    [
        ("classic", {"points": [33, 0], "winners": [0]}, [0, 33], "You score Bot's cards: 33."),
        (
            {"players": 3},
            {"points": [0, 76, 0], "winners": [1]},
            [61, 0, 15],
            "West scores the others' cards: 61 + 15 = 76.",
        ),
        ({"players": 3}, {"points": [31, 0, 0], "winners": [0]}, [4, 9, 30], "in hand: (9 − 4) + (30 − 4) = 31."),
        ("partners", {"points": [0, 12, 0, 12], "winners": [1, 3]}, [5, 0, 7, 9], "its opponents' cards: 5 + 7 = 12."),
        ("partners", {"points": [3, 0, 3, 0], "winners": [0, 2]}, [5, 6, 7, 9], "its own hands: 15 − 12 = 3."),
        ("partners+penalty_scoring", {"points": [12, 9, 12, 9], "winners": [1, 3]}, [5, 0, 7, 9], "is 5 + 7 = 12"),
    ],
)
def test_a_result_says_how_the_points_add_up(site, rules, ending, totals, words):
    script = """
        const { scoring } = await import(`${given.page}/prompts.mjs`);
        const { Words } = await import(`${given.page}/words.mjs`);
        return scoring(given.ending, given.totals, new Words(describeRules(given.rules)));
    """
    assert words in run_node(site, script, {"page": PAGE, "rules": rules, "ending": ending, "totals": totals})


def test_a_penalty_with_nothing_to_draw_is_told_as_it_is(site):
    rules = {"preset": "tiny", "effects": {"7": {"draw": 2}}, "voluntary_draw": True}
    game = deal(rules, hands=["7H 5S", "6S 5H"], starter="6H", stock="7S")
    play(game, "draw draw draw 7H")
    assert game.view().stock_size == 0
    play(game, "draw")
    assert (
        run_node(site, SAY, given_of(game))["log"][-1]
        == "Bot had nothing left to draw for the penalty, and lost the turn."
    )


def test_in_mau_mau_the_last_call_is_mau_mau(said):
    found = said({"last_card": "mau"}, ["5H 5C", "6C 6H"], "5H call")
    assert found["log"][1] == "You played 5♥ and called “Mau”."
    assert said({"last_card": "mau"}, ["5H", "6H"], "5H")["prompt"] == "Call “Mau-Mau”, or risk a penalty."


def test_a_team_wins_together(said):
    assert said("partners", ["5H", "6H", "4H", "3H"], "5H")["prompt"] == "Your team wins the game."
