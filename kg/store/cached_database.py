"""A cache that is an SQLite file, so that a look-up loads nothing."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kg.errors import KGError


@contextmanager
def new_database(scratch: Path, earlier: Path | None = None) -> Iterator[sqlite3.Connection]:
    """Empty, or a copy of `earlier`. It needs no journal, since a failed one is thrown away."""
    if earlier:
        shutil.copyfile(earlier, scratch)
    else:
        scratch.write_bytes(b"")
    try:
        with closing(sqlite3.connect(scratch)) as database:
            database.executescript(
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;"
            )
            yield database
            database.commit()
    except sqlite3.Error as error:
        raise OSError(str(error)) from error


@contextmanager
def open_database(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path)) as database:
            yield database
    except sqlite3.Error as error:
        raise KGError(f"{path}: {error}. Delete this file; it is made again.") from error
