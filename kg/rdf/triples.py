"""The nodes and edges of the graph as RDF."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pyoxigraph import NamedNode

from kg.rdf.addresses import same_paper
from kg.rdf.terms import Pair, Resource, Value, literal, node_iri, other_iri, pairs, term
from kg.rdf.vocabulary import (
    ADDRESS_PROPERTIES,
    STANDARD_EDGES,
    edge_term,
    node_classes,
    property_term,
)
from kg.records import Edge, GraphData, Node, Progress
from kg.schema import EDGES, NODES, Property, topic_named
from kg.store.identity import digest
from kg.text.iris import is_iri, web_iri

_NODES_A_REPORT = 500


def graph_resources(data: GraphData, base: str, progress: Progress | None) -> Iterator[Resource]:
    """Each node, then the facts that start there; last, the scheme of the topics."""
    iris = {node.id: node_iri(base, node.id) for node in data.nodes}
    scheme = other_iri(base, "scheme", "topics")
    outgoing: dict[str, list[Edge]] = defaultdict(list)
    for edge in data.edges:
        outgoing[edge.source].append(edge)
    done, total = 0, len(data.nodes) + len(data.edges)
    for place, node in enumerate(data.nodes):
        if progress and not place % _NODES_A_REPORT:
            progress(done, total)
        edges = outgoing.pop(node.id, [])
        done += 1 + len(edges)
        direct = [(one, iris[edge.target]) for edge in edges for one in _edge_predicates(edge.type)]
        # Several papers may state one fact, and a list may hold a value twice.
        yield iris[node.id], dict.fromkeys([*_describe_node(node, scheme), *direct])
        for edge in edges:
            if EDGES[edge.type].properties:
                yield _statement_iri(base, edge), dict.fromkeys(_describe_statement(edge, iris))
    if areas := [iris[node.id] for node in data.nodes if _is_area(node)]:
        described: dict[str, list[Value]] = {
            "rdf:type": [term("skos:ConceptScheme")],
            "dcterms:title": ["Topics of machine-learning research"],
            "skos:hasTopConcept": [*areas],
        }
        yield scheme, pairs(described)
    if progress:
        progress(total, total)


def _is_area(node: Node) -> bool:
    return node.type == "Topic" and not topic_named(node.label).area


def _describe_node(node: Node, scheme: NamedNode) -> Iterator[Pair]:
    declared, values = NODES[node.type], node.properties
    for name in node_classes(declared):
        yield term("rdf:type"), term(name)
    yield term("kg:id"), literal(node.id)
    if declared.group == "entity":
        yield term("skos:prefLabel"), literal(values["name"])
        # SKOS forbids a label to be both the preferred one and an alternative.
        values = values | {"aliases": [a for a in values["aliases"] if a != values["name"]]}
    elif declared.group == "paper":
        yield from _describe_paper(node)
    elif declared.group == "topic":
        yield from _describe_topic(node, scheme)
    else:
        yield term("rdfs:label"), literal(node.label)
    yield from _values(declared.properties, values)


def _describe_paper(paper: Node) -> Iterator[Pair]:
    for address in same_paper(paper.id, paper.properties):
        yield term("schema:sameAs"), NamedNode(address)
    if page := web_iri(paper.properties.get("url", "")):
        yield term("schema:url"), NamedNode(page)
    if authors := paper.properties.get("authors"):
        yield term("kg:byline"), literal("; ".join(authors))  # triples have no order


def _describe_topic(topic: Node, scheme: NamedNode) -> Iterator[Pair]:
    yield term("skos:prefLabel"), literal(topic.label)
    if scope := topic_named(topic.label).scope:
        yield term("skos:scopeNote"), literal(scope)
    yield term("skos:inScheme"), scheme
    if _is_area(topic):
        yield term("skos:topConceptOf"), scheme


def _describe_statement(edge: Edge, iris: dict[str, NamedNode]) -> Iterator[Pair]:
    yield term("rdf:type"), term("rdf:Statement")
    yield term("rdf:subject"), iris[edge.source]
    yield term("rdf:predicate"), _edge_predicates(edge.type)[0]
    yield term("rdf:object"), iris[edge.target]
    values = dict(edge.properties)
    yield _predicate("paper"), iris[values.pop("paper", edge.source)]
    yield from _values(EDGES[edge.type].properties, values)


def _statement_iri(base: str, edge: Edge) -> NamedNode:
    parts = (edge.source, edge.type, edge.target, edge.properties.get("paper", ""))
    return other_iri(base, "fact", digest("".join(f"{len(part)}:{part}" for part in parts)))


def _values(declared: Iterable[Property], values: dict[str, Any]) -> Iterator[Pair]:
    for wanted in declared:
        if (value := values.get(wanted.name)) is None:
            continue
        predicate = _predicate(wanted.name)
        for item in value if wanted.kind == "list" else [value]:
            if wanted.name not in ADDRESS_PROPERTIES:
                yield predicate, literal(float(item) if wanted.kind == "decimal" else item)
            elif iri := item if is_iri(item) else web_iri(item):
                yield predicate, NamedNode(iri)


@cache
def _predicate(property_name: str) -> NamedNode:
    return term(property_term(property_name))


@cache
def _edge_predicates(edge_type: str) -> list[NamedNode]:
    """Our own first."""
    return [term(name) for name in (edge_term(edge_type), STANDARD_EDGES.get(edge_type)) if name]
