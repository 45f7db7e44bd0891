import os

import pytest

import kg
from kg.cli import main
from kg.files.shipped import shipped
from tests import neo4j_server
from tests.full_graph import full_graph
from tests.small_graph import small_graph


@pytest.fixture(autouse=True)
def _no_real_neo4j(monkeypatch):
    """A developer's own server must never be reached, by their settings or at its usual port."""
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NEO4J_URI", "unset://")


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """The Graph of tests/small_graph.py. It is shared, so do not change it."""
    return small_graph(tmp_path_factory.mktemp("small") / "graph.kg")


@pytest.fixture(scope="session")
def full(tmp_path_factory):
    """The Graph of tests/full_graph.py. It is shared, so do not change it."""
    return full_graph(tmp_path_factory.mktemp("full") / "graph.kg")


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The shipped sample, as the shipped model reads it. It is shared, so do not change it."""
    return kg.build(shipped("data/sample.txt"), tmp_path_factory.mktemp("sample") / "graph.kg")


@pytest.fixture
def command(capsys):
    """Run `kg` in this process; gives the exit status, standard output and standard error."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def start_neo4j(tmp_path_factory):
    if reason := neo4j_server.why_missing():
        (pytest.fail if neo4j_server.is_required() else pytest.skip)(reason)
    return lambda: neo4j_server.running_neo4j(tmp_path_factory.mktemp("neo4j"))


@pytest.fixture(scope="session")
def _neo4j_uri(start_neo4j):
    with start_neo4j() as uri:
        yield uri


@pytest.fixture
def neo4j(_neo4j_uri, _no_real_neo4j, monkeypatch):
    """An empty Neo4j, which the environment points to; gives a function that runs Cypher there."""
    monkeypatch.setenv("NEO4J_URI", _neo4j_uri)
    monkeypatch.setenv("NEO4J_USERNAME", neo4j_server.AUTH[0])
    monkeypatch.setenv("NEO4J_PASSWORD", neo4j_server.AUTH[1])
    with neo4j_server.connect(_neo4j_uri) as driver, driver.session() as session:
        session.run("MATCH (n) DETACH DELETE n").consume()
        yield lambda text, **params: session.run(text, params).data()
