import contextlib
import shutil
import socket
import threading

import pytest

from kg import Graph, KGError
from kg.files.shipped import shipped
from kg.neo4j.ownership import mark_of
from kg.neo4j.style import STYLE_FILE, browser_style
from kg.schema import NODES
from tests.neo4j_server import AUTH, free_port
from tests.small_graph import PAPERS, small_graph
from tests.support import graph_of, stated

# It takes the place of p4: R²-Guard becomes a model, the title and a task go, a benchmark comes.
REVISED = stated(
    "R²-Guard is a model. R²-Guard clearly beats LlamaGuard. We test on ToxicChat.",
    """
    Model*|proposes|R²-Guard
    Model*|baseline|LlamaGuard
    Benchmark*|uses|ToxicChat
    R|R²-Guard|OUTPERFORMS|LlamaGuard
    """,
    id="p4",
)


def assert_holds(neo4j, graph):
    """What bears the mark is exactly the graph."""
    snapshot = graph._snapshot()
    mark = {"kg_graph": mark_of(snapshot.graph_id, graph.path)}
    nodes = neo4j("MATCH (n) WHERE n.kg_graph IS NOT NULL RETURN labels(n) AS labels, n")
    assert sorted((row["n"]["id"], sorted(row["labels"]), row["n"]) for row in nodes) == sorted(
        (n.id, sorted(NODES[n.type].labels), {"id": n.id, "type": n.type} | n.properties | mark)
        for n in snapshot.data.nodes
    )
    edges = neo4j(
        """MATCH (a)-[r]->(b) WHERE r.kg_graph IS NOT NULL
        RETURN a.id AS source, type(r) AS type, b.id AS target, properties(r) AS known"""
    )
    assert sorted(
        (*list(row.values())[:3], sorted(row["known"].items())) for row in edges
    ) == sorted(
        (e.source, e.type, e.target, sorted((e.properties | mark).items()))
        for e in snapshot.data.edges
    )


def test_a_first_load_and_a_second_that_changes_nothing(small, neo4j, command):
    data = small._snapshot().data
    nodes, edges = len(data.nodes), len(data.edges)
    assert command("load", "-g", small.path)[:2] == (
        0,
        f"Neo4j holds the graph's {nodes} nodes and {edges} edges: "
        f"{nodes + edges} added, 0 updated, 0 removed.\n",
    )
    assert_holds(neo4j, small)
    assert neo4j("MATCH (n) RETURN count(n) AS n") == [{"n": nodes}]
    told = []
    counts = small.load_neo4j(progress=lambda *state: told.append(state))
    assert (counts["added"], counts["updated"], counts["removed"]) == (0, 0, 0)
    assert told[-1] == (nodes + edges, nodes + edges)


def test_constraints_and_full_text_search(small, neo4j):
    small.load_neo4j()
    constraints = {row["name"] for row in neo4j("SHOW CONSTRAINTS")}
    assert constraints == {f"kg_{one}_id" for one in "paper entity result limitation topic".split()}
    search = "CALL db.index.fulltext.queryNodes('kg_text', $words) YIELD node RETURN node.name AS n"
    assert {row["n"] for row in neo4j(search, words="optimization")} == {
        "DPO",
        "Preferences Without Rewards",
        "Calm Decoding",
    }


def test_a_changed_graph_is_updated_in_place_and_users_keep_their_own(neo4j, tmp_path):
    graph = small_graph(tmp_path / "graph.kg")
    graph.load_neo4j()
    neo4j(
        """MATCH (p:Paper {id: 'p4'}), (ppo {name: 'PPO'}), (gone {name: 'knowledge distillation'})
        CREATE (mine:Paper {id: 'mine'})-[:CITES]->(p), (mine)-[:CITES]->(gone),
            (p)-[:USES {mine: true}]->(ppo)
        SET p.stars = 5, p:Favourite, ppo.name = 'spoilt'"""
    )
    graph_of(graph.path, [REVISED])
    assert graph.load_neo4j(replace=True)["detached"] == 1
    assert neo4j(
        """MATCH (:Paper {id: 'mine'})-[:CITES]->(p:Favourite)-[:USES {mine: true}]->(e)
        WITH p, p.stars AS stars, e REMOVE p.stars, p:Favourite RETURN stars, e.name AS name"""
    ) == [{"stars": 5, "name": "PPO"}]
    assert_holds(neo4j, graph)


def test_another_graph_needs_replace(small, neo4j, command, tmp_path):
    small.load_neo4j()
    neo4j("MATCH (p:Paper {id: 'p1'}) CREATE (:Note)-[:ABOUT]->(p)")
    other = graph_of(tmp_path / "other.kg", [PAPERS[0], REVISED])
    status, _, error = command("load", "-g", other.path)
    assert status == 1
    assert "--replace" in error
    assert_holds(neo4j, small)
    assert command("load", "--replace", "-g", other.path)[0] == 0
    assert_holds(neo4j, other)
    assert neo4j("MATCH (:Note)-[:ABOUT]->(p) RETURN p.id AS id") == [{"id": "p1"}]


def test_a_copy_is_another_graph_but_a_moved_or_restored_file_is_not(neo4j, tmp_path):
    graph = small_graph(tmp_path / "graph.kg")
    graph.load_neo4j()
    copy = graph_of(shutil.copy(graph.path, tmp_path / "copy.kg"), [REVISED])
    with pytest.raises(KGError, match="another file"):
        copy.load_neo4j()
    assert_holds(neo4j, graph)
    moved = Graph(graph.path.rename(tmp_path / "moved.kg"))
    moved.load_neo4j()
    assert_holds(neo4j, moved)
    copy.path.replace(moved.path)
    moved.load_neo4j()
    assert_holds(neo4j, moved)


