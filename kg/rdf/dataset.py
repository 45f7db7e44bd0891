"""The one set of triples behind every RDF file, `to_rdflib` and SPARQL."""

from collections.abc import Iterator
from itertools import chain

from pyoxigraph import Triple

from kg.rdf.description import description
from kg.rdf.ontology import ontology_resources
from kg.rdf.terms import Resource
from kg.rdf.triples import graph_resources
from kg.records import GraphData, Progress, Provenance


def resources(
    data: GraphData, base: str, provenance: Provenance, progress: Progress | None = None
) -> Iterator[Resource]:
    """Each subject once, with all that is said of it. The description is last, since it counts."""
    count = 0
    for subject, pairs in chain(graph_resources(data, base, progress), ontology_resources()):
        count += len(pairs)
        yield subject, pairs
    yield from description(data, base, provenance, count)


def triples(data: GraphData, base: str, provenance: Provenance) -> Iterator[Triple]:
    for subject, pairs in resources(data, base, provenance):
        for predicate, value in pairs:
            yield Triple(subject, predicate, value)
