"""The explorer's size, how soon it is usable, and how well it searches.

python -m benchmarks.page SAMPLE.kg LARGE.kg

Usable means that the page has loaded, painted its first screen, answered a search for its most
named entity, and painted that entity's view. The searches of benchmarks/search.py are run if
LARGE.kg holds their papers.
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.browser import chromium, papers_found, search_for, wait_for_paint
from benchmarks.search import read_searches, tally
from kg.api.exporting import write
from kg.api.graph import Graph
from kg.schema import ENTITY_TYPES


def write_page(graph: Path, page: Path) -> str:
    """Writes the page, prints its size, and returns the name of the most named entity."""
    data = Graph(graph)._snapshot().data
    started = time.perf_counter()
    write(data, page)
    seconds = time.perf_counter() - started
    papers = sum(node.type == "Paper" for node in data.nodes)
    megabytes = page.stat().st_size / 1e6
    print(f"{graph.name}: {papers:,} papers, {megabytes:.1f} MB, written in {seconds:.1f} s")
    entities = (node for node in data.nodes if node.type in ENTITY_TYPES)
    leader = max(entities, key=lambda node: node.properties["papers"])
    return str(leader.properties["name"])


def seconds_until_usable(browser: Browser, page: Path, name: str) -> float:
    with browser.new_context(offline=True, viewport={"width": 1440, "height": 860}) as context:
        tab = context.new_page()
        started = time.perf_counter()
        tab.goto(page.as_uri())
        tab.locator("#panel h2").wait_for()
        wait_for_paint(tab)
        search_for(tab, name)
        return time.perf_counter() - started


def report_searches(browser: Browser, page: Path, held: set[str]) -> None:
    with browser.new_page(offline=True) as tab:
        requests: list[str] = []
        tab.on("request", lambda request: requests.append(request.url))
        started = time.perf_counter()
        tab.goto(page.as_uri())
        papers_found(tab, "learning")
        print(f"first search by words answered after {time.perf_counter() - started:.1f} s")
        for name in ("tuning", "held-out"):
            searches = [search for search in read_searches(name) if search[0] in held]
            found = [(wanted, papers_found(tab, words)) for wanted, words in searches]
            print(tally(name, found))
        print(f"requests besides the page itself: {len(requests) - 1}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sample", type=Path)
    parser.add_argument("large", type=Path)
    parser.add_argument("--runs", type=int, default=7)
    arguments = parser.parse_args()
    graphs = [arguments.sample, arguments.large]
    with TemporaryDirectory() as folder:
        pages = [Path(folder, "sample.html"), Path(folder, "large.html")]
        names = list(map(write_page, graphs, pages))
        with chromium() as browser:
            # By turns, so that a busy moment of the machine slows both.
            runs = [
                [seconds_until_usable(browser, *pair) for pair in zip(pages, names, strict=True)]
                for _ in range(arguments.runs)
            ]
            large = Graph(arguments.large)._snapshot().data
            report_searches(browser, pages[1], {node.id for node in large.nodes})
    medians = [statistics.median(seconds) for seconds in zip(*runs, strict=True)]
    for graph, median in zip(graphs, medians, strict=True):
        print(f"{graph.name}: usable in {median:.2f} s (median of {arguments.runs})")
    print(f"ratio: {medians[1] / medians[0]:.2f}")


if __name__ == "__main__":
    main()
