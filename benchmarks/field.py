"""Asking and exporting a large graph: python -m benchmarks.field SMALL.kg LARGE.kg

No command's time should grow much faster than the graph. Every question is also put to Neo4j,
whose rows must be the embedded engine's.
"""

import argparse
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import kg
from benchmarks.neo4j_load import new_server
from benchmarks.timing import Cost, measure_kg
from tests.neo4j_server import AUTH

TRENDS = ("query", "trends", "-p", "from_year=2022", "-p", "to_year=2025")


def costs_of(graph: kg.Graph, folder: Path) -> dict[str, Cost]:
    commands: dict[str, tuple[str | Path, ...]] = {
        "a first question, which makes the image": ("query", "who-beats"),
        "who-beats": ("query", "who-beats", "-p", "name=CLIP"),
        "trends, 2022 to 2025": TRENDS,
        "the largest card": ("show", "large language model"),
        "the page": ("export", folder / "graph.html"),
        "JSON": ("export", folder / "graph.json"),
        "Turtle": ("export", folder / "graph.ttl"),
        "SPARQL, the first time": ("query", "top-methods", "--sparql"),
        "SPARQL again": ("query", "top-methods", "--sparql"),
    }
    costs = {name: measure_kg(name, *words, "-g", graph.path) for name, words in commands.items()}
    for file in sorted(folder.glob("graph.*")):
        print(f"{file.name:42}{file.stat().st_size / 1e6:7.1f} MB")
    with new_server() as uri:
        os.environ.update(NEO4J_URI=uri, NEO4J_USERNAME=AUTH[0], NEO4J_PASSWORD=AUTH[1])
        costs["kg load"] = measure_kg("kg load", "load", "--database", "neo4j", "-g", graph.path)
        compare_engines(graph)
    return costs


def compare_engines(graph: kg.Graph) -> None:
    same = 0
    for name in (question["name"] for question in kg.questions()):
        try:
            if graph.query(name) == graph.query(name, database="neo4j"):
                same += 1
            else:
                print(f"{name}: Neo4j gives other rows")
        except kg.KGError as error:
            print(f"{name}: {error}")
    print(f"Neo4j gives the same rows for {same} of {len(kg.questions())} questions")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs=2, type=Path, metavar="GRAPH")
    edges, costs = [], []
    for path in parser.parse_args().graphs:
        with TemporaryDirectory() as folder:
            # A copy has just the caches that a build leaves.
            copy = Path(shutil.copy(path, Path(folder, "copy.kg")))
            graph = kg.remove([], copy)
            edges.append(graph.query("MATCH ()-[r]->() RETURN count(r) AS n")[0]["n"])
            nodes = sum(graph.summary.graph.nodes.values())
            print(f"{path.name}: {nodes:,} nodes, {edges[-1]:,} edges", flush=True)
            costs.append(costs_of(graph, Path(folder)))
    print(f"The large graph has {edges[1] / edges[0]:.1f} times the edges")
    for name, small in costs[0].items():
        print(f"{name:42}{costs[1][name].seconds / small.seconds:5.1f} times as long")


if __name__ == "__main__":
    main()
