"""The page loses no game: not to other deals, to another tab, or to a save that it cannot read."""

import json

import pytest

import crazy_eights as ce
from tests.support.chromium import browser  # noqa: F401
from tests.support.page import address, play_out, press, seed_for, stored_record, visit, wait_for_you  # noqa: F401

pytestmark = pytest.mark.slow

# ruff: noqa: F811
CLASSIC = f"rules=classic&seed={seed_for('classic', lambda game: game.view().playable)}"  # where a draw is always legal
FULL = "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError'); }; 0"


def storage(page):
    return page.evaluate("({ ...localStorage })")


def store(page, saves):
    page.evaluate("(saves) => Object.entries(saves).forEach((each) => localStorage.setItem(...each))", saves)


def deal(page, times=1):
    script = """(times) => {
        while (times--) for (const id of ["open-settings", "deal"]) document.getElementById(id).click();
    }"""
    page.evaluate(script, times)
    wait_for_you(page)


def cards_held(page):
    return page.locator("#hand button").count()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-20], "it is damaged"),
        (lambda _: "null", "it is damaged"),
        (lambda text: text.replace('"draw"', '"catch"'), "it is damaged"),
        (lambda text: json.dumps(json.loads(text) | {"version": 2}), "it is from a newer page"),
    ],
    ids=["cut off", "null", "illegal move", "newer"],
)
def test_a_save_that_cannot_be_read_is_kept_and_the_new_game_has_its_own(visit, spoil, cause):
    page = visit(CLASSIC)
    press(page, "draw")
    ((key, text),) = storage(page).items()
    store(page, {key: spoil(text)})
    for draws in (1, 2):  # the second visit takes up the game of the first
        page = visit(CLASSIC, beside=page.context)
        assert f"could not be opened ({cause})" in page.inner_text("#notice")
        press(page, "draw")
        assert stored_record(page).moves == ("draw",) * draws and "take=2" in page.url
    deal(page, 32)
    assert storage(page)[key] == spoil(text)


def test_untouched_deals_neither_push_out_nor_hide_a_game_in_progress(visit):
    page = visit(CLASSIC)
    press(page, "draw")
    deal(page, 35)
    assert len(storage(page)) <= 32
    for query in ("", "rules=classic", CLASSIC):
        assert stored_record(visit(query, beside=page.context)).moves == ("draw",)


def test_only_finished_games_and_untouched_deals_are_ever_removed(visit):
    page = visit("rules=small&seed=7")
    play_out(page)
    ((key, finished),) = storage(page).items()

    def copies(name, game):
        saved = json.loads(finished) | ({"record": json.loads(ce.Record.of(game).to_json())} if game else {})
        return {f"{key}&{name}={age}": json.dumps(saved | {"at": 100 - age}) for age in range(40)}

    opened_by_a_bot, begun = ce.Game("classic", 1, dealer=0), ce.Game("classic", 1, dealer=1)
    for game in (opened_by_a_bot, begun):
        game.apply("draw")
    store(page, copies("finished", None) | copies("untouched", opened_by_a_bot) | copies("playing", begun))
    page.click("#go-on")
    kept = storage(page)
    assert key in kept
    for name, left in (("finished", 28), ("untouched", 29), ("playing", 40)):
        assert [age for age in range(40) if f"{key}&{name}={age}" in kept] == [*range(left)]


def test_a_tab_that_is_behind_overwrites_nothing(visit):
    behind = visit(CLASSIC)
    behind.evaluate("addEventListener('focus', (event) => event.stopImmediatePropagation(), true)")
    ahead = visit(CLASSIC, beside=behind.context)
    for _ in range(3):
        press(ahead, "draw")
    ((key, text),) = storage(ahead).items()
    behind.wait_for_function("([key, text]) => localStorage.getItem(key) === text", arg=[key, text])
    press(behind, "draw")
    assert storage(behind) == {key: text} and cards_held(behind) == 8

    behind.dispatch_event("#hand .playable", "click")
    assert storage(behind)[key] == text and "Another tab" in behind.inner_text("#notice")
    assert stored_record(behind).moves[1] != "draw" and "take=2" in behind.url


def test_a_tab_catches_up_with_one_that_played_on(visit):
    behind = visit(CLASSIC)
    press(visit(CLASSIC, beside=behind.context), "draw")
    behind.wait_for_function("Object.values(localStorage)[0].includes('[\"draw\"]')")
    behind.evaluate("dispatchEvent(new Event('focus'))")
    assert cards_held(behind) == 8


def test_each_game_that_cannot_be_saved_says_so_and_is_not_set_back_to_an_older_save(visit):
    page = visit(CLASSIC)
    page.evaluate(FULL)
    press(page, "draw")
    page.evaluate("dispatchEvent(new Event('focus'))")
    assert cards_held(page) == 8 and "a reload would lose it" in page.inner_text("#notice")
    deal(page)
    assert "a reload would lose it" in page.text_content("#notice-text")
