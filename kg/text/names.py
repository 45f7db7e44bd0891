"""A name as its parts, and the key under which its spellings meet.

The key never loses a +, a Greek letter, a version or a size: those tell things apart.
"""

import re
import unicodedata
from functools import lru_cache

SIZE = re.compile(r"(?:\d+x)?\d+(?:\.\d+)?[bmk]")
LETTERS = re.compile(r"[^\W\d_]+")
_PART = re.compile(rf"{SIZE.pattern}(?![a-z])|\d+(?:\.\d+)*|[^\W\d_]+|[+%*#@∇∞♯]")
_WORD = re.compile(r"[^\s\-‐-―_/]+")
_V_BEFORE_VERSION = re.compile(r"(?:(?<=[\s\-_])[vV]|(?<=[A-Za-z]{2})v|(?<=[a-z]{2})V)(?=\d)")
_SQUARE = re.compile(r"\b(\d{2,4}) ?[x×] ?\1\b")  # ImageNet 64×64 is ImageNet-64
_DIGIT = re.compile(r"\d")
_ACCENT = re.compile("[\u0300-\u036f]")
_LOOKALIKES = str.maketrans("⋆∗ŁłØø", "**LlOo")  # that Unicode does not take apart
BRITISH = [
    (re.compile(r"(?<=[a-z]{3})is(?=(?:ation|ed?|er|ing)s?$)"), "iz"),
    (re.compile(r"(?<=[a-z]{3})our"), "or"),
    (re.compile(r"(?<=[a-z]{3}e)ll(?=ing|ed)"), "l"),
]
NOT_PLURAL = re.compile(r"(?:ss|us|is|ics|ias|series|species|bayes|atlas|lens|chaos|canvas)$")
PLURAL_ENDINGS = (
    ("ies", "y"),
    ("sses", "ss"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("xes", "x"),
    ("iases", "ias"),
)


def singular(word: str) -> str:
    """Keeps letter case. A capital S is part of an acronym, and no plural."""
    if not word.endswith("s") or len(word) < 3:
        return word
    if word[-2].isupper():
        return word[:-1]
    if NOT_PLURAL.search(word.lower()) or len(word) < 4:
        return word
    for ending, single in PLURAL_ENDINGS:
        if word.endswith(ending) and not word.endswith("aches") and len(word) > 4:
            return word.removesuffix(ending) + single
    return word.removesuffix("es") if word.endswith("oaches") else word[:-1]


def american(word: str) -> str:
    """For a word in lower case."""
    for british, spelling in BRITISH:
        word = british.sub(spelling, word)
    return word


@lru_cache(maxsize=1 << 17)
def word_parts(word: str) -> tuple[str, ...]:
    parts = _PART.findall(singular(word.rstrip(".,)")).casefold())
    return tuple(american(part).removesuffix(".0") for part in parts)


def name_words(form: str) -> list[str]:
    if not form.isascii():
        form = _ACCENT.sub("", unicodedata.normalize("NFKD", form)).translate(_LOOKALIKES)
    if _DIGIT.search(form):  # most have none, and these two patterns are slow
        form = _SQUARE.sub(r"\1", _V_BEFORE_VERSION.sub("", form))
    return _WORD.findall(form)


def parts(form: str) -> list[str]:
    """Its runs of letters, its numbers, sizes and signs: "LLaMA3 8B" gives llama, 3 and 8b."""
    return [part for word in name_words(form) for part in word_parts(word)]


def glued(pieces: list[str]) -> str:
    """Two numbers keep a mark between them, so that Llama-3-8B is not Llama-38B."""
    key = ""
    for piece in pieces:
        key += f"|{piece}" if key[-1:].isdigit() and piece[0].isdigit() else piece
    return key


@lru_cache(maxsize=1 << 19)
def spelling_key(form: str) -> str:
    """Equal where only case, hyphens, spaces, plurals or British spelling differ."""
    return glued(parts(form)) or form
