"""The playable page in headless Chromium."""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

from crazy_eights.export.serve import table_server

ON_OFFER = "#hand .playable, footer [data-move]:not(.idle, [hidden]), #suits:not([hidden]) button"  # the legal moves


@contextmanager
def browser_and_address(agent: str) -> Iterator[tuple[Browser, str]]:
    with table_server(agent) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=program), f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
