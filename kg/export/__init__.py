"""A part of a graph, and a graph as JSON or GraphML."""
