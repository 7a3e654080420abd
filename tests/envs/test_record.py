"""Game records and the `replay` command."""

import itertools
import json

import pytest
from hypothesis import given

from crazy_eights.cli.main import main
from crazy_eights.envs.game import Game
from crazy_eights.envs.record import Record
from tests.support.any_rules import SEEDS, any_rules, examples
from tests.support.table import deal, play, wander


@pytest.fixture
def record():
    game = deal("last_card+action_cards", hands=["8H 2S", "2C 5S"], starter="7H", stock="KC QC 3D 4D")
    play(game, "8H pass catch spades 5S call 2S 2C")
    return Record.of(game)


@examples(30)
@given(any_rules(), SEEDS)
def test_a_record_replays_exactly_whether_or_not_the_game_is_over(options, seed):
    *_, game = itertools.islice(wander(Game(options, seed), seed), 200)
    again = Record.from_json(Record.of(game).to_json()).replay()
    assert again.to_table() == game.to_table()
    assert (again.rules, again.last_hand) == (game.rules, game.last_hand)


def test_replay_tells_the_game_move_by_move(record, tmp_path, capsys):
    (tmp_path / "game.json").write_bytes(b"\xef\xbb\xbf" + record.to_json().replace("\n", "\r\n").encode())
    main(["replay", str(tmp_path / "game.json")])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[2:9] == [
        "Hand 1: seat 1 deals and turns up 7♥.",
        "seat 0 holds 8♥ 2♠",
        "seat 1 holds 2♣ 5♠",
        "1 seat 0 plays 8♥, leaving 2♠",
        "2 seat 0 passes",
        "3 seat 1 catches, so seat 0 draws Q♣ K♣",
        "4 seat 0 names spades",
    ]
    assert "seat 1 scores 20, total 20, holding nothing" in lines
    assert lines[-1] == "Seat 1 wins."


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"version": 3, "novelty": 1}, "version 3, newer"),
        ({"version": None}, "needs a version"),
        ({"rules": "house.yaml"}, "cannot name a file"),
        ({"rules": {"players": 9}}, "rules: players"),
        ({"dealer": 5}, "dealer"),
        ({"stock": ["8H", "8H"]}, "more of 8H"),
        ({"moves": ["8H", "fold"]}, r"moves\.1: 'fold' is not a move"),
        ({"moves": ["8H", "draw"]}, "move 2 of the record: .*not legal"),
        ({"scores": [0, 21]}, r"scores \[0, 21\], but its moves lead to \[0, 20\]"),
    ],
)
def test_a_damaged_record_is_refused(record, change, reason):
    with pytest.raises(ValueError, match=reason):
        Record.from_json(json.dumps(record.model_dump() | change)).replay()
