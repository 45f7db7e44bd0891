"""The OWL ontology, from the schema."""

from collections.abc import Iterator

from kg.rdf.turtle import block, collection, document, text
from kg.rdf.vocabulary import all_fields, edge_term
from kg.schema import EDGES, ENTITY_TYPES, NODES, EdgeType

_ALIGNED_PREFIXES = {
    "cskg": "http://scholkg.kmi.open.ac.uk/cskg/ontology#",
    "lpwc": "https://linkedpaperswithcode.com/class/",
    "mls": "http://www.w3.org/ns/mls#",
}
# Superclasses, then close matches. No edge is aligned: CS-KG's "outperforms", for one, is
# transitive, and what one paper says of one benchmark is not.
_ALIGNED = {
    "Paper": (["schema:ScholarlyArticle"], ["lpwc:paper"]),
    "Method": (["mls:Algorithm"], ["lpwc:method", "cskg:Method"]),
    "Model": (["mls:Model"], ["lpwc:model"]),
    "Benchmark": (["mls:Dataset"], ["lpwc:dataset", "cskg:Material"]),
    "Task": (["mls:Task"], ["lpwc:task", "cskg:Task"]),
    "Metric": (["mls:EvaluationMeasure"], ["cskg:Metric"]),
}
_SUPERPROPERTIES = {"kg:id": ["dcterms:identifier"]}


def ontology() -> str:
    return document(_ALIGNED_PREFIXES, _blocks())


def _blocks() -> Iterator[str]:
    yield block(
        "<urn:abstract-kg:ontology>",
        {
            "a": ["owl:Ontology"],
            "dcterms:title": [text("abstract-kg")],
            "dcterms:description": [text("What abstracts of machine-learning papers state")],
        },
    )
    yield from _classes()
    yield from map(_object_property, EDGES.values())
    for field in all_fields():
        if field.term.startswith("kg:"):
            yield block(
                field.term,
                {
                    "a": ["owl:DatatypeProperty"],
                    "rdfs:label": [text(field.term.removeprefix("kg:"))],
                    "rdfs:subPropertyOf": _SUPERPROPERTIES.get(field.term, []),
                    "rdfs:range": [field.datatype],
                },
            )


def _classes() -> Iterator[str]:
    yield block(
        "kg:Entity",
        {
            "a": ["owl:Class"],
            "rdfs:label": [text("Entity")],
            "rdfs:comment": [text("Something that papers name")],
            "owl:equivalentClass": [_any_of(set(ENTITY_TYPES))],
        },
    )
    for name, node in NODES.items():
        superclasses, matches = _ALIGNED.get(name, ([], []))
        yield block(
            f"kg:{name}",
            {
                "a": ["owl:Class"],
                "rdfs:label": [text(name)],
                "rdfs:comment": [text(node.description)],
                "rdfs:subClassOf": [*(f"kg:{label}" for label in node.labels[1:]), *superclasses],
                "skos:closeMatch": matches,
            },
        )
    members = collection(f"kg:{name}" for name in NODES)
    yield block("[]", {"a": ["owl:AllDisjointClasses"], "owl:members": [members]})


def _object_property(edge: EdgeType) -> str:
    return block(
        edge_term(edge.name),
        {
            "a": ["owl:ObjectProperty"],
            "rdfs:label": [text(edge.name.lower().replace("_", " "))],
            "rdfs:comment": [text(edge.description)],
            "rdfs:domain": [_any_of({source for source, _ in edge.ends})],
            "rdfs:range": [_any_of({target for _, target in edge.ends})],
        },
    )


def _any_of(types: set[str]) -> str:
    """A union, since two domains or ranges would mean that a thing is both."""
    terms = [f"kg:{name}" for name in NODES if name in types]
    return terms[0] if len(terms) == 1 else f"[ a owl:Class ; owl:unionOf {collection(terms)} ]"
