import io
import re
import tempfile

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.cli.typed_moves import read_move
from crazy_eights.envs.cards import card_name
from crazy_eights.export import serve
from tests.support.table import deal, play


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@pytest.fixture
def sit(monkeypatch, capsys):
    def sit(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        main(["play", *arguments])
        return capsys.readouterr().out

    return sit


def scripted(rules="online", hands=("2H 8C 5D", "KH QS JS"), starter="9H", stock="3C 4D", **options):
    ce.Record.of(deal(rules, hands, starter, stock, **options)).save("game.json")
    return "game.json"


def test_a_hand_from_start_to_end(sit):
    shown = sit(
        ["?", "KS", "2", "8c", "diamonds", "5 of diamonds"], "greedy", "--resume", scripted(), "--hint", "greedy"
    )
    for line in ("Hint: 2♥", "You cannot play 'KS'", "greedy plays K♥", "greedy draws 2 cards", "You win!"):
        assert line in shown
    assert not re.search("Q♠|J♠|3♣", shown.partition("is over")[0])
    assert ce.Record.load("game.json").replay().winners == [0]


@pytest.mark.parametrize(
    "rules",
    ["mau_mau", "ocho_loco", "switch+last_card+jokers_wild", "online+draw_one+big_table", "pesten+sets+partners"],
)
def test_following_the_hints_finishes_a_game(rules, monkeypatch, capsys):
    shown = []

    def answer(_prompt):
        shown.append(capsys.readouterr().out)
        return shown[-1].removeprefix("Hint: ") if shown[-1].startswith("Hint") else "hint"

    monkeypatch.setattr("builtins.input", answer)
    main(["play", "--rules", rules, "--target", "15", "--seed", "1", "--hint", "expert", "--save", "game.json"])
    game = ce.Record.load("game.json").replay()
    assert game.done
    assert card_name(ce.Game(game.rules, 1).hand(0)[0], game.rules.deck) in "".join(shown)


@pytest.mark.parametrize("stop", [EOFError, KeyboardInterrupt])
def test_leaving_loses_nothing(stop, folder, monkeypatch, capsys):
    typed = ["draw"]

    def answer(_prompt):
        if not typed:
            raise stop
        return typed.pop()

    monkeypatch.setattr("builtins.input", answer)
    try:
        main(["play", "--seed", "1"])
    except SystemExit as exit:
        assert (stop, exit.code) == (KeyboardInterrupt, 130)
    (saved,) = folder.glob("*.json")
    assert str(saved) in capsys.readouterr().out
    assert ce.Record.load(saved).moves[-1] == "draw"


def test_an_agent_that_cheats_stops_the_game_and_is_named(sit, folder, capsys):
    (folder / "cheat.py").write_text("class Cheat:\n    name = '[bold]me'\n    def act(self, view): return 'catch'\n")
    ce.Record.of(deal("classic", ["2H 5D", "KH QS"], starter="9H")).save("game.json")
    with pytest.raises(SystemExit):
        sit(["2h"], "cheat.py:Cheat", "--resume", "game.json")
    shown = capsys.readouterr()
    assert "[bold]me" in shown.out
    assert "[bold]me failed" in shown.err
    assert ce.Record.load("game.json").moves == ("2H",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--save game.json", "already exists"),
        ("--resume game.json --players 3", "the record decides"),
        ("greedy random --players 4", "do not fit"),
        ("--web --rules switch", "its own settings"),
        ("--port 8001", "add --web"),
    ],
)
def test_flags_at_odds_are_refused(arguments, message, sit, folder, capsys):
    before = (folder / scripted()).read_text()
    with pytest.raises(SystemExit):
        sit([], *arguments.split())
    assert message in capsys.readouterr().err
    assert (folder / "game.json").read_text() == before


def test_web_serves_the_page(sit, monkeypatch):
    served = []
    monkeypatch.setattr(serve, "serve", lambda *given: served.append(given))
    sit([], "--web")
    sit([], "runs/mine", "--web", "--port", "0")
    assert served == [("hard", 8000), ("runs/mine", 0)]


def test_short_forms_must_be_clear():
    view = deal("classic", ["9D 9C 2H", "KH QS JS"], starter="9H").view()
    assert [ce.action_name(read_move(typed, view)) for typed in ("h", "D", "9 d", "2♥")] == ["2H", "draw", "9D", "2H"]
    with pytest.raises(ValueError, match="Which one: 9♣, 9♦"):
        read_move("9", view)


def test_spanish_suits_go_by_their_own_initials():
    game = deal("ocho_loco", ["3C 3H 2D", "4S 5S 6S"], starter="3D")
    assert read_move("3c", game.view()) == ce.parse_card("3 de copas")


def test_a_hint_shows_the_values_and_the_reason_against_that_opponent(sit):
    ce.Record.of(deal("online", ["5H 8C", "KH QS"], starter="9H")).save("game.json")
    shown = " ".join(sit(["hint"], "greedy", "--resume", "game.json").split())
    for words in ("Hint: 5♥", "100.0%", "8♣ naming hearts", "saves your 8♣ to go out on", "the hand against greedy"):
        assert words in shown


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("hard", "online,"),
        ("hard --players 3 --target 100", "online (players=3, target=100),"),
        ("hard(forget_call=0.1) greedy", "online (players=3),"),
        ("greedy", "classic,"),
    ],
)
def test_a_policy_is_played_under_rules_that_it_was_trained_on(arguments, rules, sit, capsys, recwarn):
    assert f"Crazy Eights: {rules}" in sit([], *arguments.split(), "--seed", "0") and not recwarn


