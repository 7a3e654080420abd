"""The page in Firefox, WebKit and Chromium, through WebDriver. `make test-browsers` runs this."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

import crazy_eights as ce
from tests.support.page import ON_OFFER, YOUR_MOVE_OR_THE_END, seed_for, served

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def program(*names):
    """A driver is always named, or Selenium would download one."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.fail(f"{names[0]} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr", "firefox"))
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in QUIET + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


class Table:
    def __init__(self, driver, address):
        self.driver, self.address = driver, address

    def visit(self, query):
        self.driver.get(f"{self.address}?pace=0&{query}")
        self.wait_for(YOUR_MOVE_OR_THE_END)

    def all(self, selector):
        return self.driver.find_elements("css selector", selector)

    def wait_for(self, selector):
        return WebDriverWait(self.driver, 120, 0.02).until(lambda _: self.all(selector))[0]

    def click(self, selector):
        """After a pause, since a test is quick enough to make double taps."""
        ActionChains(self.driver, 0).pause(0.5).click(self.wait_for(selector)).perform()

    def play_the_hand(self):
        """Badly: a wild card whenever there is one."""
        script = """const offers = [...document.querySelectorAll(`[data-state=yours] :is(${arguments[0]})`)];
            (offers.find((offer) => offer.querySelector(".wild")) ?? offers[0])?.click();"""
        while self.wait_for(YOUR_MOVE_OR_THE_END).tag_name != "dialog":
            self.driver.execute_script(script, ON_OFFER)

    def file_of(self, link):
        script = "fetch(arguments[0].href).then((response) => response.text()).then(arguments[1])"
        return self.driver.execute_async_script(script, self.wait_for(link))


@pytest.fixture(scope="module", params=[firefox, webkit, chromium], ids=lambda start: start.__name__)
def table(request):
    with served("hard") as address, request.param() as driver:
        yield Table(driver, address)
        assert not driver.execute_script("return document.querySelector('#notice-text').textContent")


def test_a_dragged_card_is_played_and_no_text_gets_selected(table):
    table.visit(f"seed={seed_for('online', lambda game: game.view().playable)}")
    move = (card := table.wait_for("#hand .playable")).get_attribute("data-move")
    drag = ActionChains(table.driver).pause(1).click_and_hold(card).move_by_offset(0, -40)
    drag.move_to_element(table.wait_for("#discards")).release().perform()
    table.wait_for(f"#hand:not(:has([data-move='{move}']))")
    assert table.driver.execute_script("return getComputedStyle(hand.parentNode).webkitUserSelect") == "none"


def test_a_hint_gives_a_move_a_reason_and_chances(table):
    table.visit(f"target=none&seed={seed_for('online', lambda game: len(game.view().playable) > 2)}")
    table.click("#hint")
    table.wait_for("#advice[aria-busy=false]")
    assert table.all(".hinted.playable") and table.wait_for("#reason").text and "%" in table.wait_for("#chances").text


@pytest.mark.parametrize("query", ["target=30&seed=7", "rules=mau_mau&players=3&level=master&seed=1"])
def test_a_whole_game_is_played_reviewed_and_kept_in_the_record(table, query):
    table.visit(query)
    table.play_the_hand()
    while table.wait_for("#go-on").text != "Play again":
        table.click("#go-on")
        table.wait_for("#result:not([open])")
        table.play_the_hand()
    record = ce.Record.from_json(table.file_of("#record"))
    assert record.replay().done
    assert [int(cell.get_attribute("textContent")) for cell in table.all("#result-rows td:last-child")] == [
        *record.scores
    ]
    assert "choice" in table.wait_for("#review:not([aria-busy])").get_attribute("textContent")

    table.visit("seed=1")
    table.click("#open-standing")
    table.wait_for("#standing-text:not([aria-busy]) .bars")
    saved = json.loads(table.file_of("#all-games"))["games"][-1]["record"]
    assert ce.Record.from_json(saved) == record
