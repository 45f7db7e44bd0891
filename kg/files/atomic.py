"""Writing a file so that it is never half there, and stays what its owner made it."""

import errno
import os
import stat
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from kg.errors import KGError

_SCRATCH, _LOCK = ".kg-part", ".kg-lock"


@contextmanager
def replacing(path: Path, *, as_private_as: Path | None = None) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` once the block ends well.

    A link is followed, a read-only file is refused, and any other keeps its mode and owner.
    """
    target = Path(os.path.realpath(path))
    try:
        before = _writable_status(target)
        mode = before and stat.S_IMODE(before.st_mode)
        allowed = (as_private_as.stat().st_mode | 0o600) & 0o666 if as_private_as else 0o666
        with _scratch_beside(target) as scratch:
            scratch.touch(0o600 if before else allowed)
            mode = mode & (allowed | ~0o666) if mode else stat.S_IMODE(scratch.stat().st_mode)
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            if before:
                _give_owner(scratch, before)
            with suppress(OSError):  # a file system without modes
                scratch.chmod(mode)
            scratch.replace(target)
    except OSError as error:
        raise KGError(f"{path}: cannot be written: {error.strerror or error}.") from error


def _writable_status(target: Path) -> os.stat_result | None:
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if not (status.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "it is read-only")
    return status


def _give_owner(scratch: Path, like: os.stat_result) -> None:
    """As far as we may: anyone can pass a file to a group of theirs, and only root to a user."""
    if chown := getattr(os, "chown", None):
        with suppress(OSError):
            chown(scratch, -1, like.st_gid)
            chown(scratch, like.st_uid, -1)


@contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    """Its writer holds a lock that the system frees, so the next can tell what a kill left."""
    from filelock import FileLock

    for left in target.parent.glob(f".*{_LOCK}"):
        with suppress(OSError, NotImplementedError):  # above all, that its writer still runs
            with FileLock(left, timeout=0):
                for part in target.parent.glob(f"{left.stem}{_SCRATCH}*"):
                    part.unlink()
            left.unlink()
    lock = target.with_name(f".{uuid.uuid4().hex[:12]}{_LOCK}")
    scratch = lock.with_name(f"{lock.stem}{_SCRATCH}{target.suffix}")
    lock.touch()  # FileLock would make a missing folder
    try:
        with ExitStack() as stack:
            with suppress(OSError, NotImplementedError):  # a file system without locks
                stack.enter_context(FileLock(lock))
            yield scratch
    finally:
        for ours in (scratch, lock):
            with suppress(OSError):
                ours.unlink()
