"""A graph too large to draw whole: its leaders, its hubs, and the cut to a page's size."""

import math
import os
import pickle
import subprocess
import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page, size_limit
from kg.export.subset import papers_in
from tests.explorer.large_graph import FIELDS, HUB, large_graph, with_topics


@pytest.fixture(scope="module")
def data():
    return large_graph()


@pytest.fixture(scope="module")
def html(data):
    return render_page(data, title="Four fields").html


def test_without_topics_the_overview_draws_the_most_used_entities(explore, html):
    explorer = explore(html)
    expect(explorer.tab.locator("#tabs button")).to_have_text(["Graph", "Papers", "Table"])
    expect(explorer.caption).to_contain_text("60 of the most used entities")
    assert {HUB, *FIELDS} <= explorer.labels()
    explorer.press("Papers")
    expect(explorer.tab.locator("td.abstract").first).to_have_text("Coinage0 works.")


def test_a_hub_shows_its_strongest_neighbours_and_lists_the_rest(explore, html):
    explorer = explore(html)
    explorer.search(HUB)
    expect(explorer.caption).to_contain_text("The strongest 26 of 400 neighbours; 374 more links")
    assert {"applied to", "uses"} <= explorer.labels()
    explorer.tab.get_by_role("link", name="List all").click()
    expect(explorer.tab.get_by_label("Include the links not drawn (374)")).to_be_checked()
    _, saved = explorer.save("Save CSV")
    assert saved.count(b'"APPLIED_TO"') == saved.count(b'"USES"') == 200


@pytest.mark.parametrize("size", [(1280, 720), (360, 740)], ids=["laptop", "phone"])
def test_no_view_has_labels_that_overlap_or_leave_the_screen(explore, html, size):
    explorer = explore(html, size=size)
    hub = f"node={HUB}"
    for fragment in ["overview", hub, f"{hub}&open=Coinage304", "node=paper-0"]:
        explorer.go(fragment)
        painted = [(one.text, one.points()) for one in explorer.painted()]
        assert len(painted) >= 12
        assert all(0 <= x <= size[0] for _, points in painted for x, _ in points)
        assert explorer.tab.evaluate("document.documentElement.scrollWidth") == size[0]
        for (text, points), (other, others) in combinations(painted, 2):
            nearest = min(math.dist(a, b) for a in points for b in others)
            assert nearest > 9, (fragment, text, other)


def test_too_many_papers_are_cut_to_the_newest_and_the_page_says_so(explore, data, monkeypatch):
    monkeypatch.setattr(size_limit, "MOST_PAPERS", 400)
    assert size_limit.cut_to_size(data, None) == (data, None)
    monkeypatch.setattr(size_limit, "MOST_PAPERS", 100)
    page = render_page(data, title="Four fields")
    assert (
        "100 of the graph's 400 papers (the newest) and leaves out the other 300" in page.left_out
    )
    assert "--venue, --year or --entity" in page.left_out
    explorer = explore(page.html)
    expect(explorer.panel).to_contain_text("leaves out the other 300")
    expect(explorer.tab.locator("h1")).to_have_text("Part of Four fields")
    expect(explorer.tab.locator("#filter-from option")).to_have_text(["any", "2025"])


@pytest.mark.parametrize(
    ("focus", "needed"),
    [("robot grasping", range(2, 400, 4)), ("Coinage0", [0]), ("paper-1", [1])],
)
def test_the_cut_keeps_the_surroundings_of_the_focus(data, monkeypatch, focus, needed):
    monkeypatch.setattr(size_limit, "MOST_PAPERS", 120)
    part, _ = size_limit.cut_to_size(data, focus)
    assert {focus, *(f"paper-{n}" for n in needed)} <= {node.id for node in part.nodes}


def test_the_cut_keeps_the_papers_of_a_topic_in_focus(data, monkeypatch):
    monkeypatch.setattr(size_limit, "MOST_PAPERS", 120)
    data, area = with_topics(data), "topic:area-robotics"
    part, _ = size_limit.cut_to_size(data, area)
    assert papers_in(part, {area}) == papers_in(data, {area}) != set()


def test_another_process_writes_the_same_bytes(data, large_page):
    script = (
        "import pickle, sys; from kg.explorer import render_page; "
        "page = render_page(pickle.load(sys.stdin.buffer), title='Four fields'); "
        "sys.stdout.buffer.write(page.html.encode())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    command = [sys.executable, "-c", script]
    written = subprocess.check_output(
        command, input=pickle.dumps(with_topics(data)), env=environment
    )
    assert written == large_page.encode()
