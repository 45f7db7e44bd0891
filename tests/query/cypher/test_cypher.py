"""A user's own Cypher, on both engines."""

import signal
import subprocess
import sys

import pytest

from kg import KGError

ENDLESS = """MATCH (a), (b), (c), (d), (e), (f), (g)
    WHERE a.id + b.id + c.id + d.id + e.id + f.id + g.id = 'none' RETURN count(*)"""


@pytest.fixture(params=["embedded", "neo4j"])
def ask(request, small):
    if request.param == "neo4j":
        request.getfixturevalue("neo4j")
        small.load_neo4j()
    return lambda text, **options: small.query(text, neo4j=request.param == "neo4j", **options)


def test_the_engine_holds_every_node_and_edge_as_it_is(ask, small):
    data = small._snapshot().data
    nodes = {row["n"]["id"]: row["n"] for row in ask("MATCH (n) RETURN n")}
    assert nodes == {n.id: {"id": n.id, "type": n.type, **n.properties} for n in data.nodes}
    edges = ask("MATCH (a)-[r]->(b) RETURN a.id AS a, r, b.id AS b")
    assert len(edges) == len(data.edges)
    for edge in data.edges:
        assert {
            "a": edge.source,
            "r": {"type": edge.type, **edge.properties},
            "b": edge.target,
        } in edges


def test_labels_missing_titles_and_paths(ask):
    [row] = ask(
        """MATCH path = (p:Paper {id: 'p5'})-[:PROPOSES]->(e)
        RETURN p.title AS title, e.type AS type, e:Entity AND e:Method AS labelled, path"""
    )
    assert [part["type"] for part in row.pop("path")] == ["Paper", "PROPOSES", "Method"]
    assert row == {"title": None, "type": "Method", "labelled": True}


@pytest.mark.parametrize(
    "finding",
    [
        "MATCH (p:Paper {id: r.paper})",
        "WITH r MATCH (p:Paper {year: 2024, id:r.paper})",
        "OPTIONAL MATCH (p {id: r.paper, year: 2024})",
        "WITH r AS said MATCH (p:Paper {id: said.paper})",
        "MATCH (p:Paper) WHERE p.id = r.paper",
    ],
)
def test_an_edge_leads_to_its_paper(ask, finding):
    text = f"MATCH ()-[r:OUTPERFORMS]->({{name: 'PPO'}}) {finding} RETURN p.id AS id, ':r.x}}' AS s"
    assert ask(text) == [{"id": "p1", "s": ":r.x}"}]


def test_a_query_changes_nothing(ask):
    before = ask("MATCH (n) RETURN n ORDER BY n.id")
    for text in ["CREATE (:Paper)", "MATCH (n) SET n.name = 'x'", "MATCH (n) DETACH DELETE n"]:
        with pytest.raises(KGError, match="cannot change the graph"):
            ask(text)
    assert ask("MATCH (n) RETURN n ORDER BY n.id") == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("MATCH (n:Methd) RETURN count(n)", '"Methd". Did you mean Method'),
        ("MATCH (n:method) RETURN n", "Did you mean Method"),
        ("MATCH (n) WHERE n:Entity:`Modle` RETURN n", "Did you mean Model"),
        ("MATCH ()-[:USES|OUTPERFORM*1..2]->() RETURN 1", "Did you mean OUTPERFORMS"),
        ("MATCH (n) WHERE EXISTS { (n)-[:BASEDON]->() } RETURN n", "Did you mean BASED_ON"),
        ("MATCH (n:Dataset) RETURN n", "The labels: Paper, Method"),
        ("MATCH (n RETURN n", "line 1"),
        ("RETURN 1; RETURN 2", "several statements"),
        ("// nothing", "empty"),
        ("load /* */ csv FROM 'file:///none.csv' AS row RETURN row", "LOAD CSV is not allowed"),
        ("RETURN 1 FORMAT CSV", "--format csv"),
    ],
)
def test_a_slip_gets_a_hint(small, text, message):
    with pytest.raises(KGError, match=message):
        small.query(text)


def test_what_only_looks_like_a_slip_runs(ask):
    text = """MATCH (n:Task {name: 'safety alignment'}) // (:Nothing); LOAD CSV $x
        RETURN {a: n.name} AS map, '(:Nothing); LOAD CSV $x' AS text,
            [x IN [n] WHERE x.named = false | x.papers] AS counts;"""
    assert ask(text) == [
        {"map": {"a": "safety alignment"}, "text": "(:Nothing); LOAD CSV $x", "counts": [4]}
    ]


def test_a_reversed_arrow_and_a_misspelt_property_get_a_note(small):
    assert "Reverse" in small.query("MATCH (:Method)-[:USES]->(p:Paper) RETURN p").notes[0]
    assert "names: name" in small.query("MATCH (m:Method) RETURN m.nme").notes[0]


def test_neo4j_knows_a_users_own_labels(small, neo4j):
    neo4j("CREATE (:Remark {text: 'mine'})")
    rows = small.query("MATCH (n:Remark) RETURN n", neo4j=True)
    assert rows == [{"n": {"text": "mine"}}]
    with pytest.raises(KGError, match="Did you mean Remark"):
        small.query("MATCH (n:Remrak) RETURN n", neo4j=True)


def test_an_empty_neo4j_says_to_load(small, neo4j):
    assert "`kg load`" in small.query("who-uses", neo4j=True).notes[0]


def test_neo4j_answers_without_the_graph_file(small, neo4j, command, tmp_path):
    small.load_neo4j()
    there = command("query", "who-uses", "--neo4j", "-g", tmp_path / "none.kg")
    assert there == command("query", "who-uses", "-g", small.path)


def test_the_time_limit(ask):
    with pytest.raises(KGError, match=r"stopped after 0\.2 seconds.*--timeout"):
        ask(ENDLESS, timeout=0.2)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_stops_a_running_query(small):
    program = """if True:
        import os, signal, sys, threading
        from kg import Graph
        from kg.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Graph(sys.argv[1]).query("RETURN 1")
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        sys.exit(main(["query", sys.argv[2], "-g", sys.argv[1], "--timeout", "inf"]))"""
    words = [sys.executable, "-c", program, small.path, ENDLESS]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, "kg: stopped.\n")


def test_an_empty_count_keeps_its_columns(small):
    rows = small.query(
        """MATCH (p:Paper {id: 'none'}) OPTIONAL MATCH (p)-->(e)
        RETURN p.id AS `the id`, p.name, count(e) AS n ORDER BY p.name, n;"""
    )
    assert (rows, rows.columns) == ([], ["the id", "p.name", "n"])
