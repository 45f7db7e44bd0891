"""A table as a LaTeX document that pdflatex compiles, whatever characters its cells hold."""

import re

from kg.text.latex import latex_text

_DOCUMENT = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable}
\begin{document}
\scriptsize
\renewcommand{\arraystretch}{1.3}
%% To use the table in a paper, copy it and load amsmath, amssymb, array and longtable.
\begin{longtable}{%s}
\hline
%s \\
\hline
\endhead
%s\end{longtable}
\end{document}
"""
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


def latex_document(lines: list[list[str]]) -> str:
    """`lines` are the header and then the rows."""
    columns = "".join(f"\n  {_COLUMN % share}" for share in _shares(lines))
    header = " & ".join(f"\\textbf{{{latex_text(cell.replace('_', ' '))}}}" for cell in lines[0])
    body = "".join(" & ".join(map(latex_text, line)) + " \\\\ \\hline\n" for line in lines[1:])
    return _DOCUMENT % (columns or "l", header, body)
