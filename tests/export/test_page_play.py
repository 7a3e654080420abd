"""Whole games on the page, by keyboard, touch and drag, and on every preset."""

import io
import json
import re
import time

import pytest
from PIL import Image

import crazy_eights as ce
from crazy_eights.envs.rules.explain import explain
from crazy_eights.envs.rules.presets import HOUSE_PRESETS, PRESETS
from crazy_eights.export.offered import GAMES
from tests.support.bundles import web_tool
from tests.support.chromium import browser  # noqa: F401
from tests.support.page import (  # noqa: F401
    DESKTOP,
    ON_ITS_SIDE,
    ON_OFFER,
    SMALL_PHONE,
    address,
    downloaded_record,
    middle_of,
    moves_in,
    play_out,
    press,
    seed_for,
    stored_record,
    v1_address,
    visit,
    wait_for_you,
)

pytestmark = pytest.mark.slow

UNUSABLE = """() => [...document.querySelectorAll("header button, main button")].flatMap((button) => {
    if (!button.offsetParent || (button.id === "stock" && !document.querySelector("#suits").hidden)) return [];
    button.closest(".scrolling") && button.scrollIntoView({ block: "nearest", inline: "center" });
    const box = button.getBoundingClientRect();
    const whole = (button.querySelector(".face") ?? button).getBoundingClientRect();
    const isInside = Math.min(whole.left, whole.top, innerWidth - whole.right, innerHeight - whole.bottom) > -1;
    const isOnTop = button.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
    return isInside && isOnTop && Math.min(box.width, box.height) >= 24 ? [] : [button.dataset.move ?? button.id];
})"""


def aim_at(page, move):
    """After a click elsewhere, since a test is quick enough to make double taps."""
    page.evaluate("document.body.dispatchEvent(new MouseEvent('click', { detail: 1, clientX: -99 }))")
    return middle_of(page, f"[data-move='{move}']")


def by_keys(page, move):
    if key := page.get_attribute(f"[data-move='{move}']", "aria-keyshortcuts"):
        return page.keyboard.press(key.lower())
    for _ in range(moves_in(page, "#hand button").index(move) + 1):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")


def by_touch(page, move):
    page.touchscreen.tap(*aim_at(page, move))


def by_mouse_drag(page, move):
    page.mouse.move(*aim_at(page, move))
    page.mouse.down()
    if move in moves_in(page, "#hand button"):
        page.mouse.move(*middle_of(page, "#discards"), steps=2)
    page.mouse.up()


def by_finger_drag(page, move):
    if move not in moves_in(page, "#hand button"):
        return by_touch(page, move)
    screen = page.context.new_cdp_session(page)
    points = [[dict(zip("xy", middle_of(page, at), strict=True))] for at in (f"[data-move='{move}']", "#discards")]
    for step, (kind, touches) in enumerate(zip(("touchStart", "touchMove", "touchEnd"), [*points, []], strict=True)):
        when = time.time() - 0.2 * (2 - step)  # a flick would make Chromium swallow the next tap
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": when})
    screen.detach()


