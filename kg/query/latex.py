"""A table as a LaTeX document that pdflatex compiles, whatever characters its cells hold."""

import re
import unicodedata
from functools import cache

_DOCUMENT = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage[landscape,margin=15mm]{geometry}
\usepackage{amsmath,amssymb,array,longtable}
\begin{document}
\footnotesize
%% To use the table in a paper, copy it and load amsmath, amssymb, array and longtable.
\begin{longtable}{%s}
\hline
%s \\
\hline
\endhead
%s\hline
\end{longtable}
\end{document}
"""
_COLUMN = r">{\raggedright\arraybackslash\hspace{0pt}}p{\dimexpr %.3f\linewidth-2\tabcolsep\relax}"

_ASCII = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "/": r"/\allowbreak{}",
    # After the \\ that ends a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
}
# Latin, Greek, punctuation, letterlike signs, arrows and mathematics. For other scripts, and for
# the characters of _NEEDS_A_PACKAGE, pylatexenc gives macros that the preamble does not define.
_KNOWN = re.compile("[\u00a0-\u017f\u0370-\u03f6\u2010-\u203a\u20ac\u2100-\u22ff\u27e8\u27e9]")
_NEEDS_A_PACKAGE = ""
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}


@cache
def _character(character: str) -> str:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    if character.isascii():
        return _ASCII.get(character, character)
    plainer = unicodedata.normalize("NFKD", character)
    if script := _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0]):
        return f"\\{script}{{{latex_text(plainer)}}}"
    macro = get_builtin_uni2latex_dict().get(ord(character))
    if macro and _KNOWN.match(character) and character not in _NEEDS_A_PACKAGE:
        return f"{{{macro}}}"
    if plainer != character and not unicodedata.category(character).startswith("S"):
        return "".join(_character(part) for part in plainer if not unicodedata.combining(part))
    return f"{{[}}U+{ord(character):04X}]"


def latex_text(text: str) -> str:
    escaped = "".join(map(_character, unicodedata.normalize("NFC", text)))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # a pair would become a dash or a quote


def latex_document(lines: list[list[str]]) -> str:
    """`lines` are the header and then the rows."""
    # The square root gives long texts more room without starving the short ones.
    weights = [(4 + min(200, max(map(len, cells)))) ** 0.5 for cells in zip(*lines, strict=True)]
    columns = "".join(f"\n  {_COLUMN % (weight / sum(weights))}" for weight in weights)
    header = " & ".join(f"\\textbf{{{latex_text(cell.replace('_', ' '))}}}" for cell in lines[0])
    body = "".join(" & ".join(map(latex_text, line)) + " \\\\[2pt]\n" for line in lines[1:])
    return _DOCUMENT % (columns or "l", header, body)
