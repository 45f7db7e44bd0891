"""The Chromium on PATH, started so that it contacts nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import parse_qs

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
    """Open the best match for a name, as a reader would, and wait until it is painted."""
    before = tab.title()
    tab.get_by_role("combobox", name="Search").fill(name)
    tab.get_by_role("option").filter(has_not_text="All papers on").first.click()
    tab.wait_for_function("before => document.title !== before", arg=before)
    wait_for_paint(tab)


def papers_found(tab: Page, words: str) -> list[str]:
    """The ids of the papers that the list of a search starts with."""
    tab.evaluate("words => location.hash = new URLSearchParams({search: words})", words)
    tab.wait_for_function("words => document.title.includes(`“${words}”`)", arg=words)
    wait_until_ready(tab)
    links = tab.locator("td.paper > a").evaluate_all("links => links.map(link => link.hash)")
    return [parse_qs(fragment[1:])["pick"][0] for fragment in links]


def wait_until_ready(tab: Page) -> None:
    """Until the texts are unpacked and, for a search, indexed."""
    tab.locator("main:not([aria-busy]) #stage:not([aria-busy])").wait_for()


def wait_for_paint(tab: Page) -> None:
    tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