def test_a_load_by_the_first_release_is_updated(small, neo4j):
    small.load_neo4j()
    neo4j("MATCH (n) SET n.kg_graph = $id", id=small._snapshot().graph_id)
    small.load_neo4j()
    assert_holds(neo4j, small)


@pytest.mark.parametrize(
    "addition",
    [
        "CREATE (:Note)-[:ABOUT]->(gone)",
        "CREATE (gone)-[:IS_A]->(kept)",
        "CREATE (gone)-[:LIKE {kg_graph: gone.kg_graph}]->(kept)",
        "SET gone.stars = 5",
        "SET gone:Favourite",
        "SET edge.checked = true",
    ],
)
def test_a_load_deletes_nothing_of_the_users_without_replace(neo4j, command, tmp_path, addition):
    graph = small_graph(tmp_path / "graph.kg")
    graph.load_neo4j()
    neo4j(f"MATCH (kept)-[edge]->(gone {{name: 'knowledge distillation'}}) {addition}")
    everything = """MATCH (n) OPTIONAL MATCH (n)-[r]->()
        RETURN n, labels(n), properties(r) ORDER BY elementId(n), elementId(r)"""
    before = neo4j(everything)
    graph_of(graph.path, [REVISED])
    status, _, error = command("load", "-g", graph.path)
    assert status == 1
    assert 'knowledge distillation". Nothing was changed' in error
    assert neo4j(everything) == before
    assert command("load", "--replace", "-g", graph.path)[0] == 0
    assert_holds(neo4j, graph)


def test_a_users_node_with_one_of_our_ids_is_not_taken_over(small, neo4j):
    neo4j("CREATE (:Paper {id: 'p2', name: 'Mine'})")
    with pytest.raises(KGError, match='a Paper with the id "p2"'):
        small.load_neo4j(replace=True)
    assert neo4j("MATCH (n) RETURN n") == [{"n": {"id": "p2", "name": "Mine"}}]


def _cut_off(graph, after):
    reports = iter(range(after))

    def progress(done, total):
        if next(reports, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        graph.load_neo4j(progress=progress)


@pytest.mark.parametrize("after", [1, 3, 4])
def test_a_load_that_was_cut_off_is_mended_by_the_next(neo4j, tmp_path, after):
    graph = small_graph(tmp_path / "graph.kg")
    _cut_off(graph, 3 * after)
    graph.load_neo4j()
    assert_holds(neo4j, graph)
    graph_of(graph.path, [REVISED])
    _cut_off(graph, after)
    graph.load_neo4j()
    assert_holds(neo4j, graph)


@pytest.mark.parametrize("words", [["load"], ["query", "top-tasks", "--neo4j"]])
def test_each_refusal_has_its_own_message(small, neo4j, command, monkeypatch, words):
    def failure(*more):
        status, out, error = command(*words, *more, "-g", small.path)
        assert (status, out, error.count("\n")) == (1, "", 1)
        assert AUTH[1] not in error
        assert "not-this-one" not in error
        return error

    assert 'has no database "elsewhere"' in failure("--database", "elsewhere")
    monkeypatch.setenv("NEO4J_PASSWORD", "not-this-one")
    assert 'refused the password of user "neo4j"' in failure()
    monkeypatch.delenv("NEO4J_PASSWORD")
    assert "asks for a password" in failure()


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_stopped_server(small, scheme):
    with pytest.raises(KGError, match="No Neo4j answers at"):
        small.load_neo4j(f"{scheme}://127.0.0.1:{free_port()}")


@pytest.mark.parametrize(
    ("greeting", "message"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "No Neo4j answers at"),
        (bytes([0, 0, 4, 4]), "too old. It must be 5.23 or later"),  # Bolt 4.4
    ],
)
def test_a_port_that_speaks_no_bolt_or_an_old_one(small, greeting, message):
    def greet(listener):
        with contextlib.suppress(OSError), listener.accept()[0] as connection:
            connection.recv(100)
            connection.sendall(greeting)
            connection.recv(100)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=greet, args=[listener], daemon=True).start()
        with pytest.raises(KGError, match=message):
            small.load_neo4j(f"bolt://127.0.0.1:{listener.getsockname()[1]}")


def test_a_server_below_the_least_version(small, neo4j, monkeypatch):
    monkeypatch.setattr("kg.neo4j.connection._LEAST_VERSION", (5, 100))
    with pytest.raises(KGError, match="too old"):
        small.load_neo4j()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--password", "hunter2"], "NEO4J_PASSWORD"),
        (["-p", "hunter2"], "NEO4J_PASSWORD"),
        (["--password=hunter2"], "NEO4J_PASSWORD"),
        (["--uri", "unset://neo4j:hunter2@"], "NEO4J_PASSWORD"),
        (["--uri", "unset://"], "is no URI of Neo4j"),
    ],
)
def test_a_wrong_call_never_prints_a_password(small, command, words, message):
    status, out, error = command("load", *words, "-g", small.path)
    assert status == 2
    assert message in error
    assert "hunter2" not in out + error


def test_the_style_file_follows_the_schema():
    style = shipped(STYLE_FILE).read_text(encoding="utf-8")
    assert style == browser_style(), "run `python -m kg.neo4j.style`"
    assert "node.Method {\n  diameter: 65px;\n  color: #0072B2;" in style
