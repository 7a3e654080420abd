"""Output on a code page without the suits, as when Windows redirects it, and the progress bar."""

import io
import json
import sys

import gymnasium
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.common.terminal import on_one_line
from tests.support.seats import ENV_ID


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp932"])
@pytest.mark.parametrize(
    ("show", "expected"),
    [
        (lambda: ce.env("online", "human").reset(seed=0, options={"stock": ["QH"]}), "QH"),
        (lambda: gymnasium.make(ENV_ID, render_mode="human").reset(seed=0), "stock"),
        (lambda: print(ce.evaluate("greedy", "random", games=20)), "win rate"),
        (lambda: main(["evaluate", "greedy", "random", "--games", "20"]), "win rate"),
    ],
)
def test_what_the_code_page_lacks_is_spelt_out(monkeypatch, encoding, show, expected):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written := io.BytesIO(), encoding, write_through=True))
    show()
    text = written.getvalue().decode(encoding)
    assert expected in text and "\\u" not in text


def test_a_message_loses_its_colours_and_line_breaks():
    assert on_one_line("\x1b[31;1mno\x1b[0m\n  room\x07") == "no room"


@pytest.mark.parametrize("is_terminal", [True, False])
def test_only_a_terminal_gets_a_bar_and_the_result_stays_apart(is_terminal, monkeypatch, capsys):
    monkeypatch.setenv("TTY_COMPATIBLE", str(int(is_terminal)))
    monkeypatch.setenv("TERM", "xterm")
    main(["evaluate", "greedy", "random", "--games", "100", "--json"])
    result, log = capsys.readouterr()
    assert json.loads(result)["games"] == 100
    assert ("100 games" in log) == is_terminal
