"""Where the shipped files are, and how a file is written without ever being half there."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kg.errors import KGError

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """A path under `schema/`, `queries/` or `data/`: the wheel's copy, or else the checkout's."""
    packaged = _PACKAGE / "_shipped"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / name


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
