"""Author lists, however an export writes them, as names in the order "Given Family"."""

import re
from typing import Any

from kg.read import limits
from kg.read.markup import one_line, plain_text
from kg.read.markup.links import without_links
from kg.read.values import unpacked

_AND = re.compile(r",? (?:and|&) ")
_INITIALS = re.compile(r"(?:[A-Z]\.[ -]?){1,4}|[A-Z]{1,3}")
_SUFFIX = re.compile(r"(?:Jr|Sr)\.?|I{2,3}|IV")
_FAMILY_NAME = re.compile(r"(?:(?:[a-z]{1,3}|Van|Von|Der|De|La) ){0,3}\S+")
_SCOPUS_ID = re.compile(r" \(\d{6,12}\)")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_NO_NAME = re.compile(r"^(?:and |others$)|,? ?\bet al\.?$|,? ?(?:\.\.\.|…)$")
_NAME_KEYS = ("name", "display_name", "literal", "fullname", "full_name", "fullName", "text")
_PART_KEYS = """given first firstName first_name middle dropping-particle non-dropping-particle
    family last lastName last_name suffix""".split()


def written_names(value: Any) -> list[str]:
    """The names as the file writes them. A text past the limit of size stays in one piece."""
    value = unpacked(value)
    if isinstance(value, str):
        return [value] if len(value) > limits.AUTHORS_CHARACTERS else _split(value)
    return [_name(author) for author in (value if isinstance(value, list) else [value])]


def author_names(written: list[str]) -> tuple[str, ...]:
    names = (_NO_NAME.sub("", plain_text(without_links(name))) for name in written)
    return tuple(filter(None, map(_given_first, names)))


def _name(author: Any) -> str:
    if isinstance(author, dict) and isinstance(author.get("author"), dict):  # OpenAlex
        author = author["author"]
    if isinstance(author, dict):
        parts = {key: part for key, part in author.items() if part and isinstance(part, str)}
        whole = next((parts[key] for key in _NAME_KEYS if key in parts), None)
        joined = " ".join(parts[key] for key in _PART_KEYS if key in parts)
        return whole or re.sub("(?<=['’-]) ", "", joined)  # the particles d' and al-
    return author if isinstance(author, str) else ""


def _split(text: str) -> list[str]:
    if text.startswith(("['", '["')):  # a list that pandas wrote into a cell
        return [single or double for single, double in _QUOTED.findall(one_line(text))]
    if _is_a_name_a_line(lines := text.strip().splitlines()):
        return lines
    # First, since an entity ends in a semicolon.
    text = _NO_NAME.sub("", plain_text(without_links(_SCOPUS_ID.sub("", text))))
    for separator in ";|·；、，":
        if separator in text:
            return [name for name in text.split(separator) if name]
    return [name for part in _AND.split(text) for name in _split_at_commas(part)]


def _is_a_name_a_line(lines: list[str]) -> bool:
    """As against one list that is wrapped."""
    if any(
        line[:1].isspace() or line.endswith(",") or re.search(r"[;|]|\band\b", line)
        for line in lines
    ):
        return False
    return len(lines) > 1 and {line.count(",") for line in lines} in ({0}, {1})


def _split_at_commas(text: str) -> list[str]:
    parts: list[str] = []
    for part in filter(None, map(str.strip, text.split(","))):
        if parts and _SUFFIX.fullmatch(part):
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    if _are_inverted([part.partition(",")[0] for part in parts]):
        return [", ".join(pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _are_inverted(parts: list[str]) -> bool:
    """Whether family and given names take turns: "Lovelace, Ada" or "Lee, Ann Marie, Kim, Bo"."""
    if len(parts) % 2 or any(part.lower() == part.upper() for part in parts):  # 张三 is whole
        return False
    families, given = parts[::2], parts[1::2]
    return all(map(_FAMILY_NAME.fullmatch, families)) or not any(" " in name for name in given)


def _given_first(name: str) -> str:
    if "," not in name:
        return name
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts if _SUFFIX.fullmatch(part)]
    rest = [part for part in parts if not _SUFFIX.fullmatch(part)]
    return " ".join(rest[::-1] + suffixes) if len(rest) <= 2 else name
