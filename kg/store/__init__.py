"""The graph file, and the caches that are derived from it."""
