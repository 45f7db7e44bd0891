"""A graph too large to draw whole: its areas, its hubs, and the cut to a page's size."""

import math
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page, size_limit
from kg.records import Edge, GraphData, Node

FIELDS = ["protein folding", "speech recognition", "robot grasping", "theorem proving"]
HUB = "large language model"


@pytest.fixture(scope="module")
def data():
    """Four fields of 100 papers with methods of their own, and one model that half of all use."""
    chance = random.Random(0)
    papers, edges, types = [], [], {HUB: "Model"}
    for number in range(400):
        field, id = FIELDS[number % 4], f"paper-{number}"
        methods = [f"{field.split()[0]} method {n}" for n in chance.sample(range(12), 4)]
        coined = f"Coinage{number}"
        types |= dict.fromkeys([coined, *methods], "Method") | {field: "Task"}
        roles = {coined: "PROPOSES", field: "ADDRESSES"} | dict.fromkeys(methods, "USES")
        found = {"evidence": f"{coined} works.", "confidence": 0.9}
        about = {"name": f"A study of {field}, number {number}", "year": 2022 + number // 100}
        papers.append(Node(id, "Paper", about | {"abstract": found["evidence"]}))
        if number % 8 < 4:
            roles[HUB] = "USES"
            edges.append(Edge(coined, "APPLIED_TO", HUB, found | {"paper": id}))
        edges += [Edge(id, role, name, found | {"forms": [name]}) for name, role in roles.items()]
    uses = Counter(edge.target for edge in edges if "forms" in edge.properties)
    entities = [
        Node(name, type, {"name": name, "aliases": [name], "named": True, "papers": uses[name]})
        for name, type in types.items()
    ]
    return GraphData(papers + entities, edges)


@pytest.fixture(scope="module")
def html(data):
    return render_page(data, title="Four fields").html


def test_the_map_shows_each_field_as_an_area_apart_from_the_hub(explore, html):
    explorer = explore(html)
    areas = explorer.listed("Research areas").all_text_contents()
    assert sorted(areas) == sorted(f"{field.capitalize()}100" for field in FIELDS)
    assert {"Across all areas", HUB, "Robot grasping", "100 papers"} <= explorer.labels()
    explorer.tab.mouse.click(*explorer.place_of("Robot grasping"))
    expect(explorer.heading).to_have_text("Robot grasping")
    assert {f"robot method {n}" for n in range(12)} <= explorer.labels()
    assert not any("protein" in label for label in explorer.labels())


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
    for fragment in ["overview", "area=1", hub, f"{hub}&open=Coinage304", "node=paper-0"]:
        explorer.tab.evaluate("fragment => location.hash = fragment", fragment)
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


def test_another_process_writes_the_same_bytes(data, html):
    script = (
        "import pickle, sys; from kg.explorer import render_page; "
        "page = render_page(pickle.load(sys.stdin.buffer), title='Four fields'); "
        "sys.stdout.buffer.write(page.html.encode())"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    command = [sys.executable, "-c", script]
    written = subprocess.check_output(command, input=pickle.dumps(data), env=environment)
    assert written == html.encode()