@pytest.mark.parametrize(
    ("make", "device", "query"),
    [
        (by_keys, DESKTOP, "players=3&target=60&draw=one&actions=Q&seed=3"),
        (by_mouse_drag, DESKTOP, "rules=jokers_wild&players=5&level=easy&seed=4"),
        (by_touch, SMALL_PHONE, "rules=mau_mau&players=4&seed=1"),
        (by_finger_drag, ON_ITS_SIDE, "rules=last_card&players=3&seed=2"),
        (by_touch, SMALL_PHONE, "rules=pesten&players=3&seed=1"),
        (by_keys, DESKTOP, "rules=own&seed=1"),
        (by_mouse_drag, DESKTOP, "rules=own&players=4&teams=on&level=master&seed=2"),
        (by_touch, ON_ITS_SIDE, "rules=partners&players=6&target=200&seed=1"),
    ],
    ids=["keys", "mouse", "touch", "finger", "pesten", "sets", "dragged sets", "partners"],
)
def test_a_whole_game_offers_just_the_legal_moves_and_makes_just_those_chosen(request, visit, make, device, query):  # noqa: F811
    has_house_rules = re.match("rules=(pesten|own|partners)", query)
    page, offers = visit(query, device, at=request.getfixturevalue("v1_address" if has_house_rules else "address")), []
    while True:
        while wait_for_you(page):
            assert page.evaluate(UNUSABLE) == []
            offers.append(offer := moves_in(page, ON_OFFER))
            make(page, offer[0])
        if page.inner_text("#go-on") == "Play again":
            break
        page.keyboard.press("Enter")

    record = downloaded_record(page)
    turns, is_drawing = [], False
    for move, game in zip(record.moves, record.positions(), strict=False):
        is_stuck = (game.player, game.decision) == (0, "turn") and game.legal_actions() in ([ce.DRAW], [ce.PASS])
        ends_a_set = (game.decision, game.legal_actions()) == ("set", [ce.PASS])
        if not (game.player or ends_a_set or (is_drawing and is_stuck)):  # the page makes those moves
            turns.append((move, game.view().legal_moves))
        is_drawing = is_stuck
    assert [(offer[0], sorted(set(offer))) for offer in offers] == [(move, sorted(legal)) for move, legal in turns]
    game = record.replay()
    assert game.done and (game.hand_number > 0) == ("target" in query)
    assert page.locator("#result-rows td:last-child").all_inner_texts() == [*map(str, game.scores)]
    assert page.locator("#result-rows td:nth-child(3)").all_inner_texts() == [
        f"+{n}" if n else "0" for n in game.last_hand.points
    ]
    assert page.locator("#result thead th").all_inner_texts()[2] == "Points this hand"


def test_every_preset_can_be_chosen_read_and_played(visit, v1_address):  # noqa: F811
    page = visit("rules=classic&seed=1", SMALL_PHONE, at=v1_address)
    for name in PRESETS:
        page.dispatch_event("#open-settings", "click")
        page.select_option("#game", name)
        assert page.evaluate(
            "[...document.querySelectorAll('.sheet')].every((each) => each.scrollWidth <= each.clientWidth)"
        )
        page.dispatch_event("#deal", "click")
        wait_for_you(page)
        rules = stored_record(page).rules
        assert rules == ce.Rules.load(GAMES[name])
        play_out(page, ticks=10)
        assert len(stored_record(page).moves) > 2
        page.dispatch_event("#close-result", "click")
        page.dispatch_event("#open-rules", "click")
        assert page.locator("#rules-text p").all_text_contents() == list(explain(rules).values())
        page.go_back()  # or the next game would keep this one's table
        page.wait_for_selector("#summary:has-text('Classic')")


def test_a_policy_that_reads_v0_is_never_given_house_rules(visit):  # noqa: F811
    page = visit("rules=pesten&seed=1")
    assert "“rules=pesten” in the address was not used" in page.inner_text("#notice")
    assert stored_record(page).rules == ce.Rules.load("online", target=100)
    offered = page.eval_on_selector_all("#game option", "options => options.map((option) => option.value)")
    assert offered == [name for name in PRESETS if name not in HOUSE_PRESETS]

    ((key, text),) = page.evaluate("Object.entries(localStorage)")
    of_another_bot = json.loads(text) | {"record": json.loads(ce.Record.of(ce.Game("pesten", 1)).to_json())}
    page.evaluate("(each) => localStorage.setItem(...each)", [key, json.dumps(of_another_bot)])
    page.reload()
    assert wait_for_you(page) and "(this bot cannot play its rules)" in page.inner_text("#notice")
    assert json.loads(page.evaluate("(key) => localStorage.getItem(key)", key)) == of_another_bot


def test_a_set_is_hinted_kept_over_a_reload_and_ended(visit, v1_address):  # noqa: F811
    def pair_in(game):
        view = game.view()
        pairs = [(a, b) for a in view.playable for b in view.hand if a != b and a.rank == b.rank and a.name[0] != "8"]
        return pairs and [card.name for card in pairs[0]]

    seed = seed_for("online+sets", pair_in)
    first, second = pair_in(ce.Game("online+sets", seed))
    page = visit(f"seed={seed}", at=v1_address)
    press(page, first)
    page.reload()
    wait_for_you(page)
    assert {second, "pass"} <= {*moves_in(page, ON_OFFER)} and page.is_hidden("#draw")
    page.keyboard.press("h")
    page.wait_for_selector(".hinted")
    assert "End the set" in page.inner_text("#chances-list")
    page.get_by_role("button", name="End the set").click()
    assert stored_record(page).moves[:2] == (first, "pass")


