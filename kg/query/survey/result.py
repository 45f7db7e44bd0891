"""A survey: rows that also know their subject, their overview and how to cite them."""

import html
import re
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from kg.errors import KGError, UsageError
from kg.files.atomic import replacing
from kg.files.own_output import refuse_other_work, sealed
from kg.query.table.rows import Rows

if TYPE_CHECKING:
    from kg.query.survey.document import Document

ENDINGS = (".tex", ".bib", ".md", ".csv", ".json")


class Survey(Rows):
    """A row a paper. `subject` says what was understood, and `alternatives` what else is near."""

    def __init__(self, document: "Document", notes: list[str]) -> None:
        rows = document.rows()
        super().__init__(rows.columns, (list(row.values()) for row in rows), notes)
        self.subject = str(document.subject)
        self.alternatives = document.subject.alternatives
        self._whole = document

    @property
    def _document(self) -> "Document":
        """Without the rows that a program has taken out."""
        return self._whole.keeping({row["paper_id"] for row in self})

    @property
    def overview(self) -> str:
        """Papers a year, the usual benchmarks and baselines, and the commonest limitations."""
        return self._document.overview()

    def to_text(self, format: str = "table") -> str:
        """As for any rows, with the overview above a table, markdown or latex."""
        if format == "markdown":
            return self._document.markdown()
        if format == "latex":
            return self._document.latex(bibliography=None)
        return (f"{self.overview}\n" if format == "table" else "") + super().to_text(format)

    def to_bibtex(self) -> str:
        return self._document.bibtex()

    def save(self, path: str | PathLike[str], *, force: bool = False) -> list[Path]:
        """Write the format that the ending names, and a `.bib` beside a `.tex`; give the paths.

        Only with `force` does it write over a file of the user's, or one that they edited.
        """
        texts = self._files(Path(path))
        if not self:
            raise KGError("\n".join(["No paper fits, so nothing is written.", *self.notes]))
        for file in texts:
            refuse_other_work(file, "unedited survey", force)
        with ExitStack() as written:  # neither takes its place until both are whole
            for file, text in texts.items():
                written.enter_context(replacing(file)).write_bytes(text.encode())
        return list(texts)

    def _files(self, path: Path) -> dict[Path, str]:
        match path.suffix.lower():
            case ".tex":
                name = re.sub(r"[^\w.+-]+", "-", path.stem)  # BibTeX takes no space or comma
                table = sealed(self._document.latex(bibliography=name), "% {}")
                return {path: table, **self._files(path.with_name(f"{name}.bib"))}
            case ".bib":
                return {path: sealed(self.to_bibtex(), "% {}")}
            case ".md":
                return {path: sealed(self.to_text("markdown"), "<!-- {} -->")}
            case ".csv" | ".json" as ending:
                return {path: self.to_text(ending[1:])}
        raise UsageError(f"{path}: a survey's name ends in {', '.join(ENDINGS)}.")

    def _repr_html_(self) -> str:
        above = f'<pre style="white-space: pre-wrap">{html.escape(self.overview)}</pre>'
        return above + super()._repr_html_()
