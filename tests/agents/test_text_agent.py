"""Prompts, replies as models write them, and what becomes of a reply that has no legal move."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import crazy_eights as ce
from crazy_eights.agents.text.replies import move_in
from crazy_eights.cli.main import main
from crazy_eights.envs.rules.card_names import CardNames
from crazy_eights.evaluation.reports.spreadsheet import to_rows
from crazy_eights.evaluation.results import load_result
from tests.support.any_rules import examples
from tests.support.seats import CUSTOM, HOUSE

TURN = ce.position("classic", "8H 7H AS QS 10S KD", "7S", [6, 5])
NAMING = ce.position("classic", "7H AS QS", "8H", [3, 5], decision="suit")
USUAL = CardNames.of("standard52")

READ = {
    "8H": [
        "8H",
        "**8H**",
        "`8h`",
        "8♥",
        "8 ♥️",
        "I'll play the 8 of hearts.",
        "Eight of Hearts",
        "Play: 8H",
        '{"move": "8H"}',
        "I play the 8 of hearts and name spades.",
        "I play my eight.",
        "\\boxed{8H}",
        "<answer>8H</answer>",
    ],
    "draw": ["draw", "draw a card", "Draw.", "I can't play 7H, so I'll draw.", "I will pick up a card", "DRAW\r\n"],
    "7H": [
        "I could play the 8 of hearts, but I'll play the 7 of hearts to keep my 8H.",
        "Options: 8H, 7H, AS.\n\nAnswer: 7H",
        "<think>Maybe AS, or draw.</think>7 of hearts",
        "The top card is the 7 of spades. 7H fits.",
        "7H on the 7 of spades",
        "I have 2 hearts, and **7♥** is better than QS.",
        "I won't draw. 7H.",
        "My move is 7H, as I hold a heart.",
    ],
    "AS": ["as", "AS", "ace of spades", "A♠", "The Ace of Spades!"],
    "10S": ["10S", "ten of spades", "10 of spades", "TS"],
    "QS": [
        "I hold the **8 of hearts**, a wild card, but I'll play the queen of spades.",
        "Queen of spades\n\nThe 8 of hearts is for later.",
        "**QS**. Then I'll play the 8 of hearts.",
        "The queen of spades.  It may make Player 2 draw a card.",
        "8H is wild. <answer>QS</answer>",
        "the queen",
        "Q of spades",
        "queen spades",
    ],
    "KD": ["KD"],  # which is not legal
    None: [
        "My hand has the 8 of hearts, which is wild, so",
        "Let me see. You may draw from the stock even if",
        "",
        "Hello! As a model, I had a hard day.",
        "8H or 7H",
        "1H",
        None,
        7,
        "<think>7H is",
        "hearts",
    ],
}


@pytest.mark.parametrize(("move", "reply"), [(move, reply) for move, replies in READ.items() for reply in replies])
def test_a_reply_is_read_as_it_is_meant(move, reply):
    assert move_in(reply, TURN, USUAL) == (move and ce.parse_action(move))


@pytest.mark.parametrize(
    "reply", ["spades", "S", "♠", "I played the 8 of hearts, and I'll name Spades.", "**Spades**, not hearts"]
)
def test_a_suit_is_told_from_the_wild_cards_own(reply):
    assert move_in(reply, NAMING, USUAL) == ce.parse_action("spades")


@pytest.mark.parametrize("reply", ["Last card!", "Mau-Mau!", "I call."])
def test_a_call_may_be_made_in_the_words_of_the_rules(reply):
    assert move_in(reply, ce.position("last_card", "7H", "7S", [1, 5], decision="call"), USUAL) == ce.CALL


@examples(200)
@given(
    st.text()
    | st.lists(
        st.sampled_from([*["8", "of", "hearts", "play", "**", ":", "♥", "I'll", "not", "the", "on", "A"], "\n"])
    ).map(" ".join)
)
def test_no_text_is_an_error(reply):
    for view in (TURN, NAMING):
        for names in (USUAL, CardNames.of("standard52", 1)):
            assert move_in(reply, view, names) in (None, *range(61))


def first_legal(prompts):
    return [f"I'll play {re.search('Legal moves: ([^,.]*)', prompt)[1]}." for prompt in prompts]


@pytest.mark.parametrize("disguise", [False, True, 5])
@pytest.mark.parametrize("rules", ["ocho_loco", "jokers_wild", CUSTOM, HOUSE], ids=str)
def test_every_move_that_a_prompt_lists_is_read_back(rules, disguise):
    game, names, bot = ce.Game(rules, 1), CardNames.of(ce.Rules.load(rules).deck, disguise), ce.load_agent("uniform", 0)
    for _ in range(60):
        if not game.done:
            view = game.view()
            listed = re.search("Legal moves: (.*)[.]", view.prompt(disguise=disguise))[1].split(", ")
            assert sorted(move_in(f"**{each}**", view, names) for each in listed) == view.legal_actions()
            game.apply(bot.act(view))


def test_a_prompt_tells_the_hand_and_only_the_seats_own_cards():
    game = ce.Game("online", 3)
    for _ in range(25):
        game.apply(game.legal_actions()[0])
    view, text = game.view(), game.view().prompt(legal=False)
    named = {card for card in range(52) if re.search(rf"\b{USUAL.action(card)}", text)}
    assert named == {*view.hand, *view.discards} and "Legal moves" not in text
    assert "Every 8 is wild" in text and text.count(" played the ") == len(view.discards) - 1


def test_a_disguise_leaves_no_usual_name_and_moves_the_powers():
    view = ce.Game("switch", 0).view()
    texts = [view.prompt(disguise=number) for number in range(1, 6)]
    assert not re.search(r"Crazy|Eights|\b(heart|spade|club|diamond|ace|jack|queen|king|court)s?\b", " ".join(texts))
    assert "Mau" not in ce.Game("mau_mau").view().prompt(disguise=True)
    assert len({re.search(r"Every (\w+) is wild", text)[1] for text in texts}) > 2
    with pytest.raises(ValueError, match="disguise"):
        ce.TextAgent(first_legal, disguise="yes")


def test_it_is_asked_in_batches_and_once_more_and_then_plays_at_random(tmp_path):
    batches = []

    def second_time(prompts):
        batches.append(len(prompts))
        return [
            reply if "Your last reply" in prompt else "Hmm."
            for prompt, reply in zip(prompts, first_legal(prompts), strict=True)
        ]

    at_once, later, never = (
        ce.evaluate(ce.TextAgent(each), "greedy", "online", 40)
        for each in (first_legal, second_time, lambda p: [None] * len(p))
    )
    assert (at_once.failure_rate, later.failure_rate, never.failure_rate) == (0, 0, 1) and max(batches) == 20
    assert at_once.moves_per_hand == later.moves_per_hand != never.moves_per_hand
    never.save(tmp_path / "match.json")
    assert load_result(tmp_path / "match.json") == never and never.to_dict()["failure_rate"] == 1
    assert [row["failure_rate"] for row in to_rows(never)] == [1, None] and "failed replies" in repr(never)
    assert "failure_rate" not in ce.evaluate("random", games=4).to_json()


def test_a_function_that_returns_too_few_replies_is_named():
    with pytest.raises(ce.AgentError, match="a reply for each"):
        ce.evaluate(ce.TextAgent(lambda prompts: "draw"), "greedy", "online", 20)


@pytest.mark.slow
def test_the_loss_a_decision_ranks_agents_on_the_same_positions(capsys):
    mute = ce.decision_loss(ce.TextAgent(lambda prompts: [""] * len(prompts)), decisions=40)
    main(["loss", "hard", "--decisions", "40", "--json"])
    hard = json.loads(capsys.readouterr().out)
    assert hard["ci_high"] < 0.01 < mute.ci_low and mute.failure_rate.value == 1
    assert (hard["decisions"], hard["rules"]) == (40, mute.to_dict()["rules"]) and "failed replies" in repr(mute)
