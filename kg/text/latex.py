"""Text as LaTeX that pdflatex compiles, whatever characters it holds."""

import re
import unicodedata
from functools import cache

_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_"} | {
    # BibTeX counts a brace even after a backslash.
    "{": r"\textbraceleft{}",
    "}": r"\textbraceright{}",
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
