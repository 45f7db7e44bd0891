"""The graph as RDF: its vocabulary, triples, ontology, shapes and writers."""
