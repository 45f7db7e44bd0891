"""Pictures of the explorer, to look over after a change to it.

python -m benchmarks.screenshots GRAPH.kg FOLDER             every view, light, dark and on a phone
python -m benchmarks.screenshots GRAPH.kg docs/explorer.png  one entity's view, for the README
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from benchmarks.browser import chromium, wait_for_paint
from kg.api.exporting import node_named, write
from kg.api.graph import Graph
from kg.records import GraphData

LAPTOP = {"width": 1360, "height": 800}
SCREENS: dict[str, dict[str, Any]] = {
    "light": {"viewport": LAPTOP},
    "dark": {"viewport": LAPTOP, "color_scheme": "dark"},
    "phone": {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True},
}


def views_of(data: GraphData, entity: str) -> dict[str, dict[str, Any]]:
    """The fragment of each view, around one entity."""
    relations = [edge for edge in data.edges if "paper" in edge.properties]
    stated = Counter(edge.properties["paper"] for edge in relations)
    views: dict[str, dict[str, Any]] = {
        "overview": {},
        "area": {"area": 1},
        "entity": {"node": entity},
        "table": {"node": entity, "table": "drawn"},
    }
    if own := [edge for edge in relations if entity in (edge.source, edge.target)]:
        edge = max(own, key=lambda edge: stated[edge.properties["paper"]])
        neighbour = edge.target if edge.source == entity else edge.source
        views["expanded"] = {"node": entity, "open": neighbour, "pick": neighbour}
        views["link"] = {"node": entity, "link": [edge.source, edge.target]}
        views["paper"] = {"node": edge.properties["paper"]}
    return views


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("graph", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--entity", default="DPO")
    arguments = parser.parse_args()
    snapshot = Graph(arguments.graph)._snapshot()
    views = views_of(snapshot.data, node_named(snapshot, arguments.entity))
    if arguments.out.suffix == ".png":
        view = views.get("expanded", views["entity"])
        shots = [(SCREENS["light"] | {"device_scale_factor": 1.5}, {arguments.out: view})]
    else:
        shots = [
            (options, {arguments.out / f"{screen}-{name}.png": v for name, v in views.items()})
            for screen, options in SCREENS.items()
        ]
    with TemporaryDirectory() as folder, chromium() as browser:
        page = Path(folder, "page.html")
        write(snapshot.data, page)
        for options, pictures in shots:
            tab = browser.new_page(offline=True, **options)
            for path, view in pictures.items():
                tab.goto(f"{page.as_uri()}#{urlencode(view, doseq=True) or 'overview'}")
                tab.locator("main:not([aria-busy])").wait_for()
                wait_for_paint(tab)
                tab.screenshot(path=path)
            tab.close()


if __name__ == "__main__":
    main()
