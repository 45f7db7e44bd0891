"""Arguments as callers write them."""

from collections.abc import Iterable
from typing import Any


def several(values: Iterable[Any] | int) -> list[Any]:
    """Callers will write `venues="ICLR"` and `years=2025`."""
    return [values] if isinstance(values, str | int) else list(values)
