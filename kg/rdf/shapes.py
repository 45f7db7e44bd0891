"""The SHACL shapes, from the schema. They need neither the ontology nor inference."""

from collections.abc import Iterable, Iterator

from kg.rdf.turtle import block, collection, document
from kg.rdf.vocabulary import (
    OTHER_CLASSES,
    PARTITIONS,
    Field,
    edge_term,
    node_classes,
    node_fields,
    property_term,
    statement_fields,
)
from kg.schema import EDGES, NODES, NodeType

_ONE = "sh:minCount 1 ; sh:maxCount 1"
_STATED = list(dict.fromkeys(edge.group for edge in EDGES.values() if edge.properties))


def shapes() -> str:
    return document({"sh": "http://www.w3.org/ns/shacl#"}, _blocks())


def _blocks() -> Iterator[str]:
    # Found by its id and not by its class, so that a node that has lost its type is caught.
    yield block(
        "kg:NodeShape",
        {
            "a": ["sh:NodeShape"],
            "sh:targetSubjectsOf": ["kg:id"],
            "sh:nodeKind": ["sh:IRI"],
            "sh:xone": [_classes(NODES)],
        },
    )
    yield from map(_node_shape, NODES.values())
    yield _statement_shape()
    yield from map(_group_shape, _STATED)
    for name, edge in EDGES.items():
        sources = {source for source, _ in edge.ends}
        yield block(
            f"{edge_term(name)}Shape",
            {
                "a": ["sh:NodeShape"],
                "sh:targetSubjectsOf": [edge_term(name)],
                "sh:or": [_classes(sources)],
            },
        )
    yield from _other_shapes("sh:targetClass", OTHER_CLASSES)
    yield from _other_shapes("sh:targetObjectsOf", PARTITIONS)


def _other_shapes(target: str, fields: dict[str, list[Field]]) -> Iterator[str]:
    for name, its in fields.items():
        yield block(
            f"kg:{name.partition(':')[2]}Shape",
            {"a": ["sh:NodeShape"], target: [name], "sh:property": list(map(_property, its))},
        )


def _node_shape(node: NodeType) -> str:
    properties = list(map(_property, node_fields(node)))
    for name, edge in EDGES.items():
        if targets := {target for source, target in edge.ends if source == node.name}:
            properties.append(f"[ sh:path {edge_term(name)} ; sh:or {_classes(targets)} ]")
    return block(
        f"kg:{node.name}Shape",
        {
            "a": ["sh:NodeShape"],
            "sh:targetClass": [f"kg:{node.name}"],
            "sh:class": node_classes(node)[1:],
            "sh:property": properties,
        },
    )


def _statement_shape() -> str:
    return block(
        "kg:StatementShape",
        {
            "a": ["sh:NodeShape"],
            "sh:targetClass": ["rdf:Statement"],
            "sh:targetSubjectsOf": ["rdf:subject"],
            "sh:class": ["rdf:Statement"],
            "sh:property": [
                f"[ sh:path rdf:subject ; sh:nodeKind sh:IRI ; {_ONE} ]",
                f"[ sh:path {property_term('paper')} ; sh:class kg:Paper ; {_ONE} ]",
            ],
            "sh:xone": [collection(f"kg:{group}StatementShape" for group in _STATED)],
        },
    )


def _group_shape(group: str) -> str:
    """What a statement needs besides, if its predicate is an edge of this group."""
    edges = [edge for edge in EDGES.values() if edge.group == group]
    predicates = collection(edge_term(edge.name) for edge in edges)
    targets = _classes({target for edge in edges for _, target in edge.ends})
    return block(
        f"kg:{group}StatementShape",
        {
            "a": ["sh:NodeShape"],
            "sh:property": [
                f"[ sh:path rdf:predicate ; sh:in {predicates} ; {_ONE} ]",
                f"[ sh:path rdf:object ; sh:or {targets} ; {_ONE} ]",
                *map(_property, statement_fields(edges[0])),
            ],
        },
    )


def _property(field: Field) -> str:
    kind = f"sh:datatype {field.datatype}" if field.datatype else "sh:nodeKind sh:IRI"
    rules = [f"sh:path {field.term}", kind]
    if field.value_class:
        rules.append(f"sh:class {field.value_class}")
    if field.required:
        rules.append("sh:minCount 1")
    if not field.repeats:
        rules.append("sh:maxCount 1")
    if field.term in ("kg:confidence", "kg:minConfidence"):
        rules += ["sh:minInclusive 0", "sh:maxInclusive 1"]
    return f"[ {' ; '.join(rules)} ]"


def _classes(types: Iterable[str]) -> str:
    return collection(f"[ sh:class kg:{name} ]" for name in sorted(types))
