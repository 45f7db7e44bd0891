"""`python -m kg.export.rdf` writes the ontology and the shapes anew."""

from kg.export.rdf.ontology import ontology
from kg.export.rdf.shapes import shapes
from kg.files import replacing, shipped

GENERATED = {"schema/ontology.ttl": ontology, "schema/shapes.ttl": shapes}

if __name__ == "__main__":
    for name, generate in GENERATED.items():
        with replacing(shipped(name)) as scratch:
            scratch.write_bytes(generate().encode())
