"""The text of a cell or a JSON value, whatever its type."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

_NOTHING = re.compile(r"n/?a|#n/a|nan|none|null|[-–—?]*", re.IGNORECASE)
_WRITTEN_OBJECT = re.compile(r"""\[?\{["'][^\n]{1,200}?["']: ?""")
_TEXT_KEYS = ("name", "display_name", "text", "value")
_LONGEST_OBJECT = 500_000


def has_value(value: Any) -> bool:
    if isinstance(value, str):
        return not _NOTHING.fullmatch(value.strip())
    if type(value) in (int, float):
        return bool(value == value)  # NaN is pandas' empty cell
    return bool(value)


def as_text(value: Any) -> str:
    """Also of a list of sentences, an object with a name, or OpenAlex's index of words."""
    value = unpacked(value)
    if isinstance(value, list):
        return " ".join(part for part in value if isinstance(part, str))
    if isinstance(value, dict):
        if all(isinstance(places, list) for places in value.values()):
            return _from_inverted_index(value)
        value = next((value[key] for key in _TEXT_KEYS if key in value), None)
    if not has_value(value) or isinstance(value, bool | dict | list):
        return ""
    return str(value)


def unpacked(value: Any) -> Any:
    """The object that a script wrote into a cell, as JSON or as Python prints it; else `value`."""
    if isinstance(value, str) and _WRITTEN_OBJECT.match(value) and len(value) < _LONGEST_OBJECT:
        for parse in (json.loads, ast.literal_eval):
            with (
                suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
                warnings.catch_warnings(action="ignore"),
            ):
                return parse(value)
    return value


def _from_inverted_index(index: dict[Any, list[Any]]) -> str:
    """Each word comes with the list of its positions."""
    placed = [
        (position, str(word))
        for word, positions in index.items()
        for position in positions
        if isinstance(position, int)
    ]
    return " ".join(word for _, word in sorted(placed))
