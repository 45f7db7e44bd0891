"""A Neo4j server: connecting, loading, querying, and the style for its Browser."""
