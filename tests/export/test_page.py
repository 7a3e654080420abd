"""The playable page, in headless Chromium."""

import threading
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.export.serve import table_server
from tests.support.bundles import random_policy
from tests.support.chromium import PHONE, browser  # noqa: F401

ON_OFFER = "#hand .playable, footer [data-move][aria-disabled=false], #suits:not([hidden]) button"
YOUR_MOVE_OR_THE_END = "[data-state=yours], #result[open]"


@pytest.fixture
def visit(browser):  # noqa: F811
    errors, pages = [], []

    def open_page(query, **device):
        pages.append(page := browser.new_page(reduced_motion="reduce", **device))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"http://127.0.0.1:{server.server_port}/?pace=0&{query}")
        page.wait_for_selector(YOUR_MOVE_OR_THE_END)
        return page

    with table_server(random_policy(depth=0)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield open_page
        for page in pages:
            page.close()
        server.shutdown()
    assert not errors


def moves_in(page, selector):
    return page.eval_on_selector_all(selector, "buttons => buttons.map((button) => button.dataset.move)")


def follow_hints(page):
    """Play the hand out from the keyboard. Returns what was on offer at each move."""
    offers = []
    while page.wait_for_selector(YOUR_MOVE_OR_THE_END, state="attached").get_attribute("id") != "result":
        offers.append(moves_in(page, ON_OFFER))
        page.keyboard.press("h")
        page.keyboard.press("Enter")
    return offers


def saved_record(page):
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the game record").click()
    return ce.Record.load(Path(saving.value.path()))


def seed_for(rules, wanted):
    return next(seed for seed in range(1000) if (game := ce.Game(rules, seed)).player == 0 and wanted(game))


def test_hands_played_from_the_keyboard_offer_the_legal_moves_and_replay_in_python(visit):
    page = visit("players=3&target=200&draw=one&actions=Q&seed=2", viewport={"width": 600, "height": 600})
    offers = follow_hints(page)
    page.keyboard.press("Enter")
    page.wait_for_selector("#summary:has-text('Hand 2')")
    offers += follow_hints(page)

    record = saved_record(page)
    assert record.rules == ce.Rules.load(
        "online+draw_one+online_actions", players=3, target=200, effects={"J": None, "Q": "skip"}
    )
    turns = zip(record.moves, record.positions(), strict=False)
    legal = [game.view().legal_moves for _, game in turns if game.player == 0]
    assert [*map(sorted, offers)] == [*map(sorted, legal)]
    game = record.replay()
    assert game.last_hand.number == 1
    assert page.locator("#result-rows td:last-child").all_inner_texts() == [*map(str, game.scores)]


def test_on_a_phone_an_eight_asks_for_a_suit_and_the_badge_shows_it(visit):
    seed, eight = seed_for("online", lambda game: ce.parse_card("8H") in game.hand(0)), ce.parse_card("8H")
    page = visit(f"seed={seed}", **PHONE)
    page.evaluate("window.setTimeout = () => {}")  # the bot waits, so the table can be read
    page.get_by_role("button", name="8 of hearts").tap()

    hand = [card for card in ce.Game("online", seed).hand(0) if card != eight]
    held = [sum(card // 13 == suit for card in hand) for suit in range(4)]
    assert [int(text.split()[0]) for text in page.locator("#suits button").all_inner_texts()] == held
    page.get_by_role("button", name="spades: you hold").tap()
    assert page.get_attribute("#suit", "aria-label") == "Suit in play: spades"
    assert page.inner_text("#news") == "You played the 8 of hearts and named spades."
    assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [360, 640]


def test_the_settings_deal_a_new_game_and_cancelling_keeps_the_old_one(visit):
    page = visit("players=9&target=<b>&seed=1")
    hand = moves_in(page, "#hand button")
    assert page.inner_text("#summary") == "Hand 1 · to 100"
    page.keyboard.press("n")
    page.get_by_label("4", exact=True).check()
    page.keyboard.press("Escape")
    assert moves_in(page, "#hand button") == hand

    page.get_by_role("button", name="New game").click()
    for label in ("3", "One hand", "By choice"):
        page.get_by_label(label, exact=True).check()
    page.get_by_role("button", name="Deal").click()
    page.wait_for_selector("#opponents li:nth-child(2)")
    assert "players=3&target=none&draw=until&when=choice" in page.url
    assert page.inner_text("#summary") == "One hand"
    assert page.is_visible("#caution")  # this policy has not met drawing by choice


def test_arrows_walk_the_hand_and_only_a_legal_move_is_taken(visit):
    page = visit(f"seed={seed_for('online', lambda game: len(game.legal_actions()) == 2)}")
    hand = moves_in(page, "#hand button")
    playable = moves_in(page, "#hand .playable")
    for card in hand:
        page.keyboard.press("ArrowRight")
        assert moves_in(page, ":focus") == [card]
        for key in ("d", "p", "1", *["Enter"] * (card not in playable)):
            page.keyboard.press(key)
    assert moves_in(page, "#hand button") == hand
