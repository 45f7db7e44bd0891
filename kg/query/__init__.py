"""Questions to a graph: Cypher, here or in Neo4j, and SPARQL; and their answers as tables."""
