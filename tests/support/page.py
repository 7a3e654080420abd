"""The playable page in headless Chromium, and ways to play at it."""

import json
import threading
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.export.serve import table_server
from results.in_chromium import ON_OFFER
from tests.support.bundles import random_policy

DESKTOP = {"viewport": {"width": 1000, "height": 640}}
SMALL_PHONE, ON_ITS_SIDE = (
    {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}
    for width, height in ((375, 553), (667, 331))
)
YOUR_MOVE_OR_THE_END = "[data-state=yours], #result[open]"
# Without a GPU, these would take most of a test's time.
LESS_PAINTING = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`html, body, dialog, .back { background: #125740 !important }
        * { box-shadow: none !important; transition: none !important; filter: none !important }`);
    document.adoptedStyleSheets = [sheet];
"""
SEEDED_CHANCE = "let state = 12345678; Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;"


@contextmanager
def served(policy):
    with table_server(policy) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def address():
    with served(random_policy(depth=0, brisk=True, mixtures=1)) as found:
        yield found


@pytest.fixture(scope="module")
def v1_address():
    """Its policy was trained on rules of its own with sets, and can play any house rules."""
    policy = random_policy(depth=1, kind="cards_v1", brisk=True)
    with served(replace(policy, rules=[ce.Rules.load("online+sets", wild_points=40)])) as found:
        yield found


@pytest.fixture
def visit(browser, address):
    """Opens the page in a new browser profile, or in that of a page `beside` it."""
    errors, contexts = [], []

    def open_page(query, device=DESKTOP, beside=None, before=None, at=address):
        if not beside:
            contexts.append(browser.new_context(reduced_motion="reduce", **device))
            contexts[-1].add_init_script(LESS_PAINTING + SEEDED_CHANCE)
        page = (beside or contexts[-1]).new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", errors.append)
        if before:
            before(page)
        page.goto(f"{at}?pace=0&{query}")
        if not before:
            wait_for_you(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


def wait_for_you(page):
    """False once the hand's result is up."""
    script = """async (selector) => {
        for (const start = Date.now(); !document.querySelector(selector); ) {
            if (Date.now() - start > 20_000) throw new Error("the table stalled");
            await new Promise((resolve) => setTimeout(resolve, 2));
        }
        return !document.querySelector("#result[open]");
    }"""
    return page.evaluate(script, YOUR_MOVE_OR_THE_END)


def moves_in(page, selector):
    return page.eval_on_selector_all(selector, "buttons => buttons.map((button) => button.dataset.move)")


def middle_of(page, selector):
    script = "(selector) => { const box = document.querySelector(selector).getBoundingClientRect(); return [box.x + box.width / 2, box.y + box.height / 2]; }"  # noqa: E501
    return page.evaluate(script, selector)


def press(page, move):
    """Without a pointer or a key."""
    page.dispatch_event(f"[data-move='{move}']", "click")


def stored_record(page):
    """The game so far, from where the page keeps it."""
    key = "Object.keys(localStorage).find((key) => location.search.startsWith(key.slice(key.indexOf('?')) + '&'))"
    return ce.Record.from_json(json.dumps(json.loads(page.evaluate(f"localStorage.getItem({key})"))["record"]))


def downloaded_record(page):
    with page.expect_download() as saving:
        page.get_by_role("link", name="Save the game record").click()
    return ce.Record.load(Path(saving.value.path()))


def seed_for(rules, wanted):
    return next(seed for seed in range(5000) if (game := ce.Game(rules, seed)).player == 0 and wanted(game))


def play_out(page, ticks=4_000):
    """Badly: a wild card whenever there is one. It stops at the hand's result, or after so many ticks of the page."""
    script = """async ([selector, ticks]) => {
        while (ticks-- && !document.querySelector("#result[open]")) {
            const offers = [...document.querySelectorAll(`[data-state=yours] :is(${selector})`)];
            (offers.find((offer) => offer.querySelector(".wild")) ?? offers[0])?.click();
            await new Promise((resolve) => setTimeout(resolve));
        }
    }"""
    page.evaluate(script, [ON_OFFER, ticks])
