"""The answer to a query."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from kg.errors import KGError, UsageError

FORMATS = ("table", "csv", "json", "markdown", "latex")


@dataclass(frozen=True)
class Asked:
    """A ready question and its parameters, with the `name` and `type` of what it is about."""

    question: str = ""
    values: dict[str, Any] = field(default_factory=dict)


class Rows(list[dict[str, Any]]):
    """A list of dicts keyed by column, which knows its `columns` even when it is empty.

    `notes` holds remarks for a person, such as what else a name could have meant.
    """

    def __init__(
        self, columns: Iterable[str], values: Iterable[Sequence[Any]], notes: Iterable[str] = ()
    ) -> None:
        self.columns = list(columns)
        self.notes = list(notes)
        self.asked = Asked()
        super().__init__(dict(zip(self.columns, row, strict=True)) for row in values)

    def to_text(self, format: str = "table") -> str:
        """The rows as a plain table, or as csv, json, markdown or latex."""
        from kg.query.table.formats import WRITERS

        if format not in FORMATS:
            raise UsageError(f'"{format}" is no format. The formats: {", ".join(FORMATS)}.')
        return WRITERS[format](self.columns, self)

    def to_pandas(self) -> Any:
        """A DataFrame, if pandas is installed."""
        try:
            import pandas
        except ImportError:
            raise KGError("to_pandas() needs pandas: pip install pandas") from None
        return pandas.DataFrame(list(self), columns=self.columns)

    def plot(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Draw the answer as a `.png`, `.svg` or `.pdf`; with `force`, over any file."""
        from kg.query.table.plots import save_plot

        save_plot(self, Path(path), force)

    def _repr_html_(self) -> str:
        from kg.query.table.formats import html_table

        return html_table(self.columns, self)

    def _repr_markdown_(self) -> str:
        return self.to_text("markdown")
