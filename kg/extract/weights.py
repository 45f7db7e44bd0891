"""A folder of weights: the shipped one, or one that `python -m kg.train` made."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from os import PathLike
from pathlib import Path

import msgspec

from kg.errors import KGError

SHIPPED = Path(__file__).with_name("weights")
NETWORKS = ("encoder", "spans", "linker", "paper")
FILES = (
    *(f"{network}.onnx" for network in NETWORKS),
    "tokenizer.json",
    "terms.npz",
    "topics.npz",
    "calibration.json",
    "meta.json",
)

# Raise this with any change to the networks' inputs or outputs: older weights are then refused.
FEATURE_VERSION = 2
# Raise this with any change to the code that alters what the same weights extract.
_DECODER_VERSION = b"2"


@dataclass(frozen=True)
class EncoderShape:
    pieces: int
    size: int
    head_size: int
    heads: tuple[int, ...]  # of each layer, since pruning leaves them unequal
    inner_sizes: tuple[int, ...]
    epsilon: float


@dataclass(frozen=True)
class Meta:
    """`meta.json`: how the weights were made."""

    feature_version: int
    encoder: str
    encoder_shape: EncoderShape
    labels: dict[str, int]  # the abstracts of each label file
    held_out: list[str]
    steps: int  # those of the model that it started from included
    seed: int
    scores: dict[str, float]  # F1 on the held-out labels, which the calibration was fitted on

    def save(self, folder: Path) -> None:
        (folder / "meta.json").write_bytes(msgspec.json.format(msgspec.json.encode(self)) + b"\n")


def read_meta(folder: Path) -> Meta:
    path = folder / "meta.json"
    try:
        meta = msgspec.json.decode(path.read_bytes(), type=Meta)
    except msgspec.DecodeError as error:
        raise KGError(f"{path}: not as `python -m kg.train` writes it: {error}.") from error
    if meta.feature_version != FEATURE_VERSION:
        raise KGError(
            f"{folder}: trained on features of version {meta.feature_version}, and this "
            f"release makes version {FEATURE_VERSION}. Train it again with `python -m kg.train`."
        )
    return meta


def weights_folder(folder: str | PathLike[str] | None) -> Path:
    path = SHIPPED if folder is None else Path(folder)
    if missing := [name for name in FILES if not (path / name).is_file()]:
        raise KGError(
            f"{path}: not a model folder: it lacks {', '.join(missing)}. "
            "`python -m kg.train` makes one; one from an earlier release must be trained again."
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
