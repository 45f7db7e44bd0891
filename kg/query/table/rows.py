"""The answer to a query."""

from collections.abc import Iterable, Sequence
from typing import Any

from kg.errors import UsageError

FORMATS = ("table", "csv", "json", "markdown", "latex")


class Rows(list[dict[str, Any]]):
    """A list of dicts keyed by column, which knows its `columns` even when it is empty.

    `notes` holds remarks for a person, such as what else a name could have meant.
    """

    def __init__(
        self, columns: Iterable[str], values: Iterable[Sequence[Any]], notes: Iterable[str] = ()
    ) -> None:
        self.columns = list(columns)
        self.notes = list(notes)
        super().__init__(dict(zip(self.columns, row, strict=True)) for row in values)

    def to_text(self, format: str = "table") -> str:
        """The rows as a plain table, or as csv, json, markdown or latex."""
        from kg.query.table.formats import WRITERS

        if format not in FORMATS:
            raise UsageError(f'"{format}" is no format. The formats: {", ".join(FORMATS)}.')
        return WRITERS[format](self.columns, self)

    def _repr_markdown_(self) -> str:
        return self.to_text("markdown")
