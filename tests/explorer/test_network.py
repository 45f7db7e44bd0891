"""`Graph.to_pyvis`."""

import pytest
from pyvis.network import Network

import kg
from tests.support import graph_of, stated


def arrows(network):
    name = {node["id"]: node["name"] for node in network.nodes}
    return {(name[edge["from"]], edge["label"], name[edge["to"]]) for edge in network.edges}


def test_a_neighbourhood_has_an_arrow_for_each_statement(small):
    network = small.to_pyvis("Direct Preference Optimization")
    assert isinstance(network, Network)
    assert arrows(network) >= {
        ("CalmD", "based on ×2", "DPO"),
        ("DPO", "outperforms", "PPO"),
        ("Calm Decoding", "proposes", "CalmD"),
    }
    assert "LlamaGuard" not in {node["name"] for node in network.nodes}


def test_the_limit_keeps_the_origin_and_the_most_stated(small):
    names = [node["name"] for node in small.to_pyvis("DPO", limit=2).nodes]
    assert names == ["DPO", "Preferences Without Rewards", "CalmD"]
    with pytest.raises(kg.KGError, match="not -1"):
        small.to_pyvis("DPO", limit=-1)


def test_its_page_needs_no_network_and_keeps_text_as_text(browser, tmp_path):
    title = '</script><a href="#"><img src=x onerror=alert(1)>'
    paper = stated(f"We use DPO {title}.", "Method*|uses|DPO", id="p", title=title)
    network = graph_of(tmp_path / "graph.kg", [paper]).to_pyvis("DPO")
    (tmp_path / "dpo.html").write_text(network.generate_html(), encoding="utf-8")
    requests = []
    with browser.new_context(offline=True) as context:
        tab = context.new_page()
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto((tmp_path / "dpo.html").as_uri())
        assert tab.evaluate("nodes.get('p').name") == title
        assert tab.locator("canvas").count() == 1
        assert tab.locator("img, .popup").count() == 0
    assert requests == [(tmp_path / "dpo.html").as_uri()]
