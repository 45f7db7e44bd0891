import json
from decimal import Decimal
from urllib.parse import unquote

import pyoxigraph
import pytest
import rdflib
from rdflib import DCTERMS, PROV, RDF, RDFS, SKOS, Literal, Namespace, URIRef

from kg.api.formats import write_file
from kg.errors import UsageError
from kg.rdf.dataset import triples
from kg.rdf.terms import checked_base, node_iri
from kg.rdf.writers import to_rdflib
from kg.records import GraphData, Node, Provenance
from tests.awkward import AWKWARD, PAPER_IDS, SENTENCE_IN_XML

KG, ID = Namespace("urn:abstract-kg:ontology#"), Namespace("urn:abstract-kg:id:")
SCHEMA = Namespace("https://schema.org/")
FIRST, MIN_K, GFLOWNET = ID["a%2Fb%23c%3Fd"], ID["min-k%25%2B%2B"], ID["%E2%88%87-gflownet"]

# rdflib's own JSON-LD parser uses a class that rdflib has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.fixture(scope="module")
def graph():
    return to_rdflib(AWKWARD)


@pytest.mark.parametrize("ending", [".ttl", ".nt", ".jsonld", ".rdf"])
@pytest.mark.parametrize("base", [None, "https://example.org/é/", "http://example.org/g#", "kg:"])
def test_every_format_reads_back_to_the_same_triples(ending, base, full, tmp_path):
    path = tmp_path / f"graph{ending}"
    for data in [AWKWARD] if base else [AWKWARD, full._snapshot().data, GraphData([], [])]:
        write_file(data, path, base_iri=base)
        read = [quad.triple for quad in pyoxigraph.parse(path=path)]
        assert set(read) == set(triples(data, checked_base(base), Provenance()))
        assert len(read) == len(set(read))
        assert set(rdflib.Graph().parse(path)) == set(to_rdflib(data, base))


def test_an_entity(graph):
    assert set(graph.predicate_objects(MIN_K)) == {
        (RDF.type, KG.Method),
        (RDF.type, KG.Entity),
        (KG.id, Literal("min-k%++")),
        (RDFS.label, Literal("Min-K%++")),
        (SKOS.prefLabel, Literal("Min-K%++")),
        (SKOS.altLabel, Literal("MinK++")),
        (KG.named, Literal(True)),
        (KG.papers, Literal(1)),
    }


def test_a_fact_is_a_triple_and_a_statement_for_each_paper(graph):
    assert (GFLOWNET, KG.basedOn, MIN_K) in graph
    facts = {
        graph.value(fact, PROV.wasDerivedFrom): fact
        for fact in graph.subjects(RDF.subject, GFLOWNET)
    }
    assert set(facts) == {FIRST, ID["ends%2E"]}
    assert set(graph.predicate_objects(facts[FIRST])) == {
        (RDF.type, RDF.Statement),
        (RDF.subject, GFLOWNET),
        (RDF.predicate, KG.basedOn),
        (RDF.object, MIN_K),
        (PROV.wasDerivedFrom, FIRST),
        (KG.evidence, Literal(SENTENCE_IN_XML)),
        (KG.confidence, Literal(Decimal("0.123456789012"))),
    }


def test_a_statement_keeps_its_iri(graph):
    assert graph.value(predicate=RDF.subject, object=FIRST) == ID["fact:da2729d5540764d3ab19e1a2"]


def test_numbers_are_exact(graph):
    values = sorted(value.toPython() for value in graph.objects(predicate=KG.value))
    assert values == [-3, Decimal("0.0000001"), Decimal("88.5"), 10**22]


def test_a_paper_has_its_authors_in_order_and_its_links(graph):
    assert set(map(str, graph.objects(FIRST, DCTERMS.creator))) == {"Zoë, Z.", "Al"}
    assert graph.value(FIRST, KG.byline) == Literal("Zoë, Z.; Al; Al")
    assert set(graph.objects(FIRST, SCHEMA.sameAs)) == {
        URIRef("https://doi.org/10.1000/(a)%3Cb%3E%23c;d"),
        URIRef("https://arxiv.org/abs/2501.00001"),
    }
    page = "https://example.org/a%20b/100%25/%5Bx%5D%20?q=%C3%A9#one%23two"
    assert graph.value(FIRST, SCHEMA.url) == URIRef(page)


