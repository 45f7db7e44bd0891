"""Writing a file so that it is never half there."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import KGError


@contextmanager
def replacing(path: Path, *, alone: bool = False) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block ends well.

    A writer that is sure to be `alone` always gets the same one, and so clears what a kill left.
    """
    scratch = path.parent / f".{path.stem if alone else uuid.uuid4().hex[:12]}.part{path.suffix}"
    try:
        scratch.write_bytes(b"")
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise KGError(f"{path}: cannot be written: {error.strerror or error}.") from error
    finally:
        if scratch.exists():
            scratch.unlink()
