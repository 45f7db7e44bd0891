"""All Extractions and the user's corrections to one graph, whatever order they come in."""

import sqlite3

from kg.records import Contents
from kg.resolve.joining import Joining
from kg.resolve.lexicon import Lexicon, shipped_lexicon


def join(
    database: sqlite3.Connection, contents: Contents, version: str, lexicon: Lexicon | None = None
) -> None:
    """Make `database` hold the graph of `contents`, as the edition `version` of its `Parts`.

    It is empty, or was last joined with the same lexicon. The graph is the same either way.
    """
    Joining(database, contents, version, lexicon or shipped_lexicon()).run()
