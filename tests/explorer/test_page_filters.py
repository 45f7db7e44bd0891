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
        explorer.tab.evaluate("to => location.hash = to", f"node={node.id}&table=all&{filters}")
        expect(explorer.heading).to_have_text(node.properties["name"])
        rows = explorer.tab.locator("#table tr").all_inner_texts()
        seen[node.id] = sorted(rows + explorer.panel.inner_text().splitlines())
    return seen


@pytest.mark.parametrize("seed", [1, 2])
def test_a_least_confidence_leaves_the_same_facts(explore, small, seed):
    data = with_random_confidences(small._snapshot().data, seed)
    part = select(data, min_confidence=0.65)
    assert 0.2 < len(part.edges) / len(data.edges) < 0.8
    nodes = [node for node in part.nodes if node.type in ("Paper", *ENTITY_TYPES)]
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


def test_a_reduction_is_no_gain_on_the_page(explore, full):
    explorer = explore(render_page(full._snapshot().data, title="").html, "#node=f1")
    expect(explorer.panel).to_contain_text("has a reduction of 90% in runtime")
