"""Cypher: checks on a statement, and the embedded engine."""
