"""The explorer of a small graph, used as a reader would."""

import re

import pytest
from playwright.sync_api import expect

from kg.api.exporting import node_named
from kg.explorer import notebook_frame, render_page
from kg.records import GraphData


@pytest.fixture(scope="module")
def data(small):
    return small._snapshot().data


@pytest.fixture
def explorer(explore, small_page):
    return explore(small_page)


def test_the_first_screen_sums_the_graph_up_and_draws_it_whole(explorer):
    expect(explorer.panel.locator(".sizes p")).to_have_text(
        ["6 papers", "18 entities", "18 relations", "4 results"]
    )
    expect(explorer.listed("Methods").first).to_have_text("DPO5")
    expect(explorer.listed("Tasks")).to_have_text(["safety alignment4", "mathematical reasoning1"])
    expect(explorer.caption).to_contain_text("All 24 papers and entities")
    assert {"DPO", "∇-GFlowNet", "Min-K%++", "The Pile", "Calm Decoding"} <= explorer.labels()
    explorer.tab.mouse.dblclick(*explorer.place_of("HarmBench"))
    expect(explorer.heading).to_have_text("HarmBench")


def test_an_entity_has_its_neighbours_and_its_card(explorer):
    explorer.search("Direct Preference Optimization")
    expect(explorer.heading).to_have_text("DPO")
    assert {"RLHF", "CalmD", "based on ×2", "outperforms", "proposes"} <= explorer.labels()
    expect(explorer.panel).to_contain_text("Also written Direct Preference Optimization")
    expect(explorer.listed("Proposed in")).to_contain_text(["Preferences Without Rewards"])
    expect(explorer.listed("A baseline in")).to_contain_text(["Guards & Rules"])
    expect(explorer.listed("Basis of")).to_have_text(["CalmD2 sentences", "∇-GFlowNet1 sentence"])
    explorer.search("Llama 3")
    expect(explorer.listed("Versions")).to_have_text(["Llama-3-8B"])
    expect(explorer.listed("Claimed results")).to_contain_text(
        ["Llama 3 reaches 71% in accuracy on HarmBench"]
    )


def test_a_double_click_expands_and_back_undoes_each_step(explorer):
    explorer.search("DPO")
    assert "LlamaGuard" not in explorer.labels()
    explorer.tab.mouse.dblclick(*explorer.place_of("CalmD"))
    expect(explorer.heading).to_have_text("CalmD")
    assert {"RLHF", "LlamaGuard", "HarmBench"} <= explorer.labels()
    explorer.tab.reload()
    expect(explorer.tab.get_by_role("button", name="Collapse")).to_be_visible()
    assert "LlamaGuard" in explorer.labels()
    explorer.tab.go_back()
    expect(explorer.heading).to_have_text("DPO")
    assert "LlamaGuard" not in explorer.labels()
    explorer.tab.go_back()
    expect(explorer.heading).to_have_text("Six papers")


def test_an_arrow_leads_to_its_sentences_and_on_to_the_paper(explorer):
    explorer.search("DPO")
    explorer.tab.mouse.click(*explorer.place_of("based on ×2"))
    expect(explorer.panel.locator("blockquote")).to_have_text(
        ["CalmD extends Direct Preference Optimization (DPO).", "CalmD extends DPO too."]
    )
    expect(explorer.listed("Sentences").last).to_contain_text("confidence 0.60")
    explorer.panel.get_by_role("link", name="Calm Decoding").click()
    expect(explorer.panel).to_contain_text("Ada Example, Bo Sample")
    for name, address in [
        ("Paper", "https://example.org/p3"),
        ("Code", "https://example.org/calm"),
    ]:
        expect(explorer.panel.get_by_role("link", name=name, exact=True)).to_have_attribute(
            "href", address
        )
    mentions = explorer.panel.locator(".abstract a")
    expect(mentions).to_contain_text(["CalmD", "Direct Preference Optimization", "DPO", "GSM8K"])
    mentions.get_by_text("Llama-3-8B").click()
    expect(explorer.panel).to_contain_text("A version of Llama 3")


