"""Author lists, however an export writes them, as names in the order "Given Family"."""

import re
from typing import Any

from kg.read.markup import one_line, plain_text

_AND = re.compile(r",? (?:and|&) ")
_INITIALS = re.compile(r"(?:[A-Z]\.[ -]?){1,4}|[A-Z]{1,3}")
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|I{2,3}|IV")
_SCOPUS_ID = re.compile(r" \(\d{6,12}\)")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_NAME_KEYS = ("name", "display_name", "literal", "fullname", "full_name", "text")
_PART_KEYS = ("given", "first", "firstName", "non-dropping-particle", "family", "last", "lastName")


def author_names(value: Any) -> tuple[str, ...]:
    written = _split(one_line(value)) if isinstance(value, str) else value
    if not isinstance(written, list):
        written = [written]
    names = (_given_first(plain_text(_name(author))) for author in written)
    return tuple(name for name in names if name and name not in ("others", "et al."))


def _name(author: Any) -> str:
    if isinstance(author, dict) and isinstance(author.get("author"), dict):  # OpenAlex
        author = author["author"]
    if isinstance(author, dict):
        parts = {key: part for key, part in author.items() if part and isinstance(part, str)}
        whole = next((parts[key] for key in _NAME_KEYS if key in parts), None)
        return whole or " ".join(parts[key] for key in _PART_KEYS if key in parts)
    return author if isinstance(author, str) else ""


def _split(text: str) -> list[str]:
    text = _SCOPUS_ID.sub("", text)
    if text.startswith(("['", '["')):  # a list that pandas wrote into a cell
        return [single or double for single, double in _QUOTED.findall(text)]
    text = plain_text(text)  # first, since an entity ends in a semicolon
    for separator in ";|·":
        if separator in text:
            return text.split(separator)
    return [name for part in _AND.split(text) for name in _split_at_commas(part)]


def _split_at_commas(text: str) -> list[str]:
    parts = [part.strip() for part in text.split(",") if part.strip()]
    named = [part for part in parts if not _SUFFIX.fullmatch(part)]
    if len(named) == 2 and not all(" " in part for part in named):
        return [text]  # "Lovelace, Ada"
    names: list[str] = []
    for part in parts:
        if names and (_INITIALS.fullmatch(part) or _SUFFIX.fullmatch(part)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _given_first(name: str) -> str:
    if "," not in name:
        return name
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    rest = [part for part in parts if not _SUFFIX.fullmatch(part)]
    return " ".join(rest[::-1] + suffixes) if len(rest) <= 2 else name
