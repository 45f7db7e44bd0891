"""A folder of weights: the shipped one, or one that `python -m kg.train` made."""

import hashlib
from functools import lru_cache
from os import PathLike
from pathlib import Path

from kg.errors import KGError

SHIPPED = Path(__file__).with_name("weights")
FILES = (
    "encoder.onnx",
    "spans.onnx",
    "linker.onnx",
    "tokenizer.json",
    "terms.npz",
    "calibration.json",
)

# Raise this with any change to the code that alters what the same weights extract.
_DECODER_VERSION = b"1"


def weights_folder(folder: str | PathLike[str] | None) -> Path:
    path = SHIPPED if folder is None else Path(folder)
    if missing := [name for name in FILES if not (path / name).is_file()]:
        raise KGError(
            f"{path}: not a model folder: it lacks {', '.join(missing)}. "
            "`python -m kg.train` makes one."
        )
    return path


def model_id(folder: Path) -> str:
    """Extractions are kept under this, so that another model never finds them."""
    try:
        return _content_hash(folder, tuple((folder / name).stat().st_mtime_ns for name in FILES))
    except OSError as error:
        raise KGError(f"{error.filename}: cannot be read: {error.strerror}.") from error


@lru_cache(maxsize=4)
def _content_hash(folder: Path, _last_changes: tuple[int, ...]) -> str:
    content = hashlib.sha256(_DECODER_VERSION)
    for name in FILES:
        content.update((folder / name).read_bytes())
    return content.hexdigest()[:16]