def test_each_filter_narrows_the_drawing(explorer):
    tab = explorer.tab
    watched = {"RLHF", "PPO", "CalmD", "safety alignment", "Calm Decoding", "based on ×2"}
    explorer.search("DPO")
    for change, gone in [
        (lambda: tab.locator("#legend").get_by_label("Paper").uncheck(), {"Calm Decoding"}),
        (lambda: tab.get_by_label("outperforms", exact=True).uncheck(), {"PPO"}),
        (
            lambda: tab.get_by_label("From year").select_option("2025"),
            {"RLHF", "PPO", "safety alignment"},
        ),
        (
            lambda: tab.get_by_label("To year").select_option("2024"),
            {"CalmD", "Calm Decoding", "based on ×2"},
        ),
        (lambda: tab.get_by_label("Least confidence").fill("61"), {"based on ×2"}),
        (lambda: tab.locator("#filter-names").select_option("named"), {"safety alignment"}),
    ]:
        tab.locator("#filters").evaluate("menu => menu.open = true")
        change()
        expect(tab.locator("#filters summary")).to_have_text("Filters (1)")
        assert watched - explorer.labels() == gone
        tab.go_back()
        expect(tab.locator("#filters summary")).to_have_text("Filters")


def test_filters_last_from_view_to_view_until_they_are_cleared(explore, small_page):
    explorer = explore(small_page, "#from=2025")
    expect(explorer.panel.locator(".sizes p").first).to_have_text("3 papers")
    explorer.search("DPO")
    expect(explorer.panel.locator(".kind")).to_contain_text("3 papers")
    explorer.tab.locator("#filters summary").click()
    explorer.press("Reset")
    expect(explorer.panel.locator(".kind")).to_contain_text("5 papers")


def test_the_table_sorts_and_is_saved_in_its_order(explorer):
    explorer.search("GSM8K")
    explorer.press("Table")
    explorer.press("From")
    explorer.press("From")
    expect(explorer.tab.locator("th[aria-sort=descending]")).to_have_text("From")
    shown = explorer.tab.locator("td.from").all_inner_texts()
    rows = explorer.saved_rows()
    assert [row["From"] for row in rows] == shown
    assert shown[0] == "Calm Decoding"
    assert rows[0] == {
        "From": "Calm Decoding",
        "From type": "Paper",
        "Link": "EVALUATES_ON",
        "To": "GSM8K",
        "To type": "Benchmark",
        "Papers": "1",
        "Confidence": "0.95",
        "Sentence": "It keeps its skill on GSM8K.",
        "Paper": "Calm Decoding",
    }


def test_the_keyboard_alone_finds_expands_and_opens(explorer):
    keys = explorer.tab.keyboard
    keys.type("/rlhf")
    keys.press("Enter")
    expect(explorer.heading).to_have_text("RLHF")
    explorer.tab.locator("#drawing").focus()
    keys.press("ArrowRight")
    keys.press("ArrowRight")
    expect(explorer.tab.locator("#spoken")).to_have_text("DPO (Method, 5 papers)")
    keys.press("Space")
    assert "PPO" in explorer.labels()
    keys.press("Enter")
    expect(explorer.heading).to_have_text("DPO")


def test_colours_follow_the_system_and_the_switch(explore, small_page):
    explorer = explore(small_page, color_scheme="dark")
    body = explorer.tab.locator("body")
    expect(body).to_have_css("background-color", "rgb(18, 22, 28)")
    explorer.press("Dark colours")
    expect(body).to_have_css("background-color", "rgb(255, 255, 255)")


def test_the_page_opens_at_its_focus_and_still_has_an_overview(explore, small, data):
    focus = node_named(small._snapshot(), "Min-K%++")
    explorer = explore(render_page(data, title="Six papers", focus=focus).html)
    expect(explorer.heading).to_have_text("Min-K%++")
    explorer.tab.get_by_role("link", name="Six papers").click()
    expect(explorer.heading).to_have_text("Six papers")


def test_a_link_to_what_is_not_there_says_so(explore, small_page):
    explorer = explore(
        small_page, "#node=gone&open=%ZZ&link=a&tab=constructor&sort=x&from=x&names=constructor"
    )
    expect(explorer.panel).to_contain_text('This page does not hold "gone".')
    assert "DPO" in explorer.labels()


def test_an_empty_graph_has_a_page(explore):
    explorer = explore(render_page(GraphData([], []), title="Nothing").html)
    expect(explorer.caption).to_contain_text("The graph is empty.")


def test_in_a_notebook_links_stay_inside_the_frame(explore, small, data):
    focus = node_named(small._snapshot(), "CalmD")
    tab = explore(notebook_frame(render_page(data, title="Six papers", focus=focus).html)).tab
    panel = tab.frame_locator("iframe").locator("#panel")
    expect(panel.locator("h2")).to_have_text("CalmD")
    panel.get_by_role("link", name="DPO").first.click()
    expect(panel.locator("h2")).to_have_text("DPO")
    expect(tab).to_have_url(re.compile(r"\.html$"))
