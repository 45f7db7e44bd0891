"""LaTeX as abstracts have it: mixed with prose, often unbalanced, with the authors' own commands.

A real LaTeX parser would take a bare % for a comment and drop the commands that it does not
know. Here whatever is not understood stays as text.
"""

import re
import unicodedata

from kg.read import limits
from kg.read.markup import symbols
from kg.read.markup.masking import mask, unmask
from kg.read.markup.tags import linked

_DELIMITER = re.compile(r"\\.|\$\$?")
_CLOSER = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
_DOUBLED_BACKSLASH = re.compile(r"\\\\(?=[%{}_#&]|(?:text|math)[a-z]{2,3}\{|emph\{|url\{)")
_ESCAPED_FORMULA = re.compile(r"\\\$([^\s$]{1,80})\\\$(?![\d.])")
_ESCAPED_CITATION = re.compile(r"\\\[(\d[\d, –-]{0,30})\\\]")
_PROSE = re.compile(r"(?<![\\\w{])[A-Za-z]{2,}\b")
_PRICE_THEN_PROSE = re.compile(r"[\d.,]{1,20}[kKMB]?[,.;)] [A-Za-z]{2,} [^\\]*$")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[^\\{}^_~&]+|.", re.DOTALL)
_TIE = re.compile(r"(?<=[A-Za-z][A-Za-z.,])~(?=[\w(\[\\$])|~(?=\\cite|\\ref)")
_OPTION = re.compile(r"\*?(?:\[([^\[\]{}]{0,80})\])*(?=\{)")
_ONE_TERM = re.compile(r"[-−]?[\w.#*′∞⊤]*|√?\([^()]*\)")
_ACCENTED = re.compile(r"\{(?:\\?[A-Za-z])?\}|\\[ij]\b|[A-Za-z]")
_OPERAND = ("{", " {", "\\", *"0123456789", *(f" {digit}" for digit in range(10)))
_ESCAPES = {"\\": " ", ",": " ", ";": " ", ":": " ", " ": " ", "!": "", "/": "", "|": "‖"}


def from_latex(text: str, *, bibtex: bool = False) -> str:
    if "\\\\" in text:
        text = _DOUBLED_BACKSLASH.sub(r"\\", text)
    if "\\$" in text and not bibtex:
        text = _ESCAPED_FORMULA.sub(r"$\1$", text)
    if "\\[" in text:
        text = _ESCAPED_CITATION.sub(r"[\1]", text)
    if "~" in text:
        text = _TIE.sub(" ", text)
    if "$" in text or "\\(" in text or "\\[" in text:
        text = _with_plain_formulas(text)
    if "\\" in text or "{" in text:
        text = _Reader(text, bibtex=bibtex).read_all(math=False)
    return text


def _with_plain_formulas(text: str) -> str:
    pieces: list[str] = []
    done = 0
    opener: re.Match[str] | None = None
    for mark in _DELIMITER.finditer(text):
        start, end = mark.span()
        if opener and mark[0].startswith(_CLOSER[opener[0]]):
            formula = text[opener.end() : start]
            before = text[opener.start() - 1 : opener.start()]
            if not _is_money(before, formula, text[end : end + 1]):
                plain = _Reader(formula, bibtex=False).read_all(math=True)
                # Padding inside the marks counts only where it keeps two words apart.
                plain = plain if text[end : end + 1].isalpha() else plain.rstrip()
                plain = plain if before.isalpha() else plain.lstrip()
                pieces += [text[done : opener.start()], mask(plain)]
                done = start + len(_CLOSER[opener[0]])
                # In $a$$b$ the double mark ends one formula and starts the next.
                opener = _DELIMITER.match(text, done, end)
                continue
        if mark[0] in _CLOSER and (mark[0][0] == "$" or not opener or opener[0][0] != "$"):
            opener = mark
    return "".join(pieces) + text[done:]


def _is_money(before: str, between: str, after: str) -> bool:
    """Whether two dollar signs belong to prices, as in "$5 and $10" or "5$ and 10$"."""
    if between[:1].isdigit():
        if after.isdigit() and "\\" not in between.replace("\\%", ""):
            return True
        is_prose = bool(_PROSE.search(between)) and " " in between
        return is_prose and (between[-1] in " (" or bool(_PRICE_THEN_PROSE.match(between)))
    return before.isdigit() and between[:1] in " ,.)/" and bool(_PROSE.search(between))


def _bracketed(term: str) -> str:
    term = term.strip()
    return term if _ONE_TERM.fullmatch(unmask(term)) else f"({term})"