@pytest.mark.parametrize("url", ["see my page", "javascript:x()", "http://", "http://a b:c/"])
def test_what_is_no_web_address_stays_text(url):
    paper = Node("p", "Paper", {"name": "P", "abstract": "A.", "url": url})
    graph = to_rdflib(GraphData([paper], []))
    assert (graph.value(ID.p, SCHEMA.url), graph.value(ID.p, KG.url)) == (None, Literal(url))


def test_code_and_an_entitys_links_are_iris(graph):
    assert graph.value(FIRST, KG.code) == URIRef("https://example.org/%7Bcode%7D")
    assert set(graph.objects(GFLOWNET, SKOS.exactMatch)) == {
        URIRef("urn:example:∇"),
        URIRef("https://example.org/?a&b"),
    }


FORUM, ANTHOLOGY = "https://openreview.net/forum?id=", "https://aclanthology.org/"


@pytest.mark.parametrize(
    ("address", "page"),
    [
        (f"{FORUM}a_B-1", f"{FORUM}a_B-1"),
        (f"{FORUM}aB1&noteId=c#d", f"{FORUM}aB1"),
        ("http://www.openreview.net/pdf?name=x&id=aB1", f"{FORUM}aB1"),
        (f"{ANTHOLOGY}2024.findings-naacl.30/", f"{ANTHOLOGY}2024.findings-naacl.30/"),
        (f"{ANTHOLOGY}2022.acl-long.1v2.pdf", f"{ANTHOLOGY}2022.acl-long.1/"),
        ("https://www.aclweb.org/anthology/P19-1001", f"{ANTHOLOGY}P19-1001/"),
        (f"{ANTHOLOGY}volumes/2022.acl-long/", None),
        ("https://openreview.net/group?id=ICLR", None),
        (f"https://example.org/?from={FORUM}aB1", None),
        ("PwxYoMvmvy", None),
        ("2022.acl-long.1", None),
    ],
)
def test_a_paper_is_the_same_as_the_page_that_its_input_gives_and_none_is_guessed(address, page):
    known = {"name": "P", "abstract": "A.", "venue": "ICLR"}
    for paper in (Node("p", "Paper", known | {"url": address}), Node(address, "Paper", known)):
        linked = to_rdflib(GraphData([paper], [])).objects(predicate=SCHEMA.sameAs)
        assert list(map(str, linked)) == ([page] if page else [])


def test_topics_are_a_concept_scheme(full):
    graph, topic = full.to_rdflib(), ID["topic%3Aunlearning"]
    [scheme] = graph.subjects(RDF.type, SKOS.ConceptScheme)
    concepts = set(graph.subjects(RDF.type, SKOS.Concept))
    assert concepts == set(graph.subjects(RDF.type, KG.Topic))
    assert concepts == set(graph.subjects(SKOS.inScheme, scheme))
    assert graph.value(topic, SKOS.prefLabel) == Literal("Machine unlearning")
    assert set(graph.subjects(DCTERMS.subject, topic)) == {ID.f1, ID.f2}
    areas = set(graph.objects(scheme, SKOS.hasTopConcept))
    assert areas == set(graph.subjects(SKOS.topConceptOf))
    assert {graph.value(one, SKOS.broader) for one in concepts - areas} == areas


def test_any_id_can_be_read_from_its_iri():
    for node_id in (*PAPER_IDS, *map(chr, range(0x300)), "\U0010ffff"):
        name = node_iri(str(ID), node_id).value.removeprefix(ID)
        assert unquote(name) == node_id
        assert ":" not in name and not name.endswith(".")


def test_json_ld_reads_as_plain_json(tmp_path):
    write_file(AWKWARD, tmp_path / "graph.jsonld")
    document = json.loads((tmp_path / "graph.jsonld").read_bytes())
    paper = document["@graph"][0]
    assert document["@context"]["uses"] == {"@id": str(KG.uses), "@type": "@id"}
    assert (paper["@type"], paper["year"], paper["uses"]) == (["Paper"], 2025, [str(MIN_K)])


@pytest.mark.parametrize("base", ["", "graph/", "https://example.org", "https://a b/", "http://a:"])
def test_a_bad_base_iri_leaves_the_old_file(base, tmp_path):
    path = tmp_path / "graph.ttl"
    path.write_bytes(b"old")
    with pytest.raises(UsageError, match="cannot be the base IRI"):
        write_file(AWKWARD, path, base_iri=base)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