@pytest.mark.parametrize("device", [SMALL_PHONE, ON_ITS_SIDE], ids=["375x553", "667x331"])
def test_every_card_and_button_is_usable_with_a_full_table_and_any_size_of_hand(visit, device):  # noqa: F811
    rules = {"preset": "big_table", "players": 7, "target": 100}
    page = visit(
        f"rules=big_table&players=7&target=100&typo=1&seed={seed_for(rules, lambda game: game.view().playable)}", device
    )
    for draws in (0, 5, 10, 15, 30):
        page.evaluate(f"for (let card = 0; card < {draws}; card++) document.querySelector('#draw').click()")
        if draws % 2:
            press(page, "pass")
        else:
            page.dispatch_event("#hint", "click")
            page.wait_for_selector(".hinted", state="attached")
        assert page.evaluate(UNUSABLE) == []
        size = page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]")
        assert size == list(device["viewport"].values())
    assert len(moves_in(page, "#hand button")) == 65


@pytest.mark.parametrize("device", [DESKTOP, SMALL_PHONE], ids=["desktop", "phone"])
def test_axe_finds_nothing_serious(visit, device):  # noqa: F811
    seed = seed_for("classic", lambda game: ce.parse_card("8H") in game.hand(0))
    page = visit(f"rules=classic&typo=1&seed={seed}", device)
    page.add_script_tag(path=web_tool("axe-core/axe.min.js"))
    faults = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`)"""
    for keys in (["h"], ["n"], ["Escape", "r"], ["Escape", "y"]):
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate(faults) == []
    page.keyboard.press("Escape")
    press(page, "8H")
    assert page.evaluate(faults) == []
    play_out(page)
    page.wait_for_selector("#review:not([aria-busy])")
    assert page.evaluate(faults) == []
    page.evaluate("result.dataset.outcome = 'game'")
    assert page.evaluate(faults) == []
    for key in ("Escape", "y"):
        page.keyboard.press(key)
    page.wait_for_selector("#standing-text:not([aria-busy]) table")
    assert page.evaluate(faults) == []


@pytest.mark.parametrize(("device", "cards"), [(SMALL_PHONE, 20), (DESKTOP, 25)], ids=["phone", "desktop"])
def test_in_a_large_hand_each_label_and_the_focus_are_on_their_own_card(visit, device, cards):  # noqa: F811
    page = visit(f"rules=classic&seed={seed_for('classic', lambda game: game.view().playable)}", device)
    page.evaluate(f"for (let card = 7; card < {cards}; card++) document.querySelector('#draw').click()")
    page.keyboard.press("h")
    page.wait_for_selector(".hinted")
    strays = """[...document.querySelectorAll("#hand .odds")].map((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        const under = [[left + 2, top + 1], [right - 2, bottom - 1]].map((at) => document.elementFromPoint(...at));
        return under.some((each) => (each.closest("#hand button") ?? label.parentNode) !== label.parentNode);
    })"""
    assert len(found := page.evaluate(strays)) > 3 and not any(found)

    page.reload()
    wait_for_you(page)
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    box, picture = page.locator("#hand :focus").bounding_box(), Image.open(io.BytesIO(page.screenshot()))
    for x in (box["x"] - 2, box["x"] + box["width"] + 1):  # the ring is dark, where a neighbour would be light
        assert max(picture.convert("RGB").getpixel((round(x), round(box["y"] + box["height"] / 2)))) < 60


@pytest.mark.parametrize("size", [(375, 553), (320, 568), (360, 640)])
def test_a_phone_shows_the_whole_log_and_the_level(visit, size):  # noqa: F811
    device = SMALL_PHONE | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    page, lengths = visit("rules=online_actions&players=4&level=medium&target=200&seed=5", device), []
    is_whole = """(id) => [document.getElementById(id)].every((each) =>
        each.scrollHeight <= each.clientHeight + 1 && each.scrollWidth <= each.clientWidth + 1)"""
    title, menu = (page.locator(each).bounding_box() for each in ("h1 span", "nav"))
    assert title["x"] + title["width"] <= menu["x"]
    while wait_for_you(page):
        assert page.evaluate(is_whole, "log") and page.evaluate(is_whole, "summary") and page.evaluate(UNUSABLE) == []
        lengths.append(page.locator("#log p").count())
        press(page, moves_in(page, ON_OFFER)[0])
    assert max(lengths) >= 4
