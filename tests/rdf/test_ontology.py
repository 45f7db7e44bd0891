import owlrl
import pyshacl
import pytest
import rdflib
from rdflib import DCTERMS, OWL, PROV, RDF, RDFS, SH, SKOS, VOID, BNode, Literal, Namespace, URIRef

from kg.api.formats import write_file
from kg.files.shipped import shipped
from kg.rdf.__main__ import GENERATED
from kg.rdf.writers import to_rdflib
from tests.awkward import AWKWARD

KG, ID = Namespace("urn:abstract-kg:ontology#"), Namespace("urn:abstract-kg:id:")
MIN_K = ID["min-k%25%2B%2B"]

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


@pytest.fixture(scope="module")
def ontology():
    return rdflib.Graph().parse(shipped("schema/ontology.ttl"))


@pytest.fixture(scope="module")
def at_fault():
    """Gives the nodes of a graph that break a shape."""
    shapes = rdflib.Graph().parse(shipped("schema/shapes.ttl"))

    def validate(graph):
        _, report, _ = pyshacl.validate(graph, shacl_graph=shapes)
        return set(report.objects(predicate=SH.focusNode))

    return validate


@pytest.mark.parametrize("name", GENERATED)
def test_the_files_follow_the_schema(name):
    kept = shipped(name).read_text(encoding="utf-8")
    assert kept == GENERATED[name](), "Run `python -m kg.rdf`."


def test_every_term_in_use_is_declared(ontology, small, full):
    graph = to_rdflib(AWKWARD) + full.to_rdflib() + to_rdflib(small._snapshot().data)
    used = {term for triple in graph for term in triple if isinstance(term, URIRef) and term in KG}
    assert (
        {KG.Metric, KG.against, KG.byline, KG.inTopic, KG.reduction}
        <= used
        <= set(ontology.subjects(RDF.type))
    )


def test_the_alignment(ontology):
    superclasses = {KG.Entity, URIRef("http://www.w3.org/ns/mls#Dataset")}
    assert set(ontology.objects(KG.Benchmark, RDFS.subClassOf)) == superclasses
    assert set(map(str, ontology.objects(KG.Benchmark, SKOS.closeMatch))) == {
        "https://linkedpaperswithcode.com/class/dataset",
        "http://scholkg.kmi.open.ac.uk/cskg/ontology#Material",
    }
    assert ontology.value(KG.outperforms, RDFS.subPropertyOf) is None
    union = ontology.value(ontology.value(KG.outperforms, RDFS.domain), OWL.unionOf)
    assert list(ontology.items(union)) == [KG.Method, KG.Model]


@pytest.mark.parametrize("ending", [".ttl", ".nt", ".jsonld", ".rdf"])
def test_every_format_conforms(ending, at_fault, tmp_path):
    write_file(AWKWARD, tmp_path / f"graph{ending}")
    assert not at_fault(rdflib.Graph().parse(tmp_path / f"graph{ending}"))


@pytest.mark.parametrize("ending", [".ttl", ".jsonld"])
def test_topics_limitations_and_unnamed_methods_conform(ending, at_fault, full, tmp_path):
    graph = rdflib.Graph().parse(full.export(tmp_path / f"graph{ending}").path)
    assert (ID["f2-limitation-1"], KG.limitationOf, ID.scrub) in graph
    assert (ID.f1, KG.inTopic, ID["topic%3Aunlearning"]) in graph
    assert not at_fault(graph)


def test_an_export_carries_the_ontology_without_blank_nodes(ontology):
    graph = to_rdflib(AWKWARD)
    assert not any(isinstance(node, BNode) for node in graph.all_nodes())
    assert {one for one in ontology if BNode not in map(type, one)} <= set(graph)
    assert list(graph.items(graph.value(KG.MethodOrModel, OWL.unionOf))) == [KG.Method, KG.Model]


def inconsistencies(graph):
    owlrl.DeductiveClosure(owlrl.OWLRL_Semantics).expand(graph)
    return list(map(str, graph.objects(predicate=owlrl.Namespaces.ERRNS.error)))


def test_the_sample_conforms_and_is_consistent(at_fault, sample):
    graph = sample.to_rdflib()
    assert not at_fault(graph)
    assert inconsistencies(graph) == []


def test_a_reasoner_finds_a_thing_of_two_types():
    graph = to_rdflib(AWKWARD).add((ID.other, KG.evaluatedOn, MIN_K))
    assert any("Disjoint classes" in line for line in inconsistencies(graph))


@pytest.mark.parametrize(
    ("predicate", "wrong"),
    [
        (VOID.triples, None),
        (VOID.entities, Literal("many")),
        (VOID["class"], None),
        (PROV.wasGeneratedBy, None),
        (PROV.wasAssociatedWith, ID.f1),
        (URIRef("https://schema.org/softwareVersion"), None),
        (DCTERMS.identifier, None),
        (DCTERMS.subject, ID.scrub),
        (SKOS.inScheme, None),
        (SKOS.broader, ID.f1),
        (SKOS.hasTopConcept, None),
    ],
)
def test_a_faulty_description_or_topic_fails(predicate, wrong, at_fault, full):
    graph = full.to_rdflib()
    subject = min(graph.subjects(predicate))
    graph.remove((subject, predicate, None))
    assert at_fault(graph.add((subject, predicate, wrong)) if wrong else graph) == {subject}


@pytest.mark.parametrize(("subject", "link"), [(MIN_K, SKOS.exactMatch), (ID["ends%2E"], KG.code)])
def test_a_link_that_is_text_fails(subject, link, at_fault):
    graph = to_rdflib(AWKWARD).add((subject, link, Literal("https://example.org/")))
    assert at_fault(graph) == {subject}


@pytest.mark.parametrize(
    "removed",
    [
        (MIN_K, RDF.type, None),
        (MIN_K, RDF.type, KG.Method),
        (MIN_K, RDFS.label, None),
        (MIN_K, SKOS.prefLabel, None),
        (ID["two%20words"], RDF.type, None),
        (ID["two%20words"], RDFS.label, None),
        (ID["result-0"], RDF.type, None),
        (ID["result-0"], RDFS.label, None),
    ],
)
def test_a_node_without_its_type_or_label_fails(removed, at_fault):
    assert removed[0] in at_fault(to_rdflib(AWKWARD).remove(removed))


@pytest.mark.parametrize("predicate", [RDF.type, PROV.wasDerivedFrom, KG.evidence, KG.confidence])
def test_an_incomplete_statement_fails(predicate, at_fault):
    graph = to_rdflib(AWKWARD)
    fact = graph.value(predicate=RDF.subject, object=ID["two%20words"])
    assert at_fault(graph.remove((fact, predicate, None))) == {fact}


@pytest.mark.parametrize("predicate", [KG.proposes, KG.evaluatedOn])
def test_an_edge_between_the_wrong_types_fails(predicate, at_fault):
    assert at_fault(to_rdflib(AWKWARD).add((MIN_K, predicate, MIN_K))) == {MIN_K}
