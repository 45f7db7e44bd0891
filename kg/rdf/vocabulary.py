"""What the schema's types and properties are called in RDF, as prefixed names."""

from dataclasses import dataclass

from kg.schema import EDGES, NODES, EdgeType, NodeType, Property

DEFAULT_BASE_IRI = "urn:abstract-kg:id:"

PREFIXES = {
    "kg": "urn:abstract-kg:ontology#",
    "dcterms": "http://purl.org/dc/terms/",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

# Every other property keeps its name, under kg:.
_BORROWED = {
    "name": "rdfs:label",
    "aliases": "skos:altLabel",
    "title": "dcterms:title",
    "abstract": "dcterms:abstract",
    "authors": "dcterms:creator",
    "paper": "prov:wasDerivedFrom",
}


@dataclass(frozen=True)
class Field:
    """A property whose values are literals."""

    term: str
    datatype: str
    required: bool
    repeats: bool = False


# What RDF holds beside the schema's properties.
_ADDED = {
    "paper": [Field("kg:byline", "xsd:string", required=False)],
    "entity": [Field("skos:prefLabel", "xsd:string", required=True)],
    "result": [Field("rdfs:label", "xsd:string", required=True)],
    "limitation": [Field("rdfs:label", "xsd:string", required=True)],
}


def expand(term: str) -> str:
    prefix, _, name = term.partition(":")
    return PREFIXES[prefix] + name


def property_term(name: str) -> str:
    return _BORROWED.get(name, f"kg:{name}")


def edge_term(edge_type: str) -> str:
    """BASED_ON is kg:basedOn."""
    first, *rest = edge_type.lower().split("_")
    return f"kg:{first}{''.join(map(str.capitalize, rest))}"


def node_fields(node: NodeType) -> list[Field]:
    identifier = Field("kg:id", "xsd:string", required=True)
    return [identifier, *map(_field, node.properties), *_ADDED.get(node.group, [])]


def statement_fields(edge: EdgeType) -> list[Field]:
    """Without the paper, which is a link and no literal."""
    return [_field(declared) for declared in edge.properties if declared.name != "paper"]


def all_fields() -> list[Field]:
    """One for each term."""
    fields = [field for node in NODES.values() for field in node_fields(node)]
    fields += [field for edge in EDGES.values() for field in statement_fields(edge)]
    return list({field.term: field for field in fields}.values())


def _field(declared: Property) -> Field:
    term = property_term(declared.name)
    if declared.kind == "list":
        # An empty list leaves no triple, so none can be demanded.
        return Field(term, "xsd:string", required=False, repeats=True)
    return Field(term, f"xsd:{declared.kind}", declared.required)
