"""One input's records to papers, with a note of the columns that went unused."""

from collections.abc import Iterable, Mapping
from typing import Any

from kg.read.columns import Columns
from kg.read.paper import make_paper
from kg.read.values import as_text, has_value
from kg.records import Paper, Skipped

_EXPECTED = ("title", "year", "authors")
# A value need not be one of these, as "in press" is no year, so all their columns are looked in.
_SEARCHED = ("year", "doi")
_NAMES_SHOWN = 30


def listed(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names if name]
    return ", ".join(shown[:_NAMES_SHOWN] + ["..."] * (len(shown) > _NAMES_SHOWN))


class Records:
    """A record is a row, an object or an entry, under the file's own names."""

    def __init__(self, columns: Columns) -> None:
        self.columns = columns
        self._unused: dict[str, None] = {}
        self._empty = set(_EXPECTED)  # in every paper so far
        self._unmet = list(columns.chosen.values())
        self._has_papers = False
        self.doubts: list[str] = []  # what a reader had to guess

    def fields(self, record: Mapping[str, Any]) -> dict[str, Any]:
        matched = self.columns.match(record)
        fields: dict[str, Any] = {}
        for field, names in matched.items():
            values = [record[name] for name in names if has_value(record[name])]
            if field in _SEARCHED:
                fields[field] = "; ".join(as_text(value) for value in values)
            else:
                fields[field] = values[0] if values else None
        if "id" in matched and self.columns.is_chosen(matched["id"][0], "id"):
            fields["chosen_id"] = fields.pop("id")
        self._note(record, matched)
        return fields

    def paper(
        self, fields: Mapping[str, Any], place: str, *, bibtex: bool = False
    ) -> Paper | Skipped:
        paper = make_paper(fields, place, bibtex=bibtex)
        if isinstance(paper, Paper):
            self._has_papers = True
            self._empty = {field for field in self._empty if not getattr(paper, field)}
        return paper

    def remarks(self) -> list[str]:
        """What a user should check, or could mend with --column, once all is read."""
        if not self._has_papers:
            return self.doubts
        remarks = [f"has no {name!r}, which --column names." for name in self._unmet]
        empty = [field for field in _EXPECTED if field in self._empty]
        if empty and self._unused:
            remarks.append(
                f"no paper has {' or '.join(map(_with_article, empty))}. Columns not used: "
                f"{listed(self._unused)}. Name one with --column {empty[0]}=NAME."
            )
        return self.doubts + remarks

    def _note(self, record: Mapping[str, Any], matched: dict[str, list[str]]) -> None:
        if self._unmet:
            lacking = self.columns.lacking(record)
            self._unmet = [name for name in self._unmet if name in lacking]
        if self._empty and len(self._unused) <= _NAMES_SHOWN:
            used = {name for names in matched.values() for name in names}
            for name, value in record.items():
                if name and name not in used and has_value(value):
                    self._unused[name] = None


def _with_article(field: str) -> str:
    return field if field.endswith("s") else f"a {field}"
