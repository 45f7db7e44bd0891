"""The map of areas and topics, and a topic's view."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.schema import TOPICS

AREAS = {topic.name for topic in TOPICS.values() if not topic.area}
_LINKS_ON_MAP = """links => links.map((link) => ({
  name: link.querySelector("title").textContent.replace(/: [^:]*$/, ""),
  box: link.querySelector("rect").getBoundingClientRect(),
  texts: [...link.querySelectorAll("text")]
    .map((one) => [one.textContent, one.getBoundingClientRect()]),
}))"""


def links_on_map(explorer):
    return explorer.tab.locator("#map a").evaluate_all(_LINKS_ON_MAP)


def overlap(a, b):
    """A text's box has some room above and below its letters."""
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 4


def check_names_are_whole_and_apart(links):
    for link in links:
        box, written = link["box"], "".join(text for text, _ in link["texts"])
        assert written.replace(" ", "").startswith(link["name"].replace(" ", ""))
        for text, own in link["texts"]:
            assert box["left"] <= own["left"] < own["right"] <= box["right"], text
            assert box["top"] - 2 <= own["top"] < own["bottom"] <= box["bottom"] + 2, text
    texts = [text for link in links for text in link["texts"]]
    assert [(a, b) for (a, one), (b, other) in combinations(texts, 2) if overlap(one, other)] == []


@pytest.mark.parametrize("size", [(1280, 800), (1920, 1080), (360, 740)], ids=str)
def test_every_area_is_named_and_no_name_is_cut_or_covered(explore, large_page, size):
    explorer = explore(large_page, size=size)
    links = links_on_map(explorer)
    assert {link["name"] for link in links} > AREAS
    check_names_are_whole_and_apart(links)
    assert explorer.tab.evaluate("document.documentElement.scrollWidth") == size[0]
    explorer.go("node=topic:area-language-models")
    links = links_on_map(explorer)
    assert len(links) == 1 + sum(topic.area == "area-language-models" for topic in TOPICS.values())
    check_names_are_whole_and_apart(links)


def test_a_zoom_names_more_topics_and_holds_under_a_filter(explore, large_page):
    explorer = explore(large_page)
    first = len(links_on_map(explorer))
    for _ in range(3):
        explorer.press("Zoom in")
    assert first < len(links_on_map(explorer)) == len(TOPICS)
    explorer.go("confidence=50")
    assert len(links_on_map(explorer)) == len(TOPICS)
    explorer.press("Fit")
    assert len(links_on_map(explorer)) == first


def test_the_map_leads_to_a_topic_with_its_leaders_limitations_and_papers(explore, full_page):
    explorer = explore(full_page)
    expect(explorer.caption).to_contain_text("3 topics in 2 areas")
    explorer.tab.get_by_role("link", name="Machine unlearning: 2 papers").click()
    expect(explorer.heading).to_have_text("Machine unlearning")
    expect(explorer.listed("Methods")).to_have_text(["SCRUB2", "Zap1"])  # and no unnamed one
    expect(explorer.listed("Benchmarks")).to_have_text(["CIFAR-102"])
    expect(explorer.listed("Noted limitations")).to_contain_text(
        ["SCRUB leaks what it should forget.", "Influence functions need a costly Hessian."]
    )
    expect(explorer.tab.locator("tbody tr").first.locator("td")).to_contain_text(
        ["Forgetting Without Hessians", "2025", "We propose a certified", "it beats SCRUB", "0.95"]
    )
    for expected in (["Forgetting", "Zapping"], ["Zapping", "Forgetting"]):
        explorer.press("Year")
        expect(explorer.titles).to_contain_text(expected)
    explorer.titles.first.click()
    expect(explorer.heading).to_have_text("Zapping Memories")
    expect(explorer.tab.locator("tr[aria-current]")).to_contain_text("Zapping Memories")


def test_an_area_counts_a_paper_once_and_filters_narrow_the_map(explore, full_page):
    explorer = explore(full_page)
    expect(explorer.tab.get_by_role("link", name="Alignment and safety: 2 papers")).to_be_visible()
    explorer.go("confidence=80")
    expect(explorer.tab.get_by_role("link", name="Alignment and safety: 1 paper")).to_be_visible()
    explorer.go("from=2030")
    expect(explorer.caption).to_contain_text("No paper passes the filters.")


def test_the_keyboard_alone_goes_from_the_map_to_a_saved_reading_list(explore, full_page):
    explorer = explore(full_page)
    keys = explorer.tab.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            keys.press(key)
            if explorer.tab.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"{key} never reaches {selector}")

    tab_to("#map a")
    tab_to("#map a[href*=unlearning]", "ArrowRight")
    keys.press("Enter")
    expect(explorer.heading).to_have_text("Machine unlearning")
    tab_to("td .star")
    keys.press("Space")
    tab_to("#reading-list", "Shift+Tab")
    keys.press("Enter")
    expect(explorer.titles).to_have_text(["Forgetting Without Hessians"])
    tab_to("#save-bib")
    with explorer.tab.expect_download() as started:
        keys.press("Enter")
    assert started.value.suggested_filename == "Reading-list.bib"


def test_the_command_opens_the_page_at_a_topic(explore, full, monkeypatch):
    monkeypatch.setattr("kg.api.exporting.open_in_browser", lambda page: None)
    explorer = explore(full.view("topic:jailbreaks").path.read_text(encoding="utf-8"))
    expect(explorer.heading).to_have_text("Jailbreaks and red teaming")
