"""Whatever a paper or a name holds, the page shows it as text."""

from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page
from kg.extract.features.links import find_links
from kg.read.markup import plain_text
from kg.records import Edge, GraphData, Node

MARKUP = '</script><!--<script><img src=x onerror="alert(1)"> {{ 7*7 }} href'
FORMULA = '=HYPERLINK("x","(y[")'
SENTENCE = f"We use {FORMULA} on C++ 𝒳."
ABSTRACT = (
    f"𝔸 😀 {MARKUP}\u2028 {SENTENCE} IT makes it work for reward-models "
    "and policies, policing, WAIT: https://x.org/IT"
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
        "contribution": SENTENCE,
        "finding": MARKUP,
        "url": "javascript:alert(1)",
        "doi": "10.1/a#b?c",
        "code": [" JavaScript:alert(2)", "data:text/html,x", "https://example.org/code"],
    }
    names = {ODD_ID: FORMULA, "__proto__": "C++", "it": "IT", "rm": "reward model", "po": "policy"}
    found = {"evidence": SENTENCE, "confidence": 0.9}
    data = GraphData(
        [
            Node("p", "Paper", paper),
            *(entity(id, name) for id, name in names.items()),
            Node("t", "Topic", {"name": "Machine unlearning"}),
            Node("a", "Topic", {"name": "Security, privacy and fairness"}),
            Node("l", "Limitation", found | {"evidence": MARKUP}),
        ],
        [
            *(Edge("p", "USES", id, found | {"forms": [name]}) for id, name in names.items()),
            Edge("p", "IN_TOPIC", "t", {"confidence": 0.9}),
            Edge("t", "PART_OF", "a", {}),
            Edge("p", "NOTES", "l", {}),
            Edge("l", "LIMITATION_OF", ODD_ID, {}),
        ],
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
    expect(tab.get_by_role("option").nth(1)).to_contain_text(MARKUP)
    explorer.go("node=t")
    expect(explorer.panel.locator("blockquote")).to_have_text(MARKUP)
    explorer.press("Star all of these papers")
    for fragment in ["list=starred", urlencode({"search": MARKUP})]:
        explorer.go(fragment)
        expect(tab.locator("td.paper > a, td.finding")).to_have_text([MARKUP, MARKUP])
    expect(tab.locator("img")).to_have_count(0)


def test_mentions_are_whole_words_and_any_id_makes_a_link(explorer):
    mentions = explorer.panel.locator(".abstract a")
    expect(mentions).to_have_text([FORMULA, "C++", "IT", "reward-models", "policies"])
    mentions.first.click()
    explorer.tab.reload()
    expect(explorer.heading).to_have_text(FORMULA)
    expect(explorer.panel.locator("blockquote")).to_have_text([SENTENCE, MARKUP])


def test_a_formula_stays_text_in_the_csv(explorer):
    explorer.press("Table")
    rows = explorer.saved_rows()
    assert {row["To"] for row in rows} == {f"'{FORMULA}", "C++", "IT", "reward model", "policy"}
    assert {row["From"] for row in rows} == {MARKUP}


def test_a_saved_picture_holds_text_and_shapes_alone(explore):
    name = "<script>a</script>\x01\ud83d&"
    paper = Node("p", "Paper", {"name": "]]><a/>", "abstract": "A."})
    role = Edge("p", "USES", "m", {"evidence": "A.", "confidence": 0.9, "forms": [name]})
    data = GraphData([paper, entity("m", name)], [role])
    explorer = explore(render_page(data, title="", focus="p").html)
    explorer.painted()
    file_name, saved = explorer.save("Save SVG")
    picture = ElementTree.fromstring(saved)
    assert file_name == "a.svg"
    assert {"]]><a/>", "<script>a</script>\ufffd\ufffd&"} <= set(picture.itertext())
    tags = {element.tag.partition("}")[2] for element in picture.iter()}
    assert tags == {"svg", "g", "rect", "circle", "path", "polygon", "text"}


def test_an_entitys_links_are_shown_and_only_web_addresses_open(explore):
    iris = ["https://example.org/entity/Q1?a&b", "javascript:alert(1)", "urn:example:it"]
    linked = {"name": "IT", "aliases": ["IT"], "named": True, "papers": 1, "links": iris}
    paper = Node("p", "Paper", {"name": "P", "abstract": "A."})
    role = Edge("p", "USES", "m", {"evidence": "A.", "confidence": 0.9, "forms": ["IT"]})
    data = GraphData([paper, Node("m", "Method", linked)], [role])
    panel = explore(render_page(data, title="", focus="m").html).panel
    expect(panel.get_by_text("Same as")).to_have_text([f"Same as {iri}" for iri in iris])
    expect(panel.locator("a:not([href^='#'])")).to_have_attribute("href", iris[0])


def test_a_markdown_link_without_a_scheme_leads_to_the_code(explore):
    abstract = plain_text("Our code is at [moss.github.io](moss.github.io) .")
    paper = {"name": "Moss", "abstract": abstract, "code": list(find_links(abstract))}
    page = render_page(GraphData([Node("p", "Paper", paper)], []), title="", focus="p")
    panel = explore(page.html).panel
    expect(panel.locator(".abstract")).to_have_text("Our code is at moss.github.io .")
    code = panel.get_by_role("link", name="Code")
    expect(code).to_have_attribute("href", "https://moss.github.io")
