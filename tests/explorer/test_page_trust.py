"""The surest facts come first, and a doubtful one looks it."""

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page
from tests.support import graph_of, stated


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    """Two papers say doubtfully that Moss is based on Fern, and one each says the rest."""
    said = [
        *[("BASED_ON", "Fern", 0.55)] * 2,
        ("BASED_ON", "Reed", 0.7),
        ("OUTPERFORMS", "Kelp", 0.75),
        ("OUTPERFORMS", "Sedge", 0.9),
    ]
    papers = [
        stated(
            f"Moss gains {number + 1}% over {other}.",
            f"""Method*|uses|Moss @{chance}
            Method*|uses|{other}
            R|Moss|{relation}|{other} @{chance}
            N|Moss|-|-|{number + 1}%|gain|{other} @{chance}""",
            id=f"p{number}",
            title=f"Paper {number}",
        )
        for number, (relation, other, chance) in enumerate(said)
    ]
    graph = graph_of(tmp_path_factory.mktemp("trust") / "graph.kg", papers)
    return render_page(graph._snapshot().data, title="", focus="moss").html


def test_the_panel_puts_the_surest_first_and_marks_the_doubtful(explore, page):
    explorer = explore(page)
    relations = explorer.panel.locator("section:has(> h3:text('Relations')) .row > :first-child")
    expect(relations).to_have_text(["Sedge", "Kelp", "Reed", "Fern doubtful"])
    expect(explorer.listed("Used in")).to_have_text(["Paper 4", "Paper 3", "Paper 2"])
    expect(explorer.listed("Claimed results")).to_contain_text(
        ["5% against Sedge", "4% against Kelp", "3% against Reed", "Fern doubtful"]
    )
    explorer.press("Papers")
    expect(explorer.caption).to_contain_text("5 papers, 2 of them doubtful")
    expect(explorer.tab.locator("td.fit").last).to_have_text("0.55 doubtful")


def test_the_drawing_dashes_a_doubtful_arrow(explore, page):
    explorer = explore(page)
    assert {"based on? ×2", "based on", "uses?"} <= explorer.labels()
    expect(explorer.caption).to_contain_text("Dashed is doubtful")
    dashed = explorer.save("Save SVG")[1].count(b"stroke-dasharray")
    assert dashed == 4  # Fern, two papers and the legend


def test_a_paper_marks_its_key_sentences_and_a_reduction_is_no_rise(explore, full_page):
    explorer = explore(full_page, "#node=f1")
    marked = explorer.panel.locator(".abstract .key").evaluate_all(
        "keys => keys.map((key) => [key.dataset.label, key.textContent])"
    )
    assert marked == [
        ["problem", "Influence functions need a costly Hessian."],
        ["contribution", "We propose a certified method based on SCRUB."],
        ["finding", "On CIFAR-10 it beats SCRUB and cuts the run time by 90%."],
    ]
    expect(explorer.listed("Limitations that it notes")).to_contain_text(["Influence functions"])
    expect(explorer.panel).to_contain_text("has a reduction of 90% in runtime")
