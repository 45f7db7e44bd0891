"""Whether a file is a graph that this release reads, told by its first bytes."""

import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import KGError

APPLICATION_ID = int.from_bytes(b"akg1")
FORMAT = 2
_users: Counter[str] = Counter()  # of each graph file, in this process
_counting_users = threading.Lock()


def check_format(path: Path) -> None:
    with in_use(path):
        pass


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Check a file only for its first user: closing any handle drops all our POSIX locks on it."""
    file = os.path.realpath(path)
    with _counting_users:
        if not _users[file]:
            _check_header(path)
        _users[file] += 1
    try:
        yield
    finally:
        with _counting_users:
            _users[file] -= 1


def _check_header(path: Path) -> None:
    """By the header alone, so that SQLite never touches a file that is not ours."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
    except FileNotFoundError:
        raise KGError(
            f"{path}: no such graph. Make one with `kg build INPUT`, or name it with -g."
        ) from None
    except OSError as error:
        raise KGError(f"{path}: cannot be read: {error.strerror}.") from error
    if (
        not header.startswith(b"SQLite format 3\0")
        or int.from_bytes(header[68:72]) != APPLICATION_ID
    ):
        raise KGError(f"{path}: not a graph that `kg build` made. Name another file with -g.")
    if (version := int.from_bytes(header[60:64])) > FORMAT:
        raise KGError(
            f"{path}: saved by a newer abstract-kg (format {version}; this one reads {FORMAT}). "
            "Upgrade to open it."
        )
