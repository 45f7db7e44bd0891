"""A cache that is an SQLite file, so that a look-up loads nothing."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kg.errors import KGError
from kg.records import GraphData
from kg.store.snapshot import Snapshot, collector_paused


def database_file(
    snapshot: Snapshot, name: str, fill: Callable[[sqlite3.Connection, GraphData], None]
) -> Path:
    def write(path: Path) -> None:
        try:
            with collector_paused(), closing(sqlite3.connect(path)) as database:
                database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
                fill(database, snapshot.data)
                database.commit()
        except sqlite3.Error as error:
            raise OSError(str(error)) from error

    return snapshot.cached(name, write)


@contextmanager
def open_database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield database
    except sqlite3.Error as error:
        raise KGError(f"{path}: {error}. Delete this file; it is made again.") from error
