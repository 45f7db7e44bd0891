"""From Neo4j's Cypher to the part of it that kglite answers as Neo4j does.

A query is written anew from its tree, so nothing reaches the engine that is not known here.
"""
