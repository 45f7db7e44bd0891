"""What the schema's types and properties are called in RDF, as prefixed names."""

from dataclasses import dataclass, replace

from kg.schema import EDGES, NODES, EdgeType, NodeType, Property

DEFAULT_BASE_IRI = "urn:abstract-kg:id:"
ONTOLOGY_IRI = "urn:abstract-kg:ontology"

PREFIXES = {
    "kg": f"{ONTOLOGY_IRI}#",
    "cskg": "http://scholkg.kmi.open.ac.uk/cskg/ontology#",
    "dcterms": "http://purl.org/dc/terms/",
    "lpwc": "https://linkedpaperswithcode.com/class/",
    "mls": "http://www.w3.org/ns/mls#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

# Every other property keeps its name, under kg:.
_BORROWED = {
    "name": "rdfs:label",
    "aliases": "skos:altLabel",
    "links": "skos:exactMatch",
    "title": "dcterms:title",
    "abstract": "dcterms:abstract",
    "authors": "dcterms:creator",
    "paper": "prov:wasDerivedFrom",
}
ADDRESS_PROPERTIES = ("code", "links")  # their values are IRIs, not text
# These edges are also written in the terms that other tools know.
STANDARD_EDGES = {"IN_TOPIC": "dcterms:subject", "PART_OF": "skos:broader"}


@dataclass(frozen=True)
class Field:
    """A property other than an edge. Without a `datatype`, its values are IRIs."""

    term: str
    datatype: str | None
    required: bool = True
    repeats: bool = False
    value_class: str | None = None


def _link(term: str, value_class: str | None = None) -> Field:
    return Field(term, None, value_class=value_class)


def _optional(field: Field) -> Field:
    return replace(field, required=False)


def _any_number(field: Field) -> Field:
    return replace(field, required=False, repeats=True)


_LABEL, _PREFERRED_LABEL = Field("rdfs:label", "xsd:string"), Field("skos:prefLabel", "xsd:string")
_TITLE, _ENTITIES = Field("dcterms:title", "xsd:string"), Field("void:entities", "xsd:integer")
_TRIPLES = Field("void:triples", "xsd:integer")

# What RDF holds beside the schema's properties.
_ADDED = {
    "paper": [
        _optional(Field("kg:byline", "xsd:string")),
        _any_number(_link("schema:sameAs")),
        _optional(_link("schema:url")),
        _any_number(_link("dcterms:subject", "skos:Concept")),
    ],
    "entity": [_PREFERRED_LABEL],
    "result": [_LABEL],
    "limitation": [_LABEL],
    "topic": [
        _PREFERRED_LABEL,
        _optional(Field("skos:scopeNote", "xsd:string")),
        _link("skos:inScheme", "skos:ConceptScheme"),
        _optional(_link("skos:topConceptOf", "skos:ConceptScheme")),
        _optional(_link("skos:broader", "skos:Concept")),
    ],
}

# The classes of what is no node of the graph: the topics' scheme, and the description.
OTHER_CLASSES = {
    "skos:ConceptScheme": [
        _TITLE,
        replace(_link("skos:hasTopConcept", "skos:Concept"), repeats=True),
    ],
    "void:Dataset": [
        _TITLE,
        Field("void:uriSpace", "xsd:string"),
        _link("void:vocabulary"),
        _ENTITIES,
        _TRIPLES,
        _any_number(_link("void:classPartition")),
        _any_number(_link("void:propertyPartition")),
        _link("prov:wasGeneratedBy", "prov:Activity"),
        _optional(Field("kg:minConfidence", "xsd:decimal")),
        _any_number(Field("kg:venueFilter", "xsd:string")),
        _any_number(Field("kg:yearFilter", "xsd:integer")),
        _any_number(Field("kg:entityFilter", "xsd:string")),
        _any_number(Field("kg:topicFilter", "xsd:string")),
    ],
    "prov:Activity": [
        _LABEL,
        _link("prov:wasAssociatedWith", "prov:SoftwareAgent"),
        _optional(_link("prov:used", "kg:Extractor")),
    ],
    "prov:SoftwareAgent": [_LABEL, Field("schema:softwareVersion", "xsd:string")],
    "kg:Extractor": [_LABEL, Field("dcterms:identifier", "xsd:string")],
}
# A partition has no class, so that a file has one void:Dataset.
PARTITIONS = {
    "void:classPartition": [_link("void:class"), _ENTITIES],
    "void:propertyPartition": [_link("void:property"), _TRIPLES],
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


def node_classes(node: NodeType) -> list[str]:
    """Its own class first."""
    return [*(f"kg:{label}" for label in node.labels), *["skos:Concept"] * (node.group == "topic")]


def node_fields(node: NodeType) -> list[Field]:
    identifier = Field("kg:id", "xsd:string")
    return [identifier, *map(_field, node.properties), *_ADDED.get(node.group, [])]


def statement_fields(edge: EdgeType) -> list[Field]:
    """Without the paper, which every statement has."""
    return [_field(declared) for declared in edge.properties if declared.name != "paper"]


def all_fields() -> list[Field]:
    """One for each term."""
    groups = [
        *map(node_fields, NODES.values()),
        *map(statement_fields, EDGES.values()),
        *OTHER_CLASSES.values(),
        *PARTITIONS.values(),
    ]
    return list({field.term: field for group in groups for field in group}.values())


def _field(declared: Property) -> Field:
    term = property_term(declared.name)
    if declared.kind == "list":  # an empty list leaves no triple, so none can be demanded
        is_address = declared.name in ADDRESS_PROPERTIES
        return _any_number(Field(term, None if is_address else "xsd:string"))
    return Field(term, f"xsd:{declared.kind}", declared.required)
