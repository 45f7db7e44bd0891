"""The graph as an RDF file, or as an rdflib graph."""

from typing import TYPE_CHECKING, BinaryIO

from pyoxigraph import Literal, NamedNode, RdfFormat, serialize

from kg.rdf.dataset import resources, triples
from kg.rdf.jsonld import write_jsonld
from kg.rdf.terms import checked_base
from kg.rdf.vocabulary import PREFIXES, expand
from kg.records import GraphData, Provenance

if TYPE_CHECKING:
    import rdflib

_FORMATS = {".ttl": RdfFormat.TURTLE, ".nt": RdfFormat.N_TRIPLES, ".rdf": RdfFormat.RDF_XML}


def write_rdf(
    data: GraphData, provenance: Provenance, file: BinaryIO, ending: str, base_iri: str | None
) -> None:
    base = checked_base(base_iri)
    if ending == ".jsonld":
        write_jsonld(resources(data, base, provenance), file)
    else:
        prefixes = PREFIXES | {"id": base}
        serialize(triples(data, base, provenance), file, _FORMATS[ending], prefixes=prefixes)


def to_rdflib(
    data: GraphData, base_iri: str | None = None, provenance: Provenance | None = None
) -> "rdflib.Graph":
    """The triples of the files, in memory, with their prefixes bound."""
    import rdflib

    def converted(term: NamedNode | Literal) -> rdflib.URIRef | rdflib.Literal:
        if isinstance(term, NamedNode):
            return rdflib.URIRef(term.value)
        if term.language:
            return rdflib.Literal(term.value, lang=term.language)
        # To rdflib, "a" and "a"^^xsd:string differ, and its parsers give the first.
        datatype = term.datatype.value
        return rdflib.Literal(term.value, datatype=None if datatype == string else datatype)

    base, string = checked_base(base_iri), expand("xsd:string")
    graph = rdflib.Graph(bind_namespaces="none")
    for prefix, namespace in (PREFIXES | {"id": base}).items():
        graph.bind(prefix, namespace)
    for subject, pairs in resources(data, base, provenance or Provenance()):
        for predicate, value in pairs:
            graph.add((converted(subject), converted(predicate), converted(value)))
    return graph
