"""Whatever a paper or a name holds, the page shows it as text."""

import csv
import io

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page
from kg.records import Edge, GraphData, Node

MARKUP = '</script><!--<script><img src=x onerror="alert(1)"> {{ 7*7 }} href'
FORMULA = '=HYPERLINK("x","(y[")'
SENTENCE = f"We use {FORMULA} on C++ 𝒳."
ABSTRACT = (
    f"𝔸 😀 {MARKUP}\u2028 {SENTENCE} IT makes it work for reward-models, WAIT: https://x.org/IT"
)
ODD_ID = "a&pick=b #%2F/ü😀+"


def entity(id, name):
    properties = {"name": name, "aliases": [name, MARKUP], "named": True, "papers": 1}
    return Node(id, "Method", properties | {"joined": [MARKUP]})


@pytest.fixture
def explorer(explore):
    paper = {
        "name": MARKUP,
        "title": MARKUP,
        "abstract": ABSTRACT,
        "authors": [MARKUP],
        "venue": MARKUP,
        "url": "javascript:alert(1)",
        "doi": "10.1/a#b?c",
        "code": [" JavaScript:alert(2)", "data:text/html,x", "example.org/code"],
    }
    names = {ODD_ID: FORMULA, "__proto__": "C++", "it": "IT", "rm": "reward model"}
    found = {"evidence": SENTENCE, "confidence": 0.9}
    data = GraphData(
        [Node("p", "Paper", paper), *(entity(id, name) for id, name in names.items())],
        [Edge("p", "USES", id, found | {"forms": [name]}) for id, name in names.items()],
    )
    return explore(render_page(data, title=f"</title>{MARKUP}", focus="p").html)


def test_markup_and_scripts_stay_text(explorer):
    tab = explorer.tab
    expect(tab.locator("h1")).to_have_text(f"</title>{MARKUP}")
    expect(explorer.heading).to_have_text(MARKUP)
    assert explorer.panel.locator(".abstract").text_content() == ABSTRACT
    expect(explorer.panel).to_contain_text("Paper: javascript:alert(1)")
    outward = tab.locator("a:not([href^='#'])").evaluate_all("links => links.map(a => a.href)")
    assert outward == ["https://doi.org/10.1/a%23b%3Fc", "https://example.org/code"]
    tab.mouse.move(*explorer.place_of("C++"))
    assert "C++ (Method, 1 paper)" in explorer.labels()
    explorer.press("Table")
    tab.locator("[type=search]").fill("onerror")
    expect(tab.get_by_role("option").first).to_contain_text(MARKUP)
    expect(tab.locator("img")).to_have_count(0)


def test_mentions_are_whole_words_and_any_id_makes_a_link(explorer):
    mentions = explorer.panel.locator(".abstract a")
    expect(mentions).to_have_text([FORMULA, "C++", "IT", "reward-models"])
    mentions.first.click()
    explorer.tab.reload()
    expect(explorer.heading).to_have_text(FORMULA)
    expect(explorer.panel.locator("blockquote")).to_have_text(SENTENCE)


def test_a_formula_stays_text_in_the_csv(explorer):
    _, saved = explorer.save("Save CSV")
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert {row["To"] for row in rows} == {f"'{FORMULA}", "C++", "IT", "reward model"}
    assert {row["From"] for row in rows} == {MARKUP}
