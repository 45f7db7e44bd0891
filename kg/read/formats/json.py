"""JSON and JSON Lines: records, bare or anywhere inside a wrapper."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from kg.errors import KGError
from kg.read import limits
from kg.read.columns import Columns
from kg.read.formats.services import Record, flattened
from kg.read.paper import NO_ABSTRACT
from kg.read.records import Records
from kg.read.source import Source
from kg.records import Paper, Skipped

_DECODER = json.JSONDecoder(strict=False)  # people paste line breaks into strings
_SPACE = re.compile(r"\s*")
_NO_ABSTRACT_IN = re.compile("title|note|publisher|license|keywords|bibtex", re.IGNORECASE)
_TOO_DEEP = f"nested deeper than the limit of {limits.NESTING} levels"
_LINES_TO_TELL_BY = 20
_WORDS_OF_A_SENTENCE = 5


def read(source: Source, records: Records) -> Iterator[Paper | Skipped]:
    lines = source.lines()
    first = list(islice(lines, _LINES_TO_TELL_BY))
    if _is_a_value_a_line(first):
        for number, line in enumerate(chain(first, lines), 1):
            if line.strip():
                yield from _read_line(line, source.place(number), records)
    else:
        yield from _read_document(source, source.joined(chain(first, lines)), records)


def _is_a_value_a_line(lines: list[str]) -> bool:
    written = [line.rstrip() for line in lines if line.strip()]
    if len(written) < 2 or written[0].endswith(("[", "{")):
        return False
    if written[0].lstrip().startswith("[") and not written[0].endswith("]"):
        return False
    whole = [line for line in written if line.lstrip()[0] + line[-1] in ("{}", "[]", '""')]
    return len(whole) * 2 >= len(written)


def _read_line(line: str, place: str, records: Records) -> Iterator[Paper | Skipped]:
    try:
        found = _search_all(_DECODER.decode(line.rstrip(", \n")), records.columns)
    except RecursionError:
        yield Skipped(place, _TOO_DEEP)
    except ValueError as error:
        cause = "cut short" if not line.endswith("\n") else _cause(error)
        yield Skipped(place, f"a broken line of JSON ({cause})")
    else:
        for number, record in enumerate(found, 1):
            yield _paper(record, f"{place}, record {number}" if found[1:] else place, records)


def _read_document(source: Source, text: str, records: Records) -> Iterator[Paper | Skipped]:
    try:
        found = [one for value in _values(text) for one in _search_all(value, records.columns)]
    except RecursionError as error:
        raise KGError(f"{source.name}: is {_TOO_DEEP}.") from error
    except json.JSONDecodeError as error:
        place = source.place(error.lineno)
        if error.msg.startswith("Unterminated") or not text[error.pos :].strip():
            raise KGError(
                f"{place}: the JSON is cut short. Export or download it again."
            ) from error
        text_there = text[error.pos : error.pos + 30].split("\n")[0]
        raise KGError(
            f"{place}: is not valid JSON ({_cause(error)}, at {text_there!r}). Mend or remove that."
        ) from error
    except ValueError as error:
        raise KGError(f"{source.name}: is not valid JSON ({_cause(error)}).") from error
    for number, record in enumerate(found, 1):
        yield _paper(record, f"{source.name}, record {number}", records)


def _values(text: str) -> Iterator[Any]:
    """Usually one; `jq` and appended downloads give several in a row."""
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = _DECODER.raw_decode(text, space.end())
        yield value


def _cause(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at').lower()}, column {error.colno}"
    return "a number with thousands of digits"


def _paper(record: Any, place: str, records: Records) -> Paper | Skipped:
    if isinstance(record, str) and " " in record:
        record = {records.columns.chosen.get("abstract", "abstract"): record}
    if not isinstance(record, dict):
        return Skipped(place, "not a JSON object")
    if "abstract" not in records.columns.match(record):
        return Skipped(place, NO_ABSTRACT + _hint(record, records.columns))
    return records.paper(records.fields(record), place)


def _hint(record: Record, columns: Columns) -> str:
    """Point to a key of an unknown name that holds what could be the abstract."""
    known = {name for names in columns.match(record).values() for name in names}
    spaces = {
        key: value.count(" ")
        for key, value in record.items()
        if isinstance(value, str) and key not in known and not _NO_ABSTRACT_IN.search(key)
    }
    wordiest = max(spaces, key=spaces.__getitem__, default="")
    if spaces.get(wordiest, 0) < _WORDS_OF_A_SENTENCE:
        return ""
    return f"; if {wordiest[:40]!r} holds it, say so with --column abstract=NAME"


def _search_all(value: Any, columns: Columns) -> list[Any]:
    """The records in `value`; failing any, its items, so that each is reported."""
    found = _search(value, columns, 0, "abstract") or _search(value, columns, 0, "title")
    return found or (value if isinstance(value, list) else [value])


def _search(value: Any, columns: Columns, depth: int, field: str) -> list[Any]:
    """The outermost objects that have `field`, and their fellows in a list, which should."""
    if depth > limits.NESTING:
        raise RecursionError
    if isinstance(value, list):
        return _search_fellows(value, columns, depth, field)
    if not isinstance(value, dict):
        return []
    record = _flattened(value, columns)
    names = columns.match(record).get(field, [])
    if field == "abstract" and names and columns.is_sure(names[0]):
        return _by_columns(record, names[0]) or [record]
    if value and all(isinstance(inner, dict) for inner in value.values()) and _are_alike(value):
        return _search_fellows(list(value.values()), columns, depth, field)
    found = [each for inner in value.values() for each in _search(inner, columns, depth + 1, field)]
    if names and (not found or any(key in record for key in ("id", "doi", "DOI", "authors"))):
        return [record]
    shared = {key: value[key] for key in ("venue", "year") if key in value}
    return [shared | each if shared and isinstance(each, dict) else each for each in found]


def _search_fellows(items: list[Any], columns: Columns, depth: int, field: str) -> list[Any]:
    found = [_search(item, columns, depth + 1, field) for item in items]
    if not any(found):
        return []
    return [
        record
        for item, records in zip(items, found, strict=True)
        for record in records or [_flattened(item, columns) if isinstance(item, dict) else item]
    ]


def _flattened(value: Record, columns: Columns) -> Record:
    """A key that the user names keeps its own value, unless that is nested."""
    named = {
        key: inner
        for key, inner in (value.items() if columns.chosen else ())
        if columns.is_chosen(key) and not isinstance(inner, dict | list)
    }
    return flattened(value) | named if named else flattened(value)


def _are_alike(objects: dict[str, Record]) -> bool:
    """Whether these are records keyed by their ids, and not the parts of a wrapper."""
    return bool(set.intersection(*map(set, objects.values())))


def _by_columns(table: Record, abstract_key: str) -> list[Record]:
    """The rows of a table that pandas wrote a column at a time: {"abstract": {"0": ...}}."""
    rows = table[abstract_key]
    if not isinstance(rows, dict) or not all(row.isdigit() for row in rows):
        return []
    cells = {name: column for name, column in table.items() if isinstance(column, dict)}
    return [{name: column[row] for name, column in cells.items() if row in column} for row in rows]
