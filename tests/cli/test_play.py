import io
import re
import tempfile

import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.cli.terminal_table import read_move
from crazy_eights.envs.cards import card_name
from crazy_eights.export import serve
from tests.support.table import deal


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


def scripted(path="game.json"):
    ce.Record.of(deal("online", ["2H 8C 5D", "KH QS JS"], starter="9H", stock="3C 4D")).save(path)
    return path


def test_a_hand_from_start_to_end(sit):
    shown = sit(
        ["?", "KS", "2", "8c", "diamonds", "5 of diamonds"], "greedy", "--resume", scripted(), "--hint", "greedy"
    )
    for line in ("Hint: 2♥", "You cannot play 'KS'", "greedy plays K♥", "greedy draws 2 cards", "You win!"):
        assert line in shown
    assert not re.search("Q♠|J♠|3♣", shown.partition("is over")[0])
    assert ce.Record.load("game.json").replay().winners == [0]


@pytest.mark.parametrize("rules", ["mau_mau", "ocho_loco", "switch+last_card+jokers_wild", "online+draw_one+big_table"])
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
