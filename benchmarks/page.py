"""The longest that the page's thread is held up while it gives a hint, plays `master` and reviews a hand.

python -m benchmarks.page [AGENT]
"""

import argparse

from results.in_chromium import ON_OFFER, browser_and_address

GAMES = ("rules=online", "rules=classic", "rules=switch&players=4&target=100", "rules=online&level=master&target=none")
# A timer that is due every few milliseconds is late by as long as the thread is busy.
PLAY = """async (offers) => {
    let [longest, last] = [0, performance.now()];
    setInterval(() => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]), 4);
    const shown = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 20));
        return document.querySelector(selector);
    };
    await shown("[data-state=yours]");
    hint.click();
    await shown("#advice[aria-busy=false]");
    for (let next; (next = await shown(`[data-state=yours] :is(${offers}), #result[open]`)) !== result; ) {
        next.click();
        await new Promise((resolve) => setTimeout(resolve, 50));
    }
    await shown("#review:not([aria-busy])");
    return longest;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", nargs="?", default="hard")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    with browser_and_address(args.agent) as (browser, address):
        for game in GAMES:
            delays = []
            for seed in range(args.seeds):
                with browser.new_page() as page:
                    page.goto(f"{address}?pace=50&{game}&seed={seed}")
                    page.wait_for_selector("#loading", state="hidden")
                    delays.append(page.evaluate(PLAY, ON_OFFER))
            print(f"{game}: at most {max(delays):.0f} ms, over one hand with each seed from 0 to {args.seeds - 1}")


if __name__ == "__main__":
    main()
