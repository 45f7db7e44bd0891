"""A table as a LaTeX document that pdflatex compiles, whatever characters its cells hold."""

import re
import unicodedata
from functools import cache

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

_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "/": r"/\allowbreak{}",
    "\N{FRACTION SLASH}": "/",
    # After the \\ that ends a row, these two would be read as its options.
    "[": "{[}",
    "*": "{*}",
}
# Latin, Greek, punctuation, letterlike signs, arrows and mathematics. For other scripts, and for
# the characters of _NEEDS_A_PACKAGE, pylatexenc gives macros that the preamble does not define.
_KNOWN = re.compile("[\u00a0-\u017f\u0370-\u03f6\u2010-\u203a\u20ac\u2100-\u22ff\u27e8\u27e9]")
_NEEDS_A_PACKAGE = "ŉ\u0390ϒℋℐℒℛℬℰℱℳ⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞↜↝⇅⇵∟∯∰∱∻∾≆≋≌≙≛≸≹⊧⊨⊫⊶⊷⊹⊾⋘⋙⋨⋰"
_SCRIPTS = {"<super>": "textsuperscript", "<sub>": "textsubscript"}


@cache
def _character(character: str) -> str:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict

    if character.isascii() or character in _ESCAPES:
        return _ESCAPES.get(character, character)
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
