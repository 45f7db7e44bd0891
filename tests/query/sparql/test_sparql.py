import shutil

import pytest

from kg.errors import KGError, UsageError
from kg.query.sparql import engine
from kg.query.sparql.engine import run_sparql, store_folder
from kg.query.sparql.statement import without_service
from kg.store.snapshot import Snapshot
from tests.awkward import AWKWARD, SENTENCE, SENTENCE_IN_XML


def snapshot_in(folder, data=AWKWARD):
    snapshot = Snapshot(folder / "graph.kg", "id", "v-1", None)
    snapshot.data = data
    return snapshot


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    snapshot = snapshot_in(tmp_path_factory.mktemp("sparql"))
    return lambda query, seconds=60, **params: run_sparql(snapshot, query, params, seconds)


def test_values_are_plain(ask):
    query = """SELECT ?e ?name ?named ?papers ?value ?year WHERE {
        id:result-3 kg:value ?value ; kg:ofSystem ?e .
        ?e skos:prefLabel ?name ; kg:named ?named ; kg:papers ?papers .
        OPTIONAL { ?e kg:year ?year } }"""
    columns, [row] = ask(query)
    assert columns == ["e", "name", "named", "papers", "value", "year"]
    assert row == ["urn:abstract-kg:id:min-k%25%2B%2B", "Min-K%++", True, 1, 88.5, None]
    assert list(map(type, row[2:5])) == [bool, int, float]


def test_the_ontology_is_there_to_ask(ask):
    query = "SELECT ?id { ?x a/rdfs:subClassOf* mls:Algorithm ; kg:id ?id } ORDER BY ?id"
    assert ask(query)[1] == [["min-k%++"], ["∇-gflownet"]]
    assert ask("ASK { kg:basedOn rdfs:domain kg:MethodOrModelOrBenchmark }")[1] == [[True]]


def test_it_has_the_triples_of_an_export(full):
    query = "SELECT (COUNT(*) AS ?held) ?declared { ?s ?p ?o . [] a void:Dataset ; "
    query += "void:triples ?declared } GROUP BY ?declared"
    exported = len(full.to_rdflib())
    assert full.query(query, sparql=True) == [{"held": exported, "declared": exported}]


def test_only_the_first_query_tells_of_its_indexing(tmp_path):
    told, total = [], len(AWKWARD.nodes) + len(AWKWARD.edges)
    for _ in range(2):
        run_sparql(snapshot_in(tmp_path), "ASK {}", {}, 60, lambda *state: told.append(state))
    assert told == [(0, total), (total, total)]


def test_ask_and_construct(ask):
    assert ask("ASK { ?p kg:year 1999 }") == (["answer"], [[False]])
    assert ask("CONSTRUCT { <urn:a> <urn:b> ?year } WHERE { ?p kg:year ?year }") == (
        ["subject", "predicate", "object"],
        [["urn:a", "urn:b", 2025]],
    )


@pytest.mark.parametrize("text", ['" } SERVICE <urn:x> { $text #', "\\", "", SENTENCE_IN_XML])
def test_a_parameter_stays_text(ask, text):
    query = "SELECT ($text AS ?a) ('$text' AS ?b) (<urn:$text> AS ?c) {} # $other"
    assert ask(query, text=text)[1] == [[text, "$text", "urn:$text"]]


def test_parameters_of_every_kind(ask):
    query = """SELECT ?value { ?p dcterms:abstract $text ; kg:claims/kg:value ?value
        FILTER ($on && ?value IN $values) } ORDER BY ?value LIMIT $limit"""
    rows = ask(query, text=SENTENCE, on=True, values=[88.5, -3, 1e-7], limit=2)[1]
    assert rows == [[-3], [1e-7]]


def test_a_missing_or_odd_parameter(ask):
    with pytest.raises(UsageError, match=r"needs a value for \$year"):
        ask("ASK { ?p kg:year $year }")
    with pytest.raises(UsageError, match="the parameter year takes text"):
        ask("ASK { ?p kg:year $year }", year=None)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("# nothing", "is empty"),
        ("delete where { ?s ?p ?o }", "cannot change the graph"),
        ("LOAD <urn:x>", "cannot change the graph"),
        ("SELECT * { service silent <urn:x> { ?s ?p ?o } }", "SERVICE is not allowed"),
        ("SELECT * { SERVICESILENT<urn:x>{} }", "not valid SPARQL"),
        ("SELECT * { SERVICEid:x{} }", "not valid SPARQL"),
        ("SELECT *\n{ ?s ?p }", "line 2"),
        ("MATCH (n) RETURN n", "expected SELECT, ASK"),
        ("SELECT ?o { ?s ?p ?o } GROUP BY ?s", ": The SELECT contains a variable that is unbound"),
        ("SELECT * { ?s ?p ?o", "column 20: look at what comes just before"),
        ("SELECT * { ?s foaf:name ?o }", "prefix is not declared"),
        ("SELECT * { ?s kg:BASED_ON ?o }", "Did you mean kg:basedOn"),
        ("SELECT * { ?s a kg:Methd. }", "no term kg:Methd. Did you mean kg:Method"),
        ("SELECT * { ?s kg:name ?o }", "Did you mean rdfs:label"),
        ("SELECT (<urn:f>(1) AS ?x) {}", "<urn:f> is not supported"),
    ],
)
def test_a_bad_query_is_refused_before_the_store_is_made(query, message, tmp_path):
    with pytest.raises(KGError, match=message):
        run_sparql(snapshot_in(tmp_path), query, {}, 60)
    assert not list(tmp_path.iterdir())


def test_refused_words_are_fine_as_names_and_text(ask):
    query = """PREFIX kg: <urn:other:> # delete
        SELECT ('SERVICE' AS ?service) (kg:load AS ?SERVICE) {}"""
    assert ask(query) == (["service", "SERVICE"], [["SERVICE", "urn:other:load"]])
    assert "service" not in without_service(query).lower()


def test_a_slow_query_is_stopped(ask):
    patterns = " ".join(f"?s{n} ?p{n} ?o{n} ." for n in range(8))
    with pytest.raises(KGError, match=r"stopped after 0\.3 seconds"):
        ask(f"SELECT (COUNT(*) AS ?n) {{ {patterns} }}", seconds=0.3)


def test_the_store_is_kept_and_its_loss_is_explained(tmp_path):
    folder = store_folder(snapshot_in(tmp_path))
    later = snapshot_in(tmp_path, data=None)
    assert run_sparql(later, "ASK { ?p kg:year 2025 }", {}, 60)[1] == [[True]]
    shutil.rmtree(folder)
    with pytest.raises(KGError, match="it is made again"):
        run_sparql(later, "ASK {}", {}, 60)


def test_ctrl_c_leaves_no_half_store(tmp_path, monkeypatch):
    def interrupted(*_):
        yield from []
        raise KeyboardInterrupt

    monkeypatch.setattr(engine, "resources", interrupted)
    with pytest.raises(KeyboardInterrupt):
        store_folder(snapshot_in(tmp_path))
    assert {path.name for path in tmp_path.rglob("*sparql*")} <= {"sparql.txt.lock"}
