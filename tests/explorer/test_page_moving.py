"""Going back, zooming and scrolling leave the reader where they expect to be."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from kg.api.exporting import node_named
from tests.explorer.large_graph import HUB

PHONE = {"size": (360, 740), "is_mobile": True, "has_touch": True}


@pytest.mark.parametrize("by", ["browser", "panel"])
def test_back_returns_to_the_panel_as_it_was_left(explore, large_page, by):
    explorer = explore(large_page, f"#node={HUB}")
    expect(explorer.tab.get_by_role("button", name="← Back")).to_have_count(0)
    explorer.panel.get_by_role("button", name="Show 50 of").first.click()
    paper = explorer.listed("Used in").nth(40).get_by_role("link")
    paper.scroll_into_view_if_needed()
    scrolled = explorer.panel.evaluate("panel => panel.scrollTop")
    paper.click()
    expect(explorer.heading).to_contain_text("A study of")
    assert scrolled > explorer.panel.evaluate("panel => panel.scrollTop") == 0
    explorer.tab.go_back() if by == "browser" else explorer.press("← Back")
    expect(explorer.heading).to_have_text(HUB)
    assert explorer.panel.evaluate("panel => panel.scrollTop") == scrolled
    expect(paper).to_be_focused()


def test_a_list_keeps_its_place_while_papers_are_read(explore, large_page):
    explorer = explore(large_page, "#tab=papers")
    explorer.press("Show 100 of 300 more")
    title = explorer.titles.nth(150)
    title.click()
    expect(explorer.heading).to_have_text(title.inner_text())
    place = title.bounding_box()
    explorer.press("Show its graph")
    explorer.press("Table")
    for _ in range(2):
        explorer.painted()
        explorer.press("← Back")
    expect(title).to_be_in_viewport()
    assert title.bounding_box() == place


def test_zoom_and_expansions_hold_when_the_selection_or_a_filter_changes(
    explore, small, small_page
):
    dpo, calmd, ppo = (node_named(small._snapshot(), name) for name in ("DPO", "CalmD", "PPO"))
    explorer = explore(small_page, f"#node={dpo}&open={calmd}")
    expect(explorer.heading).to_have_text("DPO")
    unzoomed = explorer.place_of("CalmD")
    explorer.press("Zoom out")
    zoomed = explorer.place_of("CalmD")
    assert zoomed != unzoomed
    for change in [f"pick={ppo}", f"link={calmd}&link={dpo}", "confidence=10", "hide=TRAINED_ON"]:
        explorer.go(f"node={dpo}&open={calmd}&{change}")
        assert explorer.place_of("CalmD") == zoomed
        assert "LlamaGuard" in explorer.labels()
    explorer.search("PPO")
    explorer.tab.go_back()
    assert explorer.place_of("CalmD") == zoomed


def test_an_expanded_node_stays_though_stronger_ones_crowd_in_and_fit_holds(explore, large_page):
    numbers = (0, 1, 2, 3, 8, 9, 10, 11)
    opened = "&".join(f"open=paper-{number}" for number in numbers)
    explorer = explore(large_page, f"#node={HUB}&to=2022&{opened}", size=(1280, 380))
    unfitted = explorer.painted()
    explorer.press("Fit")
    fitted = explorer.painted()
    assert fitted != unfitted
    explorer.go(f"node={HUB}&to=2022&{opened}&confidence=10&pick=paper-0")
    assert explorer.painted() == fitted
    explorer.go(f"node={HUB}&{opened}&tab=table")
    using = explorer.tab.locator("tr:has(td.to:has-text('method')) td.from").all_inner_texts()
    assert {int(title.split()[-1]) for title in using} == set(numbers)


def test_on_a_phone_a_swipe_over_the_drawing_scrolls_the_page(explore, large_page):
    explorer = explore(large_page, f"#node={HUB}", **PHONE)
    explorer.painted()
    finger = explorer.tab.context.new_cdp_session(explorer.tab)
    for kind, y in [("touchStart", 500), *(("touchMove", y) for y in range(480, 280, -40))]:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 30, "y": y}]})
    explorer.tab.wait_for_function("() => scrollY > 100", timeout=5000)


def test_on_a_phone_no_controls_overlap_and_a_chosen_paper_comes_into_sight(explore, large_page):
    explorer = explore(large_page, **PHONE)
    controls = "header :is(a, input, #theme), #toolbar :is(button, summary, label), footer > *"
    for fragment in ["hide=Task&from=2022", "tab=graph&hide=Task", f"node={HUB}", "tab=papers"]:
        explorer.go(fragment)
        boxes = [
            one.bounding_box() for one in explorer.tab.locator(f":is({controls}):visible").all()
        ]
        assert len(boxes) >= 12
        assert all(0 <= box["x"] <= 360 - box["width"] for box in boxes)
        for a, b in combinations(boxes, 2):
            assert any(
                max(a[start], b[start]) + 0.5 >= min(a[start] + a[size], b[start] + b[size])
                for start, size in [("x", "width"), ("y", "height")]
            ), (fragment, a, b)
    explorer.titles.nth(8).tap()
    expect(explorer.heading).to_contain_text("number 8")
    expect(explorer.heading).to_be_in_viewport()
    explorer.press("← Back")
    expect(explorer.titles.nth(8)).to_be_in_viewport()
