"""A JSON list too long to hold in memory."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import msgspec


def write_list(items: Iterable[dict[str, Any]], file: BinaryIO) -> None:
    """One item a line, so that `diff` and `grep` work on the file."""
    file.write(b"[")
    for place, item in enumerate(items):
        file.write((b",\n" if place else b"\n") + msgspec.json.encode(item))
    file.write(b"\n]")
