"""What brings a person back: a win that shows, and a record that lasts."""

import json
from pathlib import Path

import pytest

import crazy_eights as ce
from tests.support.chromium import browser  # noqa: F401
from tests.support.page import address, play_out, served, stored_record, visit, wait_for_you  # noqa: F401

pytestmark = pytest.mark.slow

# ruff: noqa: F811
COUNT_TONES = """window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); }; 0"""
COUNT_FLYING_CARDS = """async () => {
    const flights = new Set();
    for (let before = -1; flights.size > before; ) {
        before = flights.size;
        await new Promise((resolve) => setTimeout(resolve, 200));
        for (const flight of fountain.getAnimations({ subtree: true })) flights.add(flight);
    }
    return flights.size;
}"""

SET_THE_SAVES_POLICY = """(policy) => {
    for (const [key, text] of Object.entries(localStorage)) {
        localStorage[key] = JSON.stringify({ ...JSON.parse(text), policy: policy ?? undefined });
    }
}"""


@pytest.fixture(scope="module")
def trained():
    with served("hard_v1") as found:
        yield found


def open_record(page):
    page.evaluate("document.querySelector('dialog[open]')?.close()")
    page.keyboard.press("y")
    page.wait_for_selector("#standing[open] #standing-text:not([aria-busy])", timeout=120_000)
    rows = [text.split("\t") for text in page.locator("#standing tbody tr").all_inner_texts()]
    return {level: cells for level, *cells in rows}


def all_games(page):
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save all games").click()
    return Path(saving.value.path())


def test_the_record_has_every_game_by_level_and_its_file_is_reviewed(visit, trained):
    page, records, asked = visit("", at=trained), [], []
    page.context.on("request", lambda request: asked.append((request.method, request.url.startswith(trained))))
    assert open_record(page) == {} and page.is_hidden("#all-games")
    for query in ("target=none&seed=7", "target=none&level=easy&seed=8", "target=200&seed=9"):
        page.goto(f"{trained}?pace=0&{query}")
        play_out(page)
        records.append(stored_record(page))
    page.evaluate("localStorage.clear()")  # as old saves are removed
    page.goto(f"{trained}?pace=0")
    wait_for_you(page)

    rows = open_record(page)
    for level, record in zip(("Hard", "Easy"), records, strict=False):
        assert rows[level][:2] == ["1", "1 (100%)" if record.winners == (0,) else "0 (0%)"]
    assert float(rows["Hard"][2].strip("%")) > 0 and rows["Master"] == ["0", "–", "–"]
    assert page.locator(".bars rect").count() == 3 and "a wild card too soon" in page.inner_text(".costs")

    path = all_games(page)
    assert [tuple(game["record"]["moves"]) for game in json.loads(path.read_bytes())["games"]] == [
        record.moves for record in records
    ]
    review = ce.review_games(path, policy="hard_v1")
    assert (review.overall.games, review.unfinished) == (2, 1) and review.settings[0].standing.luck_adjusted.value < 0.5
    assert {*asked} == {("GET", True)}


def policies_in_the_record(page):
    assert open_record(page)["Hard"][0] == "1"
    return [game["policy"] for game in json.loads(all_games(page).read_bytes())["games"]]


def test_a_game_counts_once_with_its_policy_however_often_it_is_opened_and_so_does_an_earlier_pages(visit):
    page = visit("rules=small&target=20&seed=7")
    while True:
        play_out(page)
        page.reload()
        wait_for_you(page)
        if stored_record(page).winners:
            break
        page.click("#go-on")
    assert stored_record(page).replay().hand_number > 0
    assert [policy[:6] for policy in policies_in_the_record(page)] == ["crc32:"]

    saves, page = page.evaluate("({ ...localStorage })"), visit("")
    page.evaluate("(saves) => Object.assign(localStorage, saves)", saves)
    page.evaluate(SET_THE_SAVES_POLICY, None)
    assert policies_in_the_record(page) == ["unknown"]


@pytest.mark.parametrize(("changes_after_the_end", "policy"), [(False, "unknown"), (True, "crc32:0")])
def test_a_game_has_no_policy_only_if_two_bots_played_it(visit, changes_after_the_end, policy):
    page = visit("rules=small&target=none&seed=7")
    if changes_after_the_end:
        play_out(page)
    page.evaluate(SET_THE_SAVES_POLICY, "crc32:0")
    saves, url, page = page.evaluate("({ ...localStorage })"), page.url, visit("")
    page.evaluate("(saves) => Object.assign(localStorage, saves)", saves)
    page.goto(url)
    play_out(page)
    assert policies_in_the_record(page) == [policy]


def test_a_won_game_a_won_hand_and_a_loss_each_look_their_own_and_motion_can_be_reduced(visit):
    page, flying = visit(""), {}
    for motion in ("no-preference", "reduce"):
        page.emulate_media(reduced_motion=motion)
        for seed in range(100):
            page.goto(f"{page.url.partition('?')[0]}?pace=0&rules=tiny&target={['none', 200][seed % 2]}&seed={seed}")
            play_out(page)
            outcome, game = page.get_attribute("#result", "data-outcome"), stored_record(page).replay()
            assert outcome == ("lost" if 0 not in game.last_hand.winners else "game" if game.done else "hand")
            assert page.is_visible("#outcome svg") == (outcome == "game")
            flying[motion, outcome] = page.evaluate(COUNT_FLYING_CARDS)
            page.evaluate("localStorage.clear()")
            if len(flying) % 3 == 0 and (motion, "game") in flying:
                break
    assert flying["no-preference", "game"] > 3 * flying["no-preference", "hand"] > 0 == flying["no-preference", "lost"]
    assert not any(flying["reduce", outcome] for outcome in ("game", "hand", "lost"))


def test_sound_can_be_turned_off_and_stays_so(visit):
    page = visit("rules=small&seed=1")
    for is_on in (True, False):
        page.evaluate(COUNT_TONES)
        page.click("h1")
        page.wait_for_timeout(300)  # for the audio to start
        assert page.get_attribute("#sound", "aria-pressed") == str(is_on).lower()
        play_out(page)
        assert (page.evaluate("tones") > 0) == is_on
        page.dispatch_event("#sound", "click")
        page.goto(page.url.replace("seed=1", "seed=2"))
        wait_for_you(page)


def test_hints_reviews_and_master_are_worked_out_off_the_pages_thread(visit, trained):
    """So they cannot block it. `benchmarks.page` measures that."""
    page = visit("target=none&level=master&seed=7", at=trained)
    page.evaluate("""window.asked = new Set();
        const { postMessage } = Worker.prototype;
        Worker.prototype.postMessage = function (data) { asked.add(data.method); postMessage.call(this, data); }; 0""")
    page.keyboard.press("h")
    page.wait_for_selector(".hinted")
    play_out(page, ticks=20_000)
    assert {*page.evaluate("[...asked]")} >= {"analyseAsync", "chooseAsync", "reviewAsync"}
