"""The page's filters leave what `kg export` leaves."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page
from kg.export.subset import select
from kg.records import GraphData
from kg.schema import ENTITY_TYPES
from tests.support import graph_of, stated


def with_random_confidences(data, seed):
    chance = random.Random(seed)

    def redrawn(fact):
        if "confidence" not in fact.properties:
            return fact
        return replace(fact, properties=fact.properties | {"confidence": chance.uniform(0.5, 1)})

    return GraphData(list(map(redrawn, data.nodes)), list(map(redrawn, data.edges)))


def shown(explorer, nodes, filters=""):
    """The overview's sizes, and the lines of each node's card and table."""
    seen = {"sizes": explorer.panel.locator(".sizes p").all_inner_texts()}
    for node in nodes:
        explorer.go(f"node={node.id}&tab=table&rows=all&{filters}")
        expect(explorer.heading).to_have_text(node.properties["name"])
        rows = explorer.tab.locator("#table tr").all_inner_texts()
        seen[node.id] = sorted(rows + explorer.panel.inner_text().splitlines())
    return seen


@pytest.mark.parametrize("graph", ["small", "full"])
def test_a_least_confidence_leaves_the_same_facts(explore, request, graph):
    data = with_random_confidences(request.getfixturevalue(graph)._snapshot().data, seed=1)
    part = select(data, min_confidence=0.65)
    assert 0.2 < len(part.edges) / len(data.edges) < 0.8
    nodes = [node for node in part.nodes if node.type in ("Paper", "Topic", *ENTITY_TYPES)]
    filtered = explore(render_page(data, title="Papers").html, "#confidence=65")
    exported = explore(render_page(part, title="Papers").html)
    assert shown(filtered, nodes, "confidence=65") == shown(exported, nodes)


def test_a_version_joins_the_nearest_family_that_is_left(explore, tmp_path):
    papers = [
        stated(f"We use {name}.", f"Model*|uses|{name}", id=f"p{year}", year=year)
        for year, name in enumerate(["Llama 3", "Llama", "Llama-3-8B"], 2023)
    ]
    html = render_page(graph_of(tmp_path / "graph.kg", papers)._snapshot().data, title="").html
    for fragment, versions in [("", ["Llama 3"]), ("#from=2024", ["Llama-3-8B"])]:
        explorer = explore(html, fragment)
        explorer.search("Llama")
        expect(explorer.listed("Versions")).to_have_text(versions)
        assert {"Llama 3", "Llama-3-8B"} & explorer.labels() == set(versions)


def test_only_shows_one_kind_of_link_with_a_true_count_and_reset_undoes_it(explore, small_page):
    explorer = explore(small_page)
    explorer.search("DPO")
    explorer.tab.locator("#filters summary").click()
    explorer.press("Only based on")
    expect(explorer.tab.locator("#filters summary")).to_have_text("Filters (1)")
    assert explorer.labels() == {"DPO", "CalmD", "∇-GFlowNet", "RLHF", "based on", "based on ×2"}
    expect(explorer.panel.locator(".kind")).to_contain_text("3 of 5 papers")
    expect(explorer.panel.locator("h4").first).to_have_text("Stating its relations 3")
    explorer.press("Reset")
    expect(explorer.panel.locator(".kind")).to_have_text("Method · named · 5 papers")
    explorer.press("Only Task")
    assert {"safety alignment", "CalmD"} & explorer.labels() == {"safety alignment"}
    explorer.search("Llama 3")
    explorer.tab.locator("#filters summary").click()
    explorer.press("Reset")
    explorer.press("Only version of")
    assert "Llama-3-8B" in explorer.labels()
