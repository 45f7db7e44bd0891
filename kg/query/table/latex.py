"""A table as a LaTeX document that pdflatex compiles, whatever characters its cells hold."""

import re
from collections.abc import Iterable

from kg.text.latex import latex_text

_DOCUMENT = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{2pt}
\begin{document}
\small
%s
\end{document}
"""
_TABLE = r"""%% To use the table in a paper, copy it and load amsmath, amssymb, array and longtable.
{\scriptsize
\renewcommand{\arraystretch}{1.3}
\begin{longtable}{%s}
\hline
%s \\
\hline
\endhead
%s\end{longtable}}"""
_SECTION = r"\multicolumn{%d}{l}{\rule{0pt}{16pt}\small\textbf{%s}} \\*"
_COLUMN = r">{\raggedright\arraybackslash}p{\dimexpr %.3f\linewidth-2\tabcolsep\relax}"
_LETTERS_A_LINE = 205
_LONGEST_WORD = 13


def _shares(lines: list[list[str]]) -> list[float]:
    """Each column gets room for its longest word, and the rest by how much text it holds."""
    columns = list(zip(*lines, strict=True))
    words = (re.split(r"[- /_]", " ".join(cells)) for cells in columns)
    least = [4 + 1.1 * min(_LONGEST_WORD, max(map(len, its))) for its in words]
    spare = max(0, _LETTERS_A_LINE - sum(least))
    amounts = [sum(map(len, cells)) + 1 for cells in columns]
    widths = [room + spare * its / sum(amounts) for room, its in zip(least, amounts, strict=True)]
    return [width / sum(widths) for width in widths]


def longtable(shares: list[float], header: list[str], body: Iterable[str | list[str]]) -> str:
    """All text is LaTeX already. `body` has rows, and the headings of their sections."""
    columns = "".join(f"\n  {_COLUMN % share}" for share in shares)
    lines = (
        _SECTION % (len(shares), line)
        if isinstance(line, str)
        else f"{' & '.join(line)} \\\\ \\hline"
        for line in body
    )
    head = " & ".join(f"\\textbf{{{cell}}}" for cell in header)
    return _TABLE % (columns or "l", head, "".join(f"{line}\n" for line in lines))


def document(paragraphs: list[str]) -> str:
    return _DOCUMENT % "\n\n".join(paragraphs)


def latex_document(lines: list[list[str]]) -> str:
    """`lines` are the header and then the rows."""
    header = [latex_text(cell.replace("_", " ")) for cell in lines[0]]
    body = (list(map(latex_text, line)) for line in lines[1:])
    return document([longtable(_shares(lines), header, body)])
