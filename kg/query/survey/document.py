"""A survey's content, as rows and as text to hand in."""

from collections.abc import Callable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any
from urllib.parse import quote

from kg.export.bibtex import bibtex_entry
from kg.query.survey import overview
from kg.query.survey.grouping import grouped
from kg.query.survey.members import Member
from kg.query.survey.subject import Subject
from kg.query.table.cells import cell_text, printable
from kg.query.table.formats import markdown_table, markdown_text
from kg.query.table.latex import document, longtable
from kg.query.table.rows import Rows
from kg.schema import KEY_SENTENCES
from kg.text.latex import latex_text

COLUMNS = """paper year venue kind proposes problem contribution finding builds_on models
    benchmarks baselines claims code group doubtful why url citekey paper_id""".split()
# On a page, these share one cell, since most papers have only some of them.
_DETAILS = ("proposes", "builds_on", "models", "benchmarks", "baselines", "claims", "code")
_HEADER = ["Paper", "Problem", "Contribution", "Finding", "Details"]
_SHARES = [0.19, 0.18, 0.22, 0.21, 0.2]
_LIMITATIONS = "Limitations that most papers note"

Row = dict[str, Any]


def _row(member: Member, group: str) -> list[Any]:
    paper = member.digest
    own = paper.properties | {
        "paper": paper.properties["name"],
        "proposes": [role.name for role in paper.roles if role.edge == "PROPOSES"],
        "builds_on": [role.name for role in paper.builds_on],
        "models": [role.name for role in paper.models],
        "benchmarks": overview.benchmarks(paper),
        "baselines": overview.baselines(paper),
        "claims": paper.claims,
        "code": paper.properties.get("code", []),
        "group": group,
        "doubtful": member.is_doubtful,
        "why": member.why,
        "citekey": paper.citation_key,
        "paper_id": paper.id,
    }
    return [own.get(column) for column in COLUMNS]


class Document:
    def __init__(self, subject: Subject, members: list[Member]) -> None:
        self.subject, self._members = subject, members
        self._groups = grouped(members, subject)
        sure = [member.digest for member in members if not member.is_doubtful]
        self._figures, self._limitations = overview.figures(sure), overview.limitations(sure)
        doubtful = len(members) - len(sure)
        self._count = f"{len(sure):,} paper{'s' * (len(sure) != 1)} on “{subject.name}”"
        self._count += f", and {doubtful:,} doubtful, which come last." if doubtful else "."

    def keeping(self, paper_ids: set[str]) -> "Document":
        kept = [member for member in self._members if member.digest.id in paper_ids]
        return self if len(kept) == len(self._members) else Document(self.subject, kept)

    def rows(self) -> Rows:
        groups = self._groups.items()
        return Rows(COLUMNS, (_row(member, group) for group, its in groups for member in its))

    def overview(self) -> str:
        lines = [self._count, *(f"{heading}: {line}" for heading, line in self._figures.items())]
        lines += [f"{_LIMITATIONS}:"] * bool(self._limitations)
        lines += [
            f'  {one.heading}: "{one.sentence}" [{one.source.id}]' for one in self._limitations
        ]
        return "".join(f"{printable(line)}\n" for line in lines)

    def bibtex(self) -> str:
        papers = (member.digest for its in self._groups.values() for member in its)
        return "\n".join(bibtex_entry(paper.citation_key, paper.properties) for paper in papers)

    def markdown(self) -> str:
        def title(row: Row) -> str:
            name = markdown_text(row["paper"])
            is_address = (row["url"] or "").startswith(("http://", "https://"))
            linked = f"[{name}]({quote(row['url'], safe=':/?=&#%')})" if is_address else name
            return f"{linked} ({markdown_text(row['paper_id'])})"

        text = markdown_text
        lines = [f"# {text(self.subject.name)}", "", text(self._count), ""]
        lines += [f"- **{heading}:** {text(line)}" for heading, line in self._figures.items()]
        lines += [f"- **{_LIMITATIONS}:**"] * bool(self._limitations)
        lines += [
            f'  - *{text(one.heading)}*: "{text(one.sentence)}" ({text(one.source.id)})'
            for one in self._limitations
        ]
        for group, rows in self._sections():
            cells = [_cells(row, title(row), text, "**{}**", " · ") for row in rows]
            lines += ["", f"## {text(group)}", "", markdown_table([_HEADER, *cells]).rstrip()]
        return "\n".join(lines) + "\n"

    def latex(self, bibliography: str | None) -> str:
        """It cites only if there is a `bibliography`, the name of a `.bib` file."""

        def text(value: Any) -> str:
            return latex_text(cell_text(value))

        def cite(key: str) -> str:
            return f"~\\cite{{{key}}}" if bibliography else ""

        paragraphs = [f"\\section*{{{text(self.subject.name)}}}", text(self._count)]
        paragraphs += [f"\\textbf{{{name}:}} {text(line)}" for name, line in self._figures.items()]
        paragraphs += [f"\\textbf{{{_LIMITATIONS}:}}"] * bool(self._limitations)
        paragraphs += [
            f"\\quad\\emph{{{text(one.heading)}}}: ``{{}}{text(one.sentence)}{{}}''"
            + cite(one.source.citation_key)
            for one in self._limitations
        ]
        body: list[str | list[str]] = []
        for group, rows in self._sections():
            body.append(text(group))
            for row in rows:
                title = f"\\textbf{{{text(row['paper'])}}}{cite(row['citekey'])}"
                body.append(_cells(row, title, text, "\\emph{{{}}}", "\\newline "))
        paragraphs.append(longtable(_SHARES, _HEADER, body))
        if bibliography and body:
            paragraphs.append(f"\\bibliographystyle{{unsrt}}\n\\bibliography{{{bibliography}}}")
        return document(paragraphs)

    def _sections(self) -> Iterator[tuple[str, list[Row]]]:
        for group, rows in groupby(self.rows(), itemgetter("group")):
            its = list(rows)
            yield f"{group} ({len(its)})", its


def _cells(row: Row, title: str, text: Callable[[Any], str], label: str, gap: str) -> list[str]:
    """`title` is marked up already; `label` marks a heading up, and `gap` parts lines."""

    def labelled(heading: str, value: Any) -> str:
        return f"{label.format(f'{heading}:')} {text(value)}"

    source = " ".join(str(row[key]) for key in ("venue", "year") if row[key])
    about = text(", ".join(filter(None, [source, row["kind"]])))
    paper = gap.join(filter(None, [title, about, labelled("Why", row["why"])]))
    details = (
        labelled(key.replace("_", " ").capitalize(), row[key]) for key in _DETAILS if row[key]
    )
    return [paper, *(text(row[key]) for key in KEY_SENTENCES), gap.join(details)]
