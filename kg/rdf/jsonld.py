"""JSON-LD that reads as plain JSON. pyoxigraph writes only the expanded form, with no context."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec
from pyoxigraph import Literal, NamedNode

from kg.files.jsonlist import write_list
from kg.rdf.terms import Pair, Resource, term
from kg.rdf.vocabulary import OTHER_CLASSES, Field, all_fields, edge_term, expand, node_classes
from kg.schema import EDGES, NODES

_OF_STATEMENTS = ("rdf:subject", "rdf:predicate", "rdf:object", "prov:wasDerivedFrom")
_FIELDS = (
    *all_fields(),
    *(Field(edge_term(name), None, repeats=True) for name in EDGES),
    *(Field(name, None) for name in _OF_STATEMENTS),
)
_CLASSES = (
    *(name for node in NODES.values() for name in node_classes(node)),
    "rdf:Statement",
    *OTHER_CLASSES,
)
# `url` is kg:url, the address as the input gave it, and `subject` is a statement's.
_RENAMED = {"schema:url": "page", "dcterms:subject": "topics"}
_NATIVE = {expand("xsd:integer"): int, expand("xsd:boolean"): lambda text: text == "true"}


def _key(name: str) -> str:
    return _RENAMED.get(name, name.partition(":")[2])


def _context() -> dict[str, Any]:
    """It declares no prefix, so no base IRI or address can be mistaken for a prefixed name."""
    context: dict[str, Any] = {_key(name): expand(name) for name in _CLASSES}
    for field in _FIELDS:
        context[_key(field.term)] = {"@id": expand(field.term)}
        if field.datatype is None:
            context[_key(field.term)]["@type"] = "@id"
        elif field.datatype == "xsd:decimal":  # a JSON fraction would be read as a double
            context[_key(field.term)]["@type"] = expand(field.datatype)
    return context


_KEYS = {term(name): _key(name) for name in (*_CLASSES, *(field.term for field in _FIELDS))}
_ALWAYS_LISTS = {_key(field.term) for field in _FIELDS if field.repeats}


def write_jsonld(resources: Iterable[Resource], file: BinaryIO) -> None:
    file.write(b'{"@context": ' + msgspec.json.encode(_context()) + b',\n"@graph": ')
    write_list((_node_object(subject, pairs) for subject, pairs in resources), file)
    file.write(b"}\n")


def _node_object(subject: NamedNode, pairs: Iterable[Pair]) -> dict[str, Any]:
    described: dict[str, Any] = {"@id": subject.value}
    for predicate, value in pairs:
        if predicate == term("rdf:type") and isinstance(value, NamedNode):
            described.setdefault("@type", []).append(_KEYS.get(value, value.value))
        elif (key := _KEYS.get(predicate)) is None:  # an axiom, which the context leaves out
            expanded = {"@id": value.value} if isinstance(value, NamedNode) else _plain(value)
            described.setdefault(predicate.value, []).append(expanded)
        elif key in _ALWAYS_LISTS:
            described.setdefault(key, []).append(_plain(value))
        else:
            described[key] = _plain(value)
    return described


def _plain(value: NamedNode | Literal) -> Any:
    if isinstance(value, Literal):
        if value.language:
            return {"@value": value.value, "@language": value.language}
        if native := _NATIVE.get(value.datatype.value):
            return native(value.value)
    return value.value
