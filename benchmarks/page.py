"""The longest that the page's thread is held up while it gives a hint, plays `master` and reviews a hand.

python -m benchmarks.page [AGENT]
"""

import argparse
import shutil
import threading

from playwright.sync_api import sync_playwright

from crazy_eights.export.serve import table_server

GAMES = ("rules=online", "rules=classic", "rules=switch&players=4&target=100", "rules=online&level=master&target=none")
# A timer that is due every few milliseconds is late by as long as the thread is busy.
PLAY = """async () => {
    let [longest, last] = [0, performance.now()];
    setInterval(() => ([longest, last] = [Math.max(longest, performance.now() - last), performance.now()]), 4);
    const shown = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 20));
        return document.querySelector(selector);
    };
    await shown("[data-state=yours]");
    hint.click();
    await shown("#advice[aria-busy=false]");
    const offers = "#hand .playable, footer [data-move]:not(.idle, [hidden]), #suits:not([hidden]) button";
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
    with table_server(args.agent) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=program)
        for game in GAMES:
            delays = []
            for seed in range(args.seeds):
                with browser.new_page() as page:
                    page.goto(f"http://127.0.0.1:{server.server_port}/?pace=50&{game}&seed={seed}")
                    page.wait_for_selector("#loading", state="hidden")
                    delays.append(page.evaluate(PLAY))
            print(f"{game}: at most {max(delays):.0f} ms, over one hand with each seed from 0 to {args.seeds - 1}")
        server.shutdown()


if __name__ == "__main__":
    main()
