from decimal import Decimal
from importlib.metadata import version

import pytest
import rdflib
from rdflib import DCTERMS, PROV, RDF, VOID, Namespace

import kg
from kg.api.formats import write_file
from kg.files.own_output import is_export
from kg.records import GraphData
from kg.store.graph_file import open_store
from tests.full_graph import FORGETTING, PAPERS, full_graph
from tests.support import graph_of

KG = Namespace("urn:abstract-kg:ontology#")
SCHEMA = Namespace("https://schema.org/")
ENDINGS = [".ttl", ".nt", ".jsonld", ".rdf"]

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def described(graph, path, **filters):
    """The data set of an export, from which its other triples can be reached."""
    triples = rdflib.Graph().parse(graph.export(path, **filters).path)
    [dataset] = triples.subjects(RDF.type, VOID.Dataset)
    return triples.resource(dataset)


@pytest.mark.parametrize("filters", [{}, {"years": 2024}, {"min_confidence": 0.85}])
def test_the_counts_are_those_of_the_file(full, tmp_path, filters):
    dataset = described(full, tmp_path / "graph.ttl", **filters)
    triples = dataset.graph
    assert dataset.value(VOID.triples).value == len(triples)
    assert dataset.value(VOID.entities).value == len(set(triples.subjects(KG.id)))
    classes = {
        part.value(VOID["class"]).identifier: part.value(VOID.entities).value
        for part in dataset[VOID.classPartition]
    }
    assert {KG.Paper, KG.Entity, KG.Topic} <= classes.keys()
    assert classes == {name: len(set(triples.subjects(RDF.type, name))) for name in classes}
    edges = {
        part.value(VOID.property).identifier: part.value(VOID.triples).value
        for part in dataset[VOID.propertyPartition]
    }
    assert KG.proposes in edges
    assert edges == {name: len(set(triples.subject_objects(name))) for name in edges}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_part_gives_its_filters_as_they_were_typed(full, tmp_path, ending):
    dataset = described(
        full,
        tmp_path / f"part{ending}",
        min_confidence=0.5,
        venues=iter(["icml", "ICLR"]),
        years=2024,
        entities="scrub",
        topics="Machine unlearning",
    )
    said = dataset.graph.predicate_objects(dataset.identifier)
    assert {(name.removeprefix(KG), one.value) for name, one in said if name in KG} == {
        ("minConfidence", Decimal("0.5")),
        ("venueFilter", "icml"),
        ("venueFilter", "ICLR"),
        ("yearFilter", 2024),
        ("entityFilter", "scrub"),
        ("topicFilter", "Machine unlearning"),
    }
    assert dataset.identifier != described(full, tmp_path / f"whole{ending}").identifier


def test_a_parts_description_is_the_same_whatever_is_left_out(tmp_path):
    def part(name, papers):
        graph = graph_of(tmp_path / f"{name}.kg", papers)
        dataset = described(graph, tmp_path / f"{name}.nt", venues="ICLR")
        return set(dataset.graph.cbd(dataset.identifier))

    assert part("alone", [FORGETTING]) == part("among", PAPERS)


def test_it_names_the_release_and_the_model_but_no_folder(tmp_path):
    graph = full_graph(tmp_path / "graph.kg")
    with open_store(graph.path) as store, store.changing():
        store.set("model folder", f'["private-model", "{tmp_path.as_posix()}/private-model"]')
    activity = described(kg.open(graph.path), tmp_path / "graph.ttl").value(PROV.wasGeneratedBy)
    software = activity.value(PROV.wasAssociatedWith)
    assert software.value(SCHEMA.softwareVersion).value == version("abstract-kg")
    assert activity.value(PROV.used).value(DCTERMS.identifier).value == "stated"
    text = (tmp_path / "graph.ttl").read_text(encoding="utf-8")
    assert "private-model" not in text and tmp_path.name not in text


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_same_papers_give_the_same_bytes(full, tmp_path, ending):
    again = graph_of(tmp_path / "again.kg", PAPERS[::-1])
    one, other = (g.export(tmp_path / f"{g.path.stem}{ending}").path for g in (full, again))
    assert one.read_bytes() == other.read_bytes()


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_export_of_no_papers_is_known_as_ours(tmp_path, ending):
    write_file(GraphData([], []), tmp_path / f"empty{ending}")
    assert is_export((tmp_path / f"empty{ending}").read_bytes())
