"""Pictures of the explorer, to look over after a change to it.

python -m benchmarks.screenshots GRAPH.kg FOLDER             all views: three sizes, light and dark
python -m benchmarks.screenshots GRAPH.kg docs/explorer.png  the overview, for the README
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal
from urllib.parse import urlencode

from playwright.sync_api import Page

from benchmarks.browser import chromium, wait_for_paint, wait_until_ready
from kg.api.exporting import node_named, write
from kg.api.graph import Graph
from kg.export.subset import papers_naming
from kg.records import GraphData

SCHEMES: list[Literal["light", "dark"]] = ["light", "dark"]
SIZES: dict[str, dict[str, Any]] = {
    "laptop": {"viewport": {"width": 1280, "height": 800}},
    "desktop": {"viewport": {"width": 1920, "height": 1080}},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
}


def views_of(data: GraphData, entity: str, words: str) -> dict[str, dict[str, Any]]:
    """The fragment of each view, around one entity and the commonest topic of its papers."""
    relations = [edge for edge in data.edges if "paper" in edge.properties]
    stated = Counter(edge.properties["paper"] for edge in relations)
    views: dict[str, dict[str, Any]] = {
        "overview": {},
        "graph": {"tab": "graph"},
        "search": {"search": words},
        "entity": {"node": entity},
        "papers": {"node": entity, "tab": "papers"},
        "table": {"node": entity, "tab": "table"},
        "reading-list": {"list": "starred"},
    }
    naming = papers_naming(data, {entity})
    filed = Counter(e.target for e in data.edges if e.type == "IN_TOPIC" and e.source in naming)
    for topic, _ in filed.most_common(1):
        area = next(e.target for e in data.edges if e.type == "PART_OF" and e.source == topic)
        views |= {"area": {"node": area}, "topic": {"node": topic}}
    if own := [edge for edge in relations if entity in (edge.source, edge.target)]:
        edge = max(own, key=lambda edge: stated[edge.properties["paper"]])
        neighbour = edge.target if edge.source == entity else edge.source
        views["expanded"] = {"node": entity, "open": neighbour, "pick": neighbour}
        views["link"] = {"node": entity, "link": [edge.source, edge.target]}
        views["paper"] = {"node": edge.properties["paper"]}
    return views


def show(tab: Page, page: Path, view: dict[str, Any]) -> None:
    tab.goto(f"{page.as_uri()}#{urlencode(view, doseq=True) or 'overview'}")
    wait_for_paint(tab)
    wait_until_ready(tab)
    if view.get("tab") == "papers":  # so that the reading list has some
        for star in tab.locator("td .star").all()[:3]:
            star.click()


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("graph", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--entity", default="DPO")
    parser.add_argument("--words", default="aligning models with noisy preferences")
    arguments = parser.parse_args()
    snapshot = Graph(arguments.graph)._snapshot()
    views = views_of(snapshot.data, node_named(snapshot, arguments.entity), arguments.words)
    with TemporaryDirectory() as folder, chromium() as browser:
        page = Path(folder, "page.html")
        write(snapshot.data, page)
        if arguments.out.suffix == ".png":
            tab = browser.new_page(offline=True, device_scale_factor=1.5, **SIZES["laptop"])
            show(tab, page, views["overview"])
            tab.screenshot(path=arguments.out)
            return
        for size, options in SIZES.items():
            with browser.new_page(offline=True, **options) as tab:
                for name, view in views.items():
                    show(tab, page, view)
                    for scheme in SCHEMES:
                        tab.emulate_media(color_scheme=scheme)
                        wait_for_paint(tab)
                        path = arguments.out / f"{size}-{scheme}-{name}.png"
                        tab.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    main()
