"""A browser with no network, and the explorer in it as a reader sees it."""

import csv
import io
import math
import os
from dataclasses import dataclass

import pytest

from benchmarks.browser import (
    CHROMIUM,
    MISSING,
    chromium,
    search_for,
    wait_for_paint,
    wait_until_ready,
)
from kg.explorer import render_page
from tests.explorer.large_graph import large_graph, with_topics

# Keeps each text of the drawing's latest frame, as the canvas was told to paint it.
_WATCH_CANVAS = """
const { clearRect, fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...area) {
  if (this.canvas.isConnected) window.painted = [];
  clearRect.apply(this, area);
};
CanvasRenderingContext2D.prototype.fillText = function (text, left, y) {
  const { width } = this.measureText(text);
  const matrix = this.getTransform();
  const centre = matrix.transformPoint({ x: left + width / 2, y });
  const corner = this.canvas.getBoundingClientRect();
  const angle = Math.atan2(matrix.b, matrix.a);
  if (this.canvas.isConnected) {
    window.painted.push([text, corner.x + centre.x, corner.y + centre.y, width, angle]);
  }
  fillText.call(this, text, left, y);
};
"""


@dataclass
class PaintedText:
    text: str
    x: float
    y: float
    width: float
    angle: float

    def points(self):
        steps = [step - self.width / 2 for step in range(0, int(self.width), 4)]
        return [
            (self.x + step * math.cos(self.angle), self.y + step * math.sin(self.angle))
            for step in steps
        ]


class Explorer:
    def __init__(self, tab):
        self.tab = tab
        self.panel = tab.locator("#panel")
        self.heading = tab.locator("#panel h2")
        self.caption = tab.locator("#caption")
        self.titles = tab.locator("td.paper > a")

    def search(self, name):
        search_for(self.tab, name)

    def search_words(self, words):
        self.tab.locator("#search").fill(words)
        self.tab.keyboard.press("Enter")
        self.tab.wait_for_function("words => document.title.includes(words)", arg=words)
        wait_until_ready(self.tab)

    def go(self, fragment):
        self.tab.evaluate(
            """fragment => new Promise((done) => {
              addEventListener("hashchange", done, { once: true });
              location.hash = fragment;
            })""",
            fragment,
        )

    def painted(self):
        # A change of the fragment takes one frame to be heard and another to be painted.
        wait_for_paint(self.tab)
        wait_for_paint(self.tab)
        return [PaintedText(*row) for row in self.tab.evaluate("window.painted")]

    def labels(self):
        return {one.text for one in self.painted()}

    def place_of(self, text):
        return next((one.x, one.y) for one in self.painted() if one.text == text)

    def press(self, name):
        self.tab.get_by_role("button", name=name, exact=True).click()

    def listed(self, heading):
        """The items under a heading of the panel."""
        return self.panel.locator(f"section:has(> :is(h3, h4):has-text('{heading}')) > ul > li")

    def save(self, button):
        with self.tab.expect_download() as started:
            self.press(button)
        return started.value.suggested_filename, started.value.path().read_bytes()

    def saved_rows(self):
        return list(csv.DictReader(io.StringIO(self.save("Save CSV")[1].decode("utf-8-sig"))))


@pytest.fixture(scope="session")
def small_page(small):
    return render_page(small._snapshot().data, title="Six papers").html


@pytest.fixture(scope="session")
def full_page(full):
    return render_page(full._snapshot().data, title="Three papers").html


@pytest.fixture(scope="session")
def large_page():
    return render_page(with_topics(large_graph()), title="Four fields").html


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright keeps an event loop running that would upset others."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(MISSING)
    with chromium() as started:
        yield started


@pytest.fixture
def explore(browser, tmp_path):
    """Opens a page's HTML from a file. Any request, dialog or console error fails the test."""
    contexts, faults = [], []

    def open_page(html, fragment="", size=(1360, 800), **options):
        path = tmp_path / f"page-{len(contexts)}.html"
        path.write_text(html, encoding="utf-8")
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(browser.new_context(offline=True, viewport=viewport, **options))
        tab = contexts[-1].new_page()
        tab.add_init_script(_WATCH_CANVAS)
        tab.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        tab.on("console", lambda line: line.type == "error" and faults.append(line.text))
        tab.on("pageerror", lambda error: faults.append(error.stack))
        tab.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        tab.goto(path.as_uri() + fragment)
        tab.frames[-1].locator("main:not([aria-busy])").wait_for()
        return Explorer(tab)

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
