"""`kg load` against one MERGE a row: python -m benchmarks.neo4j_load GRAPH.kg

Each gets a new Neo4j, the one that the tests use. Row by row has the same constraints and commits
each statement; unlike `kg load`, it is not charged for making indexes. The aim is a ratio of 10.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.api.graph import Graph
from kg.neo4j.loading import CONSTRAINTS, KEY_LABELS
from kg.records import GraphData
from tests.neo4j_server import AUTH, connect, fetch, running_neo4j


@contextmanager
def new_server() -> Iterator[str]:
    with TemporaryDirectory() as home, running_neo4j(Path(home), ["-Xmx2g"], "512m") as uri:
        yield uri


def merge_each_row(uri: str, data: GraphData) -> None:
    labels = {node.id: KEY_LABELS[node.type] for node in data.nodes}
    with connect(uri) as driver, driver.session() as session:
        for statement in CONSTRAINTS:
            session.run(statement).consume()
        for node in data.nodes:
            statement = f"MERGE (n:{labels[node.id]} {{id: $id}}) SET n:{node.type}, n += $known"
            session.run(statement, id=node.id, known=node.properties).consume()
        for edge in data.edges:
            key = "{paper: $known.paper}" if "paper" in edge.properties else ""
            statement = f"""MATCH (a:{labels[edge.source]} {{id: $source}})
                MATCH (b:{labels[edge.target]} {{id: $target}})
                MERGE (a)-[r:{edge.type} {key}]->(b) SET r += $known"""
            ends = {"source": edge.source, "target": edge.target}
            session.run(statement, ends, known=edge.properties).consume()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph")
    graph = Graph(parser.parse_args().graph)
    data = graph._snapshot().data
    fetch()
    print(f"{len(data.nodes):,} nodes, {len(data.edges):,} edges")
    seconds = {}
    with new_server() as uri:
        for name in ("kg load", "kg load, unchanged"):
            started = time.perf_counter()
            graph.load_neo4j(uri, database="neo4j", auth=AUTH)
            seconds[name] = time.perf_counter() - started
    with new_server() as uri:
        started = time.perf_counter()
        merge_each_row(uri, data)
        seconds["one MERGE a row"] = time.perf_counter() - started
    for name, taken in seconds.items():
        print(f"{name:20}{taken:8.1f} s")
    print(f"kg load is {seconds['one MERGE a row'] / seconds['kg load']:.1f} times as fast")


if __name__ == "__main__":
    main()