SEVENS = ["7H 7S 7C 2D", "KD QD JD 9D"]


@pytest.mark.parametrize(
    "typed",
    [
        ["7h", "s", "p"],
        ["7H 7S"],
        ["7♥, 7♠ pass"],
        ["seven of hearts and 7 of spades"],
        ["7h 7s 2d", "7h 7h", "draw 7h", "7h+7s"],
    ],
)
def test_a_set_is_typed_card_by_card_or_whole_and_a_refused_line_plays_nothing(typed, sit):
    shown = sit(typed, "greedy", "--resume", scripted("online+sets", SEVENS))
    assert ce.Record.load("game.json").moves[:4] == ("7H", "7S", "pass", "draw")
    assert ("Add to the set?  7♣  7♠  pass" in shown) == (typed[0] == "7h")


def test_nobody_is_asked_to_end_a_set_that_cannot_go_on(sit):
    shown = sit(["2h"], "greedy", "--resume", scripted("online+sets", ["2H 8C 5D", "KH KS JS"]))
    assert ce.Record.load("game.json").moves == ("2H", "pass", "KH", "KS", "pass")
    assert "greedy adds K♠" in shown and "Add to the set" not in shown and "passes" not in shown


@pytest.mark.parametrize(
    ("first", "outcome", "row"),
    [
        ("2C", "You and greedy 2 (partner) win!", "greedy 2 (partner) K♦ 30 9 9"),
        ("2S", "greedy 1 and greedy 3 win.", "greedy 3 4♦ 4 32 32"),
    ],
)
def test_a_partner_is_marked_and_a_team_wins_and_scores_together(first, outcome, row, sit):
    hands = [first, "5C", "KD", "4D"]
    game = scripted("online+partners", hands, "9C", "6C", points={"K": 30})
    shown = " ".join(sit(["", ""], "greedy", "--resume", game).split())
    assert outcome in shown and row in shown


def test_the_starters_effect_and_every_further_turn_are_told(sit):
    shown = sit(["d", "7h", "5h"], "greedy", "--resume", scripted("pesten", ["7H 5H 9C", "KD QD 4S"], "2H"))
    assert "starting from 2♥, which takes effect (draw 2)" in shown and "answer it or draw 2" in shown
    assert shown.count("You go again") == 2 and "greedy goes again" not in shown


@pytest.mark.parametrize(
    ("rules", "moves", "typed", "reason"),
    [
        ({}, "", "QC", "you do not hold it"),
        ({}, "", "9c", "it does not match 5♥"),
        ({}, "", "p", "You cannot pass: you can still play or draw"),
        ({"voluntary_draw": False}, "", "d", "You cannot draw: you have a card to play"),
        ({"max_draws": 1}, "draw", "2h", "only the card that you drew"),
        ({"max_draws": 1}, "draw", "d", "you can draw no more"),
        ({"drawn_card": "must_play"}, "draw", "2h", "you must play the card that you drew"),
        ({"sets": True}, "2H", "9c", "a set is of one rank"),
        ({"effects": {2: {"draw": 2}}}, "2H", "8s", "no answer to the penalty"),
        ({"wild_on_wild": False}, "8D clubs", "8s", "may not go on another"),
        ({}, "8D clubs", "kh", "it does not match clubs"),
    ],
)
def test_a_refusal_gives_its_reason(rules, moves, typed, reason):
    play(game := deal(rules, ["2H 9C 8D", "KH 8S 4D"], starter="5H", stock="6H"), moves)
    with pytest.raises(ValueError, match=reason):
        read_move(typed, game.view())


def test_a_set_cannot_go_out_on_an_action_card_where_that_is_forbidden(sit):
    shown = sit(["7h 7s"], "greedy", "--resume", scripted("pesten+sets", ["7H 7S", "KD QD"]))
    assert "you may not go out on a wild or action card" in shown and not ce.Record.load("game.json").moves


def test_a_hint_under_house_rules_is_a_whole_set_by_hard(sit):
    shown = " ".join(sit(["?"], "--resume", scripted("online+sets", ["7H 7S", "KD QD"])).split())
    assert "Hint: 7♥ 7♠" in shown and "if hard makes the later moves" in shown


@pytest.mark.parametrize("arguments", ["hard_v1", "hard_v1(level=easy)", "--hint hard_v1", "search(policy=hard_v1)"])
def test_a_named_policy_that_cannot_see_a_house_rule_is_refused(arguments, sit, capsys):
    with pytest.raises(SystemExit):
        sit([], *arguments.split(), "--rules", "pesten")
    assert re.fullmatch(r"error: .*starter.* v1.*\n", capsys.readouterr().err)


def test_two_names_are_the_other_team(sit):
    assert "Crazy Eights: partners" in sit(["quit"], "expert", "greedy", "--rules", "partners", "--seed", "2")


def test_a_game_that_is_resumed_within_a_set_shows_the_table(sit):
    sit(["9c", "quit"], "--rules", "online+sets", "--seed", "24", "--save", "game.json")
    shown = sit(["quit"], "--resume", "game.json")
    assert "Add to the set?" in shown and "9♣" in shown
