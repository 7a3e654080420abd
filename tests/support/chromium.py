"""Headless Chromium, as a fixture."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.support.bundles import require, require_node

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    require_node()
    names = (os.environ.get("CHROMIUM", "chromium-headless-shell"), "chromium", "chromium-browser", "google-chrome")
    program = require(next(filter(None, map(shutil.which, names)), None), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])
