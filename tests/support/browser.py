"""The machine's Chromium, or else the one that Playwright installed."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    names = [
        os.environ.get("CARRAGENT_CHROMIUM", ""),
        "chromium",
        "chromium-browser",
        "google-chrome",
    ]
    executable = next(filter(None, map(shutil.which, names)), None)
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=executable, args=[loopback_only]) as browser,
    ):
        yield browser
