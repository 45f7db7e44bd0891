"""A value as one line of text that is safe to print."""

import json
import re
from typing import Any

# Control characters drive a terminal, and the direction marks reorder what it shows.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if isinstance(value, bool | dict):
        return printable(json.dumps(value, ensure_ascii=False, default=str))
    return printable(str(value))
