"""The OWL ontology, from the schema."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from pyoxigraph import BlankNode, NamedNode, RdfFormat, parse

from kg.rdf.terms import Pair, Resource
from kg.rdf.turtle import block, collection, document, text
from kg.rdf.vocabulary import ONTOLOGY_IRI, STANDARD_EDGES, all_fields, edge_term, node_classes
from kg.schema import EDGES, ENTITY_TYPES, NODES, EdgeType
from kg.store.identity import digest

# Superclasses, then close matches. No edge is aligned with these vocabularies: CS-KG's
# "outperforms", for one, is transitive, and what one paper says of one benchmark is not.
_ALIGNED = {
    "Paper": (["schema:ScholarlyArticle"], ["lpwc:paper"]),
    "Method": (["mls:Algorithm"], ["lpwc:method", "cskg:Method"]),
    "Model": (["mls:Model"], ["lpwc:model"]),
    "Benchmark": (["mls:Dataset"], ["lpwc:dataset", "cskg:Material"]),
    "Task": (["mls:Task"], ["lpwc:task", "cskg:Task"]),
    "Metric": (["mls:EvaluationMeasure"], ["cskg:Metric"]),
}
_SUPERPROPERTIES = {"kg:id": ["dcterms:identifier"]} | {
    edge_term(edge): [standard] for edge, standard in STANDARD_EDGES.items()
}


def ontology() -> str:
    return document({}, _blocks())


@cache
def ontology_resources() -> list[Resource]:
    """The cells of its lists get IRIs: with blank nodes, no two files would hold equal triples."""
    turtle, cells = ontology(), dict[BlankNode, NamedNode]()
    stem = f"{ONTOLOGY_IRI}:list:{digest(turtle)[:8]}-"

    def named(node: Any) -> Any:
        if isinstance(node, BlankNode):
            return cells.setdefault(node, NamedNode(f"{stem}{len(cells)}"))
        return node

    described: dict[NamedNode, list[Pair]] = defaultdict(list)
    for quad in parse(turtle, RdfFormat.TURTLE):
        described[named(quad.subject)].append((quad.predicate, named(quad.object)))
    return list(described.items())


def _blocks() -> Iterator[str]:
    yield block(
        f"<{ONTOLOGY_IRI}>",
        {
            "a": ["owl:Ontology"],
            "dcterms:title": [text("abstract-kg")],
            "dcterms:description": [text("What abstracts of machine-learning papers state")],
        },
    )
    yield from _classes()
    yield from _unions()
    yield from map(_object_property, EDGES.values())
    for field in all_fields():
        if field.term.startswith("kg:"):
            yield block(
                field.term,
                {
                    "a": ["owl:DatatypeProperty" if field.datatype else "owl:ObjectProperty"],
                    "rdfs:label": [text(field.term.removeprefix("kg:"))],
                    "rdfs:subPropertyOf": _SUPERPROPERTIES.get(field.term, []),
                    "rdfs:range": [field.datatype] if field.datatype else [],
                },
            )


def _class(name: str, comment: str, axioms: dict[str, list[str]]) -> str:
    about = {"a": ["owl:Class"], "rdfs:label": [text(name)], "rdfs:comment": [text(comment)]}
    return block(f"kg:{name}", about | axioms)


def _classes() -> Iterator[str]:
    yield _class("Entity", "Something that papers name", _union_of(ENTITY_TYPES))
    for place, (name, node) in enumerate(NODES.items(), 1):
        superclasses, matches = _ALIGNED.get(name, ([], []))
        axioms = {
            "rdfs:subClassOf": [*node_classes(node)[1:], *superclasses],
            "skos:closeMatch": matches,
            "owl:disjointWith": [f"kg:{other}" for other in list(NODES)[place:]],
        }
        yield _class(name, node.description, axioms)
    comment = "The model that read the abstracts, known by a hash of its weights"
    yield _class("Extractor", comment, {"rdfs:subClassOf": ["prov:Entity"]})


def _unions() -> Iterator[str]:
    """The ends of edges that allow several types: two domains would mean that a thing is both."""
    for types in dict.fromkeys(side for edge in EDGES.values() for side in edge.sides):
        if len(types) > 1 and types != ENTITY_TYPES:
            yield _class(_any_of(types), f"A {' or a '.join(types)}", _union_of(types))


def _object_property(edge: EdgeType) -> str:
    sources, targets = edge.sides
    return block(
        edge_term(edge.name),
        {
            "a": ["owl:ObjectProperty"],
            "rdfs:label": [text(edge.name.lower().replace("_", " "))],
            "rdfs:comment": [text(edge.description)],
            "rdfs:subPropertyOf": _SUPERPROPERTIES.get(edge_term(edge.name), []),
            "rdfs:domain": [f"kg:{_any_of(sources)}"],
            "rdfs:range": [f"kg:{_any_of(targets)}"],
        },
    )


def _any_of(types: tuple[str, ...]) -> str:
    return "Entity" if types == ENTITY_TYPES else "Or".join(types)


def _union_of(types: tuple[str, ...]) -> dict[str, list[str]]:
    return {"owl:unionOf": [collection(f"kg:{name}" for name in types)]}
