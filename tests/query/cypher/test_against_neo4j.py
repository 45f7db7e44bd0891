"""The embedded engine gives Neo4j's answer, or refuses and names a form that works.

The files in queries/ hold a query a line.
"""

import re
from pathlib import Path

import pytest

from kg import KGError
from kg.neo4j.connection import MARK
from kg.neo4j.querying import plain
from tests import full_graph, neo4j_server, small_graph
from tests.query.cypher.random_queries import random_query
from tests.support import graph_of

QUERIES = {
    f"{file.stem}-{number}": line
    for file in sorted(Path(__file__).with_name("queries").iterdir())
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
} | {f"random-{seed}": random_query(seed) for seed in range(60)}
PARAMETERS = {
    "name": "DPO",
    "names": ["DPO", "PPO"],
    "year": 2025,
    "n": 2,
    "f": 0.5,
    "none": None,
    "m": {"name": "DPO"},
}
# What Neo4j answers and the engine does not, with a piece of the advice.
REFUSED = {
    "MATCH (n) RETURN labels(n)[0]": "n.type",
    "MATCH (n) RETURN head(labels(n))": "n.type",
    "MATCH ()-[r]->() WHERE r.type = 'USES' RETURN r": "type(r)",
    "MATCH (a) ((x)-[:BASED_ON]->(y)){1,2} (b) RETURN a": "*1..3",
    "MATCH p = SHORTEST 1 (a:Task)--+(b:Metric) RETURN p": "shortestPath(",
    "MATCH (a:Task), (b:Metric) RETURN shortestPath((a)-[*]-(b))": "goes into a MATCH",
    """MATCH p = shortestPath((a:Task)-[*]-(b:Metric))
    WHERE all(r IN relationships(p) WHERE r.confidence > 0.5) RETURN p""": "at most 4 hops",
    "MATCH (a:Task) RETURN [n IN [a] | COLLECT { MATCH (n)--(m) RETURN m }]": "UNWIND the list",
    "WITH {a: 1} AS m RETURN m{.*, b: 2}": "Name each key",
    "RETURN 1 IS :: INTEGER": "valueType(",
    "RETURN timestamp()": "--neo4j",
    "RETURN 'ab' =~ 'a(?=b).*'": "look-around",
    "CALL db.schema.visualization()": "--neo4j",
}
# What Neo4j refuses, and the engine by itself would answer with nulls or nothing.
MISTAKES = {
    "MATCH (m:Method) WHERE toLower(m.aliases) = 'dpo' RETURN m": "any(x IN list",
    "MATCH (p:Paper) RETURN sum(p.name)": "takes number, not string",
    "MATCH (p:Paper) WHERE p.year RETURN p": "takes boolean",
    "MATCH (p:Paper) RETURN p.name - 1": "takes number",
    "MATCH (p:Paper) WHERE count(p) > 1 RETURN p": "WITH x, count(",
    "MATCH (p:Paper)-->(e) RETURN p{.id, n: count(e)}": "not grouped by it",
    "MATCH (p:Paper) WITH p.id AS id RETURN p.name": "There are: id",
    "MATCH (p:Paper) WHERE exists(p.year) RETURN p": "IS NOT NULL",
    "MATCH (p:Paper) RETURN size((p)-->())": "COUNT {",
    "MATCH (p:Paper) WHERE p.year NOT IN [2024] RETURN p": "NOT x IN",
    "MATCH (p:Paper) RETURN p.id, p.id": "same name",
    "MATCH (p:Paper)": "end with RETURN",
    "RETURN 1 AS a UNION RETURN 1 AS b": "same names",
    "RETURN 1 / 0": "zero",
}


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("both") / "graph.kg"
    return graph_of(path, small_graph.PAPERS + full_graph.PAPERS)


@pytest.fixture(scope="module")
def ask_neo4j(start_neo4j, graph):
    """A server of its own: a used one hands out old ids again, which changes the order of ties."""
    with start_neo4j() as uri, neo4j_server.connect(uri) as driver, driver.session() as session:
        graph.load_neo4j(uri, database="neo4j", auth=neo4j_server.AUTH)

        def ask(text):
            result = session.run(text, PARAMETERS)
            return list(result.keys()), [plain(list(row)) for row in result]

        yield ask


def comparable(rows, text):
    """Without the orders that the query leaves open. An integer stays unlike its float."""
    has_open_lists = "ORDER BY" not in text and re.search(r"(?i)collect|keys|\[\(", text)

    def written(value):
        if isinstance(value, list):
            items = [written(item) for item in value if item != MARK]
            return str(sorted(items) if has_open_lists else items)
        if isinstance(value, dict):
            return str(sorted((key, written(item)) for key, item in value.items()))
        return f"float {value + 0.0:.9g}" if isinstance(value, float) else repr(value)

    rows = [[written(value) for value in row] for row in rows]
    is_ordered = re.search("ORDER BY(?!.*RETURN|[^{]*})", text)  # and not only a subquery
    return rows if is_ordered else sorted(rows)


@pytest.mark.parametrize("text", QUERIES.values(), ids=QUERIES)
def test_the_same_answer(graph, ask_neo4j, text):
    columns, expected = ask_neo4j(text)
    rows = graph.query(text, PARAMETERS)
    assert rows.columns == columns
    assert comparable([row.values() for row in rows], text) == comparable(expected, text)


@pytest.mark.parametrize(("text", "advice"), (REFUSED | MISTAKES).items())
def test_a_refusal_says_what_to_write(graph, text, advice):
    with pytest.raises(KGError, match=re.escape(advice)):
        graph.query(text)


@pytest.mark.parametrize("text", MISTAKES)
def test_neo4j_refuses_a_mistake_too(ask_neo4j, text):
    with pytest.raises(Exception, match=r"Neo\.ClientError\.Statement"):
        ask_neo4j(text)


def test_a_query_that_is_cut_anywhere_gets_an_answer_or_a_message(graph):
    outcomes = set()
    for text in list(QUERIES.values())[::12]:
        for end in range(7, len(text), 3):
            try:
                graph.query(text[:end], PARAMETERS)
                outcomes.add("answer")
            except KGError:
                outcomes.add("message")
    assert outcomes == {"answer", "message"}


def test_endless_nesting_gets_a_message(graph):
    with pytest.raises(KGError, match="nested too deeply"):
        graph.query(f"RETURN {'(' * 500}1{')' * 500}")
