"""Ids, values and prefixed names as RDF terms."""

from collections.abc import Collection
from decimal import Decimal
from functools import cache
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from kg.errors import UsageError
from kg.rdf.vocabulary import DEFAULT_BASE_IRI, expand
from kg.text.iris import is_iri
from kg.text.xml import xml_safe

Pair = tuple[NamedNode, NamedNode | Literal]  # a predicate and its object
Resource = tuple[NamedNode, Collection[Pair]]
Value = NamedNode | str | bool | int | float


def checked_base(base_iri: str | None) -> str:
    if base_iri is None:
        return DEFAULT_BASE_IRI
    if not (base_iri.endswith(("/", "#", ":")) and is_iri(f"{base_iri}id")):
        raise UsageError(
            f"{base_iri!r} cannot be the base IRI. Give an absolute IRI without spaces that "
            "ends in /, # or a colon, such as https://example.org/graph/."
        )
    return base_iri


def node_iri(base: str, node_id: str) -> NamedNode:
    """Percent-encoded, a last full stop too: Turtle would take it for the end of a statement."""
    name = quote(node_id, safe="")
    return NamedNode(base + (f"{name[:-1]}%2E" if name.endswith(".") else name))


def other_iri(base: str, kind: str, name: str) -> NamedNode:
    """No node has this IRI, since a colon in an id is percent-encoded."""
    return node_iri(f"{base}{kind}:", name)


def literal(value: str | bool | int | float) -> Literal:
    """A fraction is an xsd:decimal, since rdflib rounds doubles when it writes Turtle."""
    if isinstance(value, str):
        return Literal(xml_safe(value))  # in every format, so that all hold the same triples
    if isinstance(value, float):
        digits = f"{Decimal(repr(value)):f}"
        return Literal(digits if "." in digits else f"{digits}.0", datatype=term("xsd:decimal"))
    return Literal(value)


@cache
def term(prefixed_name: str) -> NamedNode:
    return NamedNode(expand(prefixed_name))


def pairs(values: dict[str, list[Value]]) -> list[Pair]:
    """From the values of each predicate, which goes by its prefixed name."""
    return [
        (term(predicate), value if isinstance(value, NamedNode) else literal(value))
        for predicate, its in values.items()
        for value in dict.fromkeys(its)
    ]
