"""Where the files are that ship beside the code."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def shipped(name: str) -> Path:
    """A path under `schema/`, `queries/` or `data/`: the wheel's copy, or else the checkout's."""
    packaged = _PACKAGE / "_shipped"
    return (packaged if packaged.is_dir() else _PACKAGE.parent) / name
