"""`python -m kg.rdf` writes the ontology and the shapes anew."""

from kg.files.atomic import replacing
from kg.files.shipped import shipped
from kg.rdf.ontology import ontology
from kg.rdf.shapes import shapes

GENERATED = {"schema/ontology.ttl": ontology, "schema/shapes.ttl": shapes}

if __name__ == "__main__":
    for name, generate in GENERATED.items():
        with replacing(shipped(name)) as scratch:
            scratch.write_bytes(generate().encode())
