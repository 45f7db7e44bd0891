"""The Chromium on PATH, started so that it contacts nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
MISSING = "No chromium on PATH. Install it (on Debian: apt install chromium)."
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium() -> Iterator[Browser]:
    if CHROMIUM is None:
        raise SystemExit(MISSING)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET) as browser,
    ):
        yield browser


def search_for(tab: Page, name: str) -> None:
    """Open the best match in the explorer, as a reader would, and wait until it is painted."""
    before = tab.title()
    tab.get_by_role("combobox", name="Search").fill(name)
    tab.get_by_role("option").first.wait_for()
    tab.keyboard.press("Enter")
    tab.wait_for_function("before => document.title !== before", arg=before)
    wait_for_paint(tab)


def wait_for_paint(tab: Page) -> None:
    tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
