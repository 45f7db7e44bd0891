"""What a reader leaves with: lists of papers, the reading list and pictures."""

import csv
import io
import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from kg.explorer import notebook_frame, render_page
from tests.full_graph import PAPERS
from tests.support import graph_of, stated

AWKWARD = [
    stated(
        "We propose to forget 50% of R&D's {data}.",
        "Method|proposes|@\nS|method|-|1|-\nT|unlearning",
        id=f"twin{number}",
        title=title,
        authors=("Zoë Müller", "＝Lee, Ann"),
        year=2025,
        url="https://example.org/a{b}",
    )
    for number, title in enumerate(['=Forget("x") \\input{a} 100%', "-Forget\u202e, again"])
]


def test_a_list_is_saved_as_the_survey_saves_it(explore, tmp_path):
    graph = graph_of(tmp_path / "graph.kg", PAPERS + AWKWARD)
    explorer = explore(render_page(graph._snapshot().data, title="").html, "#node=topic:unlearning")
    survey = graph.survey("topic:unlearning")
    expected = {row["paper_id"]: row for row in csv.DictReader(io.StringIO(survey.to_text("csv")))}
    rows = explorer.saved_rows()
    assert [row["paper_id"] for row in rows] == ["f1", "f2", "twin0", "twin1"]
    for row in rows:
        assert row.pop("topics").startswith("Machine unlearning")
        assert row.pop("authors") in ("", "Zoë Müller; ＝Lee, Ann")
        assert row == {column: expected[row["paper_id"]][column] for column in row}
    name, saved = explorer.save("Save BibTeX")
    assert name == "Machine-unlearning.bib"
    entries = [sorted(text.strip().split("\n\n")) for text in (saved.decode(), survey.to_bibtex())]
    assert entries[0] == entries[1]


def test_the_papers_of_an_entity_and_of_a_link_are_lists_too(explore, small_page):
    explorer = explore(small_page)
    explorer.search("DPO")
    explorer.panel.get_by_role("link", name="5 papers").click()
    expect(explorer.tab.locator("td.role").first).to_have_text("proposes")
    assert len(explorer.saved_rows()) == 5
    explorer.panel.get_by_role("link", name="2 sentences").click()
    expect(explorer.caption).to_contain_text("2 papers on CalmD and DPO")
    assert explorer.save("Save BibTeX")[1].count(b"title = {{") == 2


def test_the_reading_list_survives_a_reload_and_a_slip_can_be_undone(explore, full_page):
    explorer = explore(full_page, "#node=f2")
    explorer.press("Star this paper")
    explorer.go("node=topic:unlearning")
    explorer.press("Star Forgetting Without Hessians")
    explorer.tab.reload()
    expect(explorer.tab.locator("button.star[aria-pressed=true]")).to_have_count(3)
    explorer.tab.get_by_role("link", name="Reading list 2").click()
    expect(explorer.heading).to_have_text("Reading list")
    explorer.press("Star Zapping Memories")
    assert [row["paper_id"] for row in explorer.saved_rows()] == ["f1"]
    explorer.press("Star Zapping Memories")
    assert [row["paper_id"] for row in explorer.saved_rows()] == ["f1", "f2"]


def test_a_notebook_says_that_it_cannot_keep_the_reading_list(explore, full):
    page = render_page(full._snapshot().data, title="", focus="f2")
    frame = explore(notebook_frame(page.html)).tab.frame_locator("iframe")
    frame.get_by_role("button", name="Star this paper").click()
    frame.get_by_role("link", name="Reading list 1").click()
    expect(frame.locator("td.paper > a")).to_have_text(["Zapping Memories"])
    expect(frame.locator(".notice")).to_contain_text("will not keep it here")
    frame.get_by_role("button", name="← Back").click()
    expect(frame.locator("h2")).to_have_text("Zapping Memories")


def test_the_drawing_and_the_map_are_saved_as_pictures(explore, full_page):
    explorer = explore(full_page)
    saved = explorer.save("Save SVG")[1]
    assert "Machine unlearning" in ElementTree.fromstring(saved).itertext()
    assert not re.search(rb"href|var\(|class=", saved)
    explorer.search("SCRUB")
    legend = {"Method", "Paper"}
    labels = explorer.labels()
    assert set(ElementTree.fromstring(explorer.save("Save SVG")[1]).itertext()) == labels | legend
    name, saved = explorer.save("Save PNG")
    assert name == "SCRUB.png"
    assert saved.startswith(b"\x89PNG")
    assert int.from_bytes(saved[16:20]) == 3840
    assert len(saved) > 300_000  # a blank picture takes less
