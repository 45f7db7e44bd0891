"""What LaTeX's commands stand for. pylatexenc supplies the long tail of symbols."""

import re
from functools import lru_cache

ACCENTS = {
    "`": "\u0300",
    "'": "\u0301",
    "^": "\u0302",
    "~": "\u0303",
    "=": "\u0304",
    "u": "\u0306",
    ".": "\u0307",
    '"': "\u0308",
    "r": "\u030a",
    "H": "\u030b",
    "v": "\u030c",
    "c": "\u0327",
    "k": "\u0328",
}
# These change how their argument looks and nothing else.
TEXT_STYLES = frozenset(
    """text textbf textit texttt textsc textsf textrm textsl textup textmd textnormal emph mbox
    hbox underline uline ul textsubscript mathrm operatorname""".split()
)
MATH_STYLES = frozenset(
    """mathcal mathbb mathbf mathsf mathtt mathit mathscr mathfrak mathnormal mathord mathop
    mathbin mathrel boldsymbol bm pmb bold overline vec dot ddot acute check smash ensuremath
    boxed overset underset stackrel""".split()
)
MATH_ACCENTS = {
    **dict.fromkeys(["tilde", "Tilde", "widetilde"], ACCENTS["~"]),
    **dict.fromkeys(["hat", "widehat"], ACCENTS["^"]),
    "bar": ACCENTS["="],
}
# These print nothing and take no argument.
SWITCHES = frozenset(
    """em it bf rm sf tt sc sl cal itshape bfseries scshape ttfamily sffamily rmfamily upshape
    normalfont selectfont tiny scriptsize footnotesize small normalsize large Large LARGE huge
    left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr limits nolimits textstyle
    displaystyle scriptstyle noindent xspace protect relax boldmath centering nonumber""".split()
)
# The first argument of these is a setting, not words.
SETTINGS = frozenset(
    """textcolor color colorbox begin end label hspace vspace fontfamily hyperlink phantom
    raisebox scalebox""".split()
)
CITATIONS = frozenset("cite citep citet citealp citealt citeauthor parencite textcite".split())
FRACTIONS = frozenset("frac tfrac dfrac nicefrac sfrac".split())
OPERATORS = frozenset(
    "log ln exp min max sup inf lim sin cos tan tanh det dim arg Pr poly polylog".split()
)
_SPELT = {
    "eg": "e.g.",
    "ie": "i.e.",
    "etal": "et al.",
    "wrt": "w.r.t.",
    "LaTeX": "LaTeX",
    "TeX": "TeX",
    "textasciitilde": "~",
    "textasciicircum": "^",
    "textbackslash": "\\",
    "textunderscore": "_",
    "textless": "<",
    "textgreater": ">",
    "textbar": "|",
    "lbrace": "{",
    "rbrace": "}",
    "lVert": "‖",
    "rVert": "‖",
    "Vert": "‖",
    "mid": "|",
    "ast": "*",
    "star": "*",
    "colon": ":",
    "coloneqq": ":=",
    "degree": "°",
    "land": "∧",
    "lor": "∨",
    "lt": "<",
    "gt": ">",
    "ne": "≠",
    "par": " ",
    "item": " ",
    "newline": " ",
    "quad": " ",
    "qquad": " ",
}
# What authors call a command that holds their system's name, as against one that spells it.
_PLACEHOLDER = re.compile(
    r"(?:ours?|my|the|proposed|method|model|sys(?:tem)?|alg(?:o|orithm)?|approach|framework|tool"
    r"|agent|paper|project|data(?:set)?|bench(?:mark)?|acronym|\w?name|full|short|abbr(?:ev)?|abv"
    r"|bold|(?:no)?space){1,4}|(\w)\1\1+",
    re.IGNORECASE,
)
_RAISABLE = "0123456789-−"
_RAISE = str.maketrans(_RAISABLE, "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻")
_ALREADY_HIGH = {"∘": "°", "TM": "™", "+": "+", "++": "++", "*": "*", "∗": "*", "′": "′", "†": "†"}


@lru_cache(maxsize=4096)
def symbol(command: str) -> str | None:
    """The character that a command without arguments prints, if it is known."""
    if command in _SPELT:
        return _SPELT[command]
    from pylatexenc.latex2text import get_default_latex_context_db

    printed = getattr(get_default_latex_context_db().get_macro_spec(command), "simplify_repl", "")
    return printed if isinstance(printed, str) and len(printed.strip()) == 1 else None


def is_placeholder(command: str) -> bool:
    return bool(_PLACEHOLDER.fullmatch(command))


def superscript(text: str) -> str | None:
    """`text` as it is written above the line, where Unicode can do so."""
    if text in ("st", "nd", "rd", "th"):
        return text
    if not text.strip(_RAISABLE) and text[-1:].isdigit():
        return text.translate(_RAISE)
    return _ALREADY_HIGH.get(text)
