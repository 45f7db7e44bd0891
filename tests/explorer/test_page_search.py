"""The page's search: by name, and by a reader's own words."""

import random

import pytest
from playwright.sync_api import expect

from kg.explorer import render_page
from kg.files.shipped import shipped
from kg.records import Edge, GraphData, Node
from kg.text.names import spelling_key


def test_names_aliases_and_titles_are_suggested(explore, small_page):
    explorer = explore(small_page)
    field = explorer.tab.locator("[type=search]")
    options = explorer.tab.get_by_role("option").filter(has_not_text="All papers on")
    for typed, first in [
        ("direct pref", "DPO Direct Preference Optimization"),
        ("direct preference optimisations", "DPO Direct Preference Optimization"),
        ("llama3 8b", "Llama-3-8B"),
        ("r2 guard", "R²-Guard"),
        ("∇", "∇-GFlowNet"),
        ("harm measuring", "Measuring Harm"),
    ]:
        field.fill(typed)
        expect(options.first).to_contain_text(first)
    field.fill("calm")
    expect(options).to_contain_text(["CalmD", "Calm Decoding"])
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        field.press(key)
    expect(explorer.heading).to_have_text("Calm Decoding")


def test_enter_opens_an_exact_name_before_a_larger_node_with_that_alias(explore):
    aliases = {"large language model": ["VLM", "MLLM"], "VLM": [], "MLLMs": []}
    papers = [Node(f"p{n}", "Paper", {"name": f"P{n}", "abstract": "A."}) for n in range(20)]
    models = [
        Node(name, "Model", {"name": name, "aliases": others, "named": False})
        for name, others in aliases.items()
    ]
    said = {"evidence": "A.", "confidence": 0.9, "forms": []}
    edges = [Edge(paper.id, "USES", "large language model", said) for paper in papers]
    edges += [Edge("p0", "USES", name, said) for name in ("VLM", "MLLMs")]
    explorer = explore(render_page(GraphData(papers + models, edges), title="").html)
    for typed, opened in [("VLM", "VLM"), ("MLLMs", "MLLMs"), ("vlm", "VLM")]:
        explorer.tab.keyboard.type(f"/{typed}\n")
        expect(explorer.heading).to_have_text(opened)


def test_words_find_abstracts_and_topics(explore, full_page):
    explorer = explore(full_page)
    for words, first in [
        ("removing data without a costly computation", "Forgetting Without Hessians"),
        ("leaking", "Zapping Memories"),
        ("certifed", "Forgetting Without Hessians"),
        ("guardrails", "We propose a filter"),  # only its topic has the word
        ('"leaks" AND (* OR', "Zapping Memories"),
    ]:
        explorer.search_words(words)
        expect(explorer.titles.first).to_contain_text(first)
    explorer.search_words("?!")
    expect(explorer.tab.locator("#table")).to_have_text("No paper has these words.")
    explorer.tab.keyboard.type("/jailbreaks and red teaming\n")
    expect(explorer.panel.locator(".kind")).to_contain_text("Topic")


def test_an_author_leads_to_their_papers(explore, small_page):
    explorer = explore(small_page)
    explorer.search("Calm Decoding")
    explorer.panel.get_by_role("link", name="Bo Sample").click()
    expect(explorer.titles).to_have_text(["Calm Decoding"])
    expect(explorer.tab.locator("td.paper mark")).to_have_text(["Bo", "Sample"])


def test_enter_opens_the_full_list(explore, large_page):
    explorer = explore(large_page)
    explorer.search_words("studies of grasping")
    expect(explorer.caption).to_contain_text("100 papers")
    expect(explorer.titles).to_have_count(100)


@pytest.fixture
def keys_in_page(explore, small_page):
    opened = small_page.replace("const spellingKey =", "const spellingKey = window.spellingKey =")
    tab = explore(opened).tab
    return lambda names: tab.evaluate("names => names.map(spellingKey)", names)


def test_names_have_the_keys_that_they_have_in_python(keys_in_page):
    chance = random.Random(0)
    cells = shipped("data/lexicon.tsv").read_text(encoding="utf-8").replace("\n", "\t").split("\t")
    pieces = """LLaMA v2 V3 3.5 2.0 8B 8x7B 64×64 R² ∇ ++ K% policies approaches caches biases GANs
        3DGS series behaviour optimisers modelling Łukasz Gödel Straße λόγος
        模型 (GCN) A⋆""".split()
    names = chance.sample(cells, 1000)
    names += [chance.choice(" -_/").join(chance.sample(pieces, 3)) for _ in range(1000)]
    assert dict(zip(names, keys_in_page(names), strict=True)) == {
        name: spelling_key(name) for name in names
    }
