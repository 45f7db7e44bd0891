"""What an export says of itself, in VoID and PROV.

It has no time, so that the same graph gives the same bytes. All its counts are of the export
itself, so that a part tells nothing of the papers that it leaves out.
"""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from pyoxigraph import NamedNode

from kg.files.own_output import MAKER
from kg.rdf.terms import Resource, Value, other_iri, pairs, term
from kg.rdf.vocabulary import ONTOLOGY_IRI, edge_term
from kg.records import Filters, GraphData, Provenance
from kg.schema import NODES
from kg.store.identity import digest


def description(
    data: GraphData, base: str, provenance: Provenance, other_triples: int
) -> list[Resource]:
    """`other_triples` is how many the file has besides these."""
    making = list(_making(base, provenance.model))
    activity, filters = making[0][0], _filters(provenance.filters)
    # Exports that differ get different IRIs, so that one store can hold several parts.
    content = (activity.value, filters, other_triples, [node.id for node in data.nodes])
    dataset = other_iri(base, "dataset", digest(ascii(content)))
    classes = Counter(f"kg:{label}" for node in data.nodes for label in NODES[node.type].labels)
    facts = {(edge.source, edge.type, edge.target) for edge in data.edges}
    properties = Counter(edge_term(edge_type) for _, edge_type, _ in facts)
    by_class = _partitions(dataset, "void:class", "void:entities", classes)
    by_property = _partitions(dataset, "void:property", "void:triples", properties)
    papers = classes["kg:Paper"]
    described = pairs(
        {
            "rdf:type": [term("void:Dataset")],
            "dcterms:title": [f"What the abstracts of {papers:,} paper{'s' * (papers != 1)} state"],
            "prov:wasGeneratedBy": [activity],
            **filters,
            "void:uriSpace": [base],
            "void:vocabulary": [NamedNode(ONTOLOGY_IRI)],
            "void:classPartition": [iri for iri, _ in by_class],
            "void:propertyPartition": [iri for iri, _ in by_property],
            "void:entities": [len(data.nodes)],
        }
    )
    parts = [*by_class, *by_property, *making]
    total = other_triples + sum(len(its) for _, its in parts) + len(described) + 1
    return [*parts, (dataset, described + pairs({"void:triples": [total]}))]


def _filters(filters: Filters) -> dict[str, list[Value]]:
    """As they were given: the id that a name led to may come from a paper that is left out."""
    return {
        "kg:minConfidence": [float(filters.min_confidence)] if filters.min_confidence else [],
        "kg:venueFilter": [*sorted(set(filters.venues))],
        "kg:yearFilter": [*sorted(set(map(int, filters.years)))],
        "kg:entityFilter": [*sorted(set(filters.entities))],
        "kg:topicFilter": [*sorted(set(filters.topics))],
    }


def _partitions(dataset: NamedNode, by: str, unit: str, counts: Counter[str]) -> list[Resource]:
    return [
        (
            NamedNode(f"{dataset.value}:{name.removeprefix('kg:')}"),
            pairs({by: [term(name)], unit: [count]}),
        )
        for name, count in sorted(counts.items())
    ]


def _making(base: str, model: str) -> Iterator[Resource]:
    """The activity first. The model goes by its hash, since its folder is a path of the user's."""
    release = version(MAKER)
    software, extractor = other_iri(base, "software", release), other_iri(base, "extractor", model)
    activity: dict[str, list[Value]] = {
        "rdf:type": [term("prov:Activity")],
        "rdfs:label": ["Extracting facts from abstracts, and joining their names"],
        "prov:wasAssociatedWith": [software],
        "prov:used": [extractor] if model else [],
    }
    yield other_iri(base, "activity", f"{release}-{model}"), pairs(activity)
    agent: dict[str, list[Value]] = {
        "rdf:type": [term("prov:SoftwareAgent")],
        "rdfs:label": [MAKER],
        "schema:softwareVersion": [release],
    }
    yield software, pairs(agent)
    if model:
        weights: dict[str, list[Value]] = {
            "rdf:type": [term("kg:Extractor")],
            "rdfs:label": [f"Extraction model {model}"],
            "dcterms:identifier": [model],
        }
        yield extractor, pairs(weights)
