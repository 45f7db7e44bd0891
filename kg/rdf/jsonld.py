"""JSON-LD that reads as plain JSON. pyoxigraph writes only the expanded form, with no context."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec
from pyoxigraph import Literal, NamedNode

from kg.files.jsonlist import write_list
from kg.rdf.triples import Pair, Resource
from kg.rdf.vocabulary import all_fields, edge_term, expand
from kg.schema import EDGES, NODES

_LINKS = (
    *map(edge_term, EDGES),
    *("rdf:subject", "rdf:predicate", "rdf:object", "prov:wasDerivedFrom"),
    *("schema:sameAs", "schema:url"),
)
_CLASSES = (*(f"kg:{name}" for name in (*NODES, "Entity")), "rdf:Statement")
_RENAMED = {"schema:url": "page"}  # `url` is kg:url, the address as the input gave it
_NATIVE = {expand("xsd:integer"): int, expand("xsd:boolean"): lambda text: text == "true"}


def _key(term: str) -> str:
    return _RENAMED.get(term, term.partition(":")[2])


def _context() -> dict[str, Any]:
    """It declares no prefix, so no base IRI or address can be mistaken for a prefixed name."""
    context: dict[str, Any] = {_key(term): expand(term) for term in _CLASSES}
    for field in all_fields():
        context[_key(field.term)] = {"@id": expand(field.term)}
        if field.datatype == "xsd:decimal":  # a JSON fraction would be read as a double
            context[_key(field.term)]["@type"] = expand(field.datatype)
    return context | {_key(term): {"@id": expand(term), "@type": "@id"} for term in _LINKS}


_ALWAYS_LISTS = {
    "@type",
    "sameAs",
    *(_key(edge_term(name)) for name in EDGES),
    *(_key(field.term) for field in all_fields() if field.repeats),
}
_KEYS = {
    NamedNode(expand(term)): _key(term)
    for term in (*_CLASSES, *_LINKS, *(field.term for field in all_fields()))
} | {NamedNode(expand("rdf:type")): "@type"}


def write_jsonld(resources: Iterable[Resource], file: BinaryIO) -> None:
    file.write(b'{"@context": ' + msgspec.json.encode(_context()) + b',\n"@graph": ')
    write_list((_node_object(subject, pairs) for subject, pairs in resources), file)
    file.write(b"}\n")


def _node_object(subject: NamedNode, pairs: Iterable[Pair]) -> dict[str, Any]:
    described: dict[str, Any] = {"@id": subject.value}
    for predicate, term in pairs:
        key = _KEYS[predicate]
        value = _KEYS[term] if key == "@type" and isinstance(term, NamedNode) else _value(term)
        if key in _ALWAYS_LISTS:
            described.setdefault(key, []).append(value)
        else:
            described[key] = value
    return described


def _value(term: NamedNode | Literal) -> Any:
    if isinstance(term, Literal) and (native := _NATIVE.get(term.datatype.value)):
        return native(term.value)
    return term.value