class _Reader:
    """Recursive descent over one piece of LaTeX."""

    def __init__(self, source: str, *, bibtex: bool) -> None:
        self._source = source
        self._bibtex = bibtex
        self._at = 0
        self._depth = 0

    def read_all(self, *, math: bool) -> str:
        pieces = []
        while self._at < len(self._source):
            pieces.append(self._piece(math))
        return "".join(pieces)

    def _next(self) -> str:
        return self._source[self._at : self._at + 1]

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        match = pattern.match(self._source, self._at)
        if match:
            self._at = match.end()
        return match

    def _skip_space(self) -> None:
        if self._next() == " ":
            self._at += 1

    def _piece(self, math: bool) -> str:
        match = self._take(_TOKEN)
        token = match[0] if match else ""
        if self._depth >= limits.NESTING:
            return token
        self._depth += 1
        if token == "{":
            piece = self._group(math) if math or self._bibtex else self._braces_in_prose()
        elif token[:1] == "\\" and len(token) > 1:
            piece = self._command(token[1:], math)
        elif math and token in ("^", "_"):
            piece = self._script(token)
        else:
            piece = " " if math and token in ("~", "&") else token
        self._depth -= 1
        return piece

    def _group(self, math: bool) -> str:
        pieces = []
        while self._next() not in ("}", ""):
            pieces.append(self._piece(math))
        self._at += len(self._next())
        return "".join(pieces)

    def _braces_in_prose(self) -> str:
        r"""{\em this} and {B}ERT are markup; {0, 1} is a set."""
        start = self._at
        inner = self._group(math=False)
        source = self._source
        if source[start : start + 2].lstrip().startswith("\\") or inner in ("", ",", "'", "-"):
            return inner
        if source[self._at - 1] != "}":
            return "{" + inner
        touches_word = source[max(start - 2, 0)].isalpha() or self._next().isalpha()
        return inner if touches_word and inner.isalnum() else "{" + inner + "}"

    def _argument(self, math: bool) -> str:
        self._skip_space()
        first = self._next()
        if first == "\\":
            return self._piece(math)
        if first in ("}", ""):
            return ""
        if first.isalpha() and not math and self._source[self._at + 1 : self._at + 2].isalpha():
            return ""  # a word after a command that lacks its braces is not torn apart
        self._at += 1
        return self._group(math) if first == "{" else first

    def _script(self, mark: str) -> str:
        script = self._argument(math=True).strip()
        raised = symbols.superscript(unmask(script)) if mark == "^" else None
        if raised or not script:
            return raised or ""
        return mark + (_bracketed(script) if mark == "^" else script)

    def _command(self, name: str, math: bool) -> str:
        if name in symbols.ACCENTS and (accented := self._accented(name)):
            return accented
        if not name.isalpha():
            # In BibTeX it only allows a line break; elsewhere it is Markdown's escaped hyphen.
            return "" if name == "-" and self._bibtex else _ESCAPES.get(name, mask(name))
        if name in symbols.SWITCHES:
            if not math:
                self._skip_space()
            elif name in ("left", "right") and self._next() == ".":
                self._at += 1
            return ""
        if name in symbols.OPERATORS:
            return self._operator(name)
        with_arguments = self._with_arguments(name, math)
        if with_arguments is not None:
            return with_arguments
        printed = symbols.symbol(name)
        if printed is None and symbols.is_placeholder(name):
            printed = f"\\{name}"  # "we propose sys" would read as a name, "our method" as none
            if self._next() == "{" and (argument := self._argument(math)):
                return f"{mask(printed)} {argument}"
        if printed is None and self._next() == "{":
            # The authors' own command: its name may be the method's, and its argument is words.
            argument = self._argument(math)
            return f"{name} {argument}" if argument else name
        if printed and self._bibtex and not math and printed.isalpha():
            self._skip_space()  # Gro\ss e
        return mask(printed or name)

    def _accented(self, accent: str) -> str | None:
        start = self._at
        if accent.isalpha() and self._bibtex:
            self._skip_space()
        match = self._take(_ACCENTED)
        letter = match[0].strip("{\\}") if match else ""
        composed = unicodedata.normalize("NFC", letter + symbols.ACCENTS[accent])
        # People also escape plain quotes, as in "the model\'s".
        if letter and len(composed) == 1 and (match and match[0] != "s"):
            return composed
        self._at = start
        return None

    def _operator(self, name: str) -> str:
        r"""Keep the letters of n\log\log n apart."""
        start = self._at - len(name) - 1
        before = self._source[start - 1 : start]
        left = " " if before.isalnum() or before == "}" else ""
        right = " " if self._next() in ("\\", "{") and not self._at_bracket() else ""
        return left + name + right

    def _at_bracket(self) -> bool:
        return self._source.startswith(("\\left", "\\big", "\\Big", "{("), self._at)

    def _with_arguments(self, name: str, math: bool) -> str | None:
        """The text of a command that takes arguments; None for any other command."""
        if name in symbols.TEXT_STYLES or name in symbols.MATH_STYLES:
            self._skip_space()
            is_math = math and name not in ("texttt", "text", "textsc")
            return self._argument(is_math) if self._next() == "{" else ""
        if name in symbols.MATH_ACCENTS:
            marked = self._argument(math).strip()
            return marked + symbols.MATH_ACCENTS[name] if len(marked) == 1 else marked
        if name in symbols.FRACTIONS and self._source.startswith(_OPERAND, self._at):
            return f"{_bracketed(self._argument(math))}/{_bracketed(self._argument(math))}"
        if name == "sqrt":
            option = self._take(_OPTION)
            degree = option[1] if option and option[1] else ""
            return f"{symbols.superscript(degree) or degree}√({self._argument(math).strip()})"
        if name == "textsuperscript":
            raised = self._argument(math)
            return mask(symbols.superscript(raised) or raised)
        if name in symbols.CITATIONS:
            option = self._take(_OPTION)
            note = f", {option[1]}" if option and option[1] else ""
            return f"[{mask(self._argument(False))}{note}]" if option else name
        return self._with_braced_arguments(name, math)

    def _with_braced_arguments(self, name: str, math: bool) -> str | None:
        if name.startswith("footnote"):
            self._take(_OPTION)
        if not self._source.startswith(("{", " {"), self._at):
            return "" if name in ("url", "href") else None
        if name in symbols.SETTINGS:
            self._argument(math)
            return self._argument(math) if self._next() == "{" else ""
        if name in ("url", "path", "ref", "eqref"):
            return mask(self._argument(False))
        if name == "href":
            address = mask(self._argument(False))
            return linked(self._argument(False) if self._next() == "{" else "", address)
        if name in ("footnote", "footnotetext", "thanks"):
            return f" ({self._argument(False).strip()})"
        return f'"{self._argument(False)}"' if name == "enquote" else None
