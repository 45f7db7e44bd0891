"""The graph as RDF triples: the one mapping behind every RDF file, `to_rdflib` and SPARQL."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode, Triple

from kg.errors import UsageError
from kg.rdf.vocabulary import DEFAULT_BASE_IRI, edge_term, expand, property_term
from kg.records import Edge, GraphData, Node, Progress
from kg.schema import EDGES, NODES, Property
from kg.store.identity import digest
from kg.text.iris import is_iri, web_iri
from kg.text.xml import xml_safe

Pair = tuple[NamedNode, NamedNode | Literal]  # a predicate and its object
Resource = tuple[NamedNode, Iterable[Pair]]

_NODES_A_REPORT = 500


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


def literal(value: str | bool | int | float) -> Literal:
    """A fraction is an xsd:decimal, since rdflib rounds doubles when it writes Turtle."""
    if isinstance(value, str):
        return Literal(xml_safe(value))  # in every format, so that all hold the same triples
    if isinstance(value, float):
        digits = f"{Decimal(repr(value)):f}"
        return Literal(digits if "." in digits else f"{digits}.0", datatype=_term("xsd:decimal"))
    return Literal(value)


def triples(data: GraphData, base: str) -> Iterator[Triple]:
    for subject, pairs in resources(data, base):
        for predicate, value in pairs:
            yield Triple(subject, predicate, value)


def resources(data: GraphData, base: str, progress: Progress | None = None) -> Iterator[Resource]:
    """Each subject once, with all that is said of it: a node, then the facts that start there."""
    iris = {node.id: node_iri(base, node.id) for node in data.nodes}
    outgoing: dict[str, list[Edge]] = defaultdict(list)
    for edge in data.edges:
        outgoing[edge.source].append(edge)
    done, total = 0, len(data.nodes) + len(data.edges)
    for place, node in enumerate(data.nodes):
        if progress and not place % _NODES_A_REPORT:
            progress(done, total)
        edges = outgoing.pop(node.id, [])
        done += 1 + len(edges)
        direct = [(_edge_predicate(edge.type), iris[edge.target]) for edge in edges]
        # Several papers may state one fact, and a list may hold a value twice.
        yield iris[node.id], dict.fromkeys([*_describe_node(node), *direct])
        for edge in edges:
            if EDGES[edge.type].properties:
                yield _statement_iri(base, edge), dict.fromkeys(_describe_statement(edge, iris))
    if progress:
        progress(total, total)


def _describe_node(node: Node) -> Iterator[Pair]:
    declared, values = NODES[node.type], node.properties
    for label in declared.labels:
        yield _term("rdf:type"), _term(f"kg:{label}")
    yield _term("kg:id"), literal(node.id)
    if declared.group == "entity":
        yield _term("skos:prefLabel"), literal(values["name"])
        # SKOS forbids a label to be both the preferred one and an alternative.
        values = values | {"aliases": [a for a in values["aliases"] if a != values["name"]]}
    elif "name" not in values:
        yield _term("rdfs:label"), literal(node.label)
    elif declared.group == "paper":
        yield from _links(values)
        if authors := values.get("authors"):
            yield _term("kg:byline"), literal("; ".join(authors))  # triples have no order
    yield from _literals(declared.properties, values)


def _describe_statement(edge: Edge, iris: dict[str, NamedNode]) -> Iterator[Pair]:
    yield _term("rdf:type"), _term("rdf:Statement")
    yield _term("rdf:subject"), iris[edge.source]
    yield _term("rdf:predicate"), _edge_predicate(edge.type)
    yield _term("rdf:object"), iris[edge.target]
    values = dict(edge.properties)
    yield _predicate("paper"), iris[values.pop("paper", edge.source)]
    yield from _literals(EDGES[edge.type].properties, values)


def _statement_iri(base: str, edge: Edge) -> NamedNode:
    """No node has this IRI, since a colon in an id is percent-encoded."""
    parts = (edge.source, edge.type, edge.target, edge.properties.get("paper", ""))
    return NamedNode(f"{base}fact:{digest(''.join(f'{len(part)}:{part}' for part in parts))}")


def _literals(declared: Iterable[Property], values: dict[str, Any]) -> Iterator[Pair]:
    for wanted in declared:
        if (value := values.get(wanted.name)) is None:
            continue
        for item in value if wanted.kind == "list" else [value]:
            yield (
                _predicate(wanted.name),
                literal(float(item) if wanted.kind == "decimal" else item),
            )


def _links(paper: dict[str, Any]) -> Iterator[Pair]:
    """What cannot be made a web address gets no link; its text stays as a literal."""
    for name, resolver in (("doi", "https://doi.org/"), ("arxiv", "https://arxiv.org/abs/")):
        if name in paper:
            yield _term("schema:sameAs"), NamedNode(resolver + quote(paper[name], safe="/:;()"))
    if page := web_iri(paper.get("url", "")):
        yield _term("schema:url"), NamedNode(page)


@cache
def _term(name: str) -> NamedNode:
    return NamedNode(expand(name))


@cache
def _predicate(property_name: str) -> NamedNode:
    return _term(property_term(property_name))


@cache
def _edge_predicate(edge_type: str) -> NamedNode:
    return _term(edge_term(edge_type))
