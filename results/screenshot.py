"""The picture of the playable page in the README: a hint from `hard` on a desktop, and naming a suit on a phone.

python -m results.screenshot
"""

import io
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

import crazy_eights as ce
from results.in_chromium import browser_and_address

HEIGHT, DESKTOP, PHONE, GAP = 700, 1000, 390, 16
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "page.png"


def first_deal(rules: ce.Rules) -> tuple[int, str]:
    """A seed with which the person starts, and can choose between an eight and two plain cards; and that eight."""
    for seed in range(10_000):
        game = ce.Game(rules, seed)
        wild = [card for card in game.view().playable if rules.is_wild(card)]
        if game.player == 0 and (len(game.view().playable), len(wild)) == (3, 1):
            return seed, ce.card_code(wild[0])
    raise ValueError("no such deal")


def main() -> None:
    with browser_and_address("hard") as (browser, address):

        def shot(query: str, width: int, act: Callable[[Page], object]) -> Image.Image:
            is_phone = width == PHONE
            size = {"viewport": {"width": width, "height": HEIGHT}, "is_mobile": is_phone, "has_touch": is_phone}
            page = browser.new_page(reduced_motion="reduce", **size)
            page.goto(f"{address}?pace=0&{query}")
            page.wait_for_selector("[data-state=yours]")
            act(page)
            page.wait_for_timeout(500)  # for the highlights to settle
            return Image.open(io.BytesIO(page.screenshot()))

        def hint(page: Page) -> None:
            page.keyboard.press("h")
            page.wait_for_selector("#advice[aria-busy=false]", timeout=120_000)

        seed, _ = first_deal(ce.Rules.load("online", target=100))
        desktop = shot(f"seed={seed}", DESKTOP, hint)
        seed, eight = first_deal(ce.Rules.load("online+online_actions", players=4, target=100))
        query, card = f"players=4&actions=J&seed={seed}", f"#hand [data-move='{eight}']"
        phone = shot(query, PHONE, lambda page: page.dispatch_event(card, "click"))
    picture = Image.new("RGB", (DESKTOP + GAP + PHONE, HEIGHT), "white")
    picture.paste(desktop, (0, 0))
    picture.paste(phone, (DESKTOP + GAP, 0))
    picture.quantize(palette=picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=3)).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
