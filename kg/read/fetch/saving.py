"""Writes fetched records: all of them, or no file."""

import gzip
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kg.errors import KGError, UsageError
from kg.files.atomic import replacing


def save(records: Iterable[dict[str, Any]], path: Path, force: bool) -> int:
    """Return how many there were. A path that cannot be written fails before any request."""
    if not path.name.lower().endswith((".jsonl", ".jsonl.gz")):
        raise UsageError(f"{path}: give a name that ends in .jsonl or .jsonl.gz.")
    _check_free(path, force)
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    count = 0
    with replacing(path) as scratch, opener(scratch, "wb") as file:
        for record in records:
            given = {field: value for field, value in record.items() if value}
            file.write(json.dumps(given, ensure_ascii=False).encode(errors="replace") + b"\n")
            count += 1
        _check_free(path, force)  # again, since a fetch takes minutes
    return count


def _check_free(path: Path, force: bool) -> None:
    """Even an earlier fetch is kept: its user may have edited it, and its source may be gone."""
    if not force and path.is_file() and path.stat().st_size:
        raise KGError(f"{path}: exists. Name another file with -o, or add --force to lose it.")
