"""Where a file is, in words that stay true when its whole project is moved."""

import os
from pathlib import Path


def folder_of(file: Path) -> Path:
    return Path(os.path.realpath(file)).parent


def path_from(folder: Path, path: Path) -> str:
    real = os.path.realpath(path)
    try:
        return Path(os.path.relpath(real, folder)).as_posix()
    except ValueError:  # on another drive
        return Path(real).as_posix()
