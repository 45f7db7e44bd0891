"""Keys under which the spellings and the wordings of one name meet.

No key loses a +, a Greek letter, a version or a size: those tell things apart.
"""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

NAMING = tomllib.loads(Path(__file__).with_name("naming.toml").read_text(encoding="utf-8"))
VARIANTS = frozenset(NAMING["variants"])

_OPTIONAL, _OPTIONAL_LAST = frozenset(NAMING["optional"]), frozenset(NAMING["optional_last"])
_WORD_FORMS = {form: word for word, forms in NAMING["word_forms"].items() for form in forms}
_PHRASES = {other: phrase for phrase, others in NAMING["phrases"].items() for other in others}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASES)})\b")

SIZE = re.compile(r"(?:\d+x)?\d+(?:\.\d+)?[bmk]")
_PART = re.compile(rf"{SIZE.pattern}(?![a-z])|\d+(?:\.\d+)*|[^\W\d_]+|[+%*#@∇∞♯]")
_WORD = re.compile(r"[^\s\-‐-―_/]+")
_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")
_V_BEFORE_VERSION = re.compile(r"(?:(?<=[\s\-_])[vV]|(?<=[A-Za-z]{2})v|(?<=[a-z]{2})V)(?=\d)")
_SQUARE = re.compile(r"\b(\d{2,4}) ?[x×] ?\1\b")  # ImageNet 64×64 is ImageNet-64
_ACCENT = re.compile("[\u0300-\u036f]")
_BRITISH = [
    (re.compile(r"(?<=[a-z]{3})is(?=(?:ation|ed?|er|ing)s?$)"), "iz"),
    (re.compile(r"(?<=[a-z]{3})our"), "or"),
    (re.compile(r"(?<=[a-z]{3}e)ll(?=ing|ed)"), "l"),
]
_NOT_PLURAL = re.compile(r"(?:ss|us|is|ics|ias|series|species|bayes|atlas|lens|chaos|canvas)$")
_PLURAL_ENDINGS = (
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
    if _NOT_PLURAL.search(word.lower()) or len(word) < 4:
        return word
    for ending, single in _PLURAL_ENDINGS:
        if word.endswith(ending) and not word.endswith("aches") and len(word) > 4:
            return word.removesuffix(ending) + single
    return word.removesuffix("es") if word.endswith("oaches") else word[:-1]


@lru_cache(maxsize=1 << 17)
def _word_parts(word: str) -> tuple[str, ...]:
    parts = []
    for part in _PART.findall(singular(word.rstrip(".,)")).casefold()):
        for british, american in _BRITISH:
            part = british.sub(american, part)
        parts.append(part.removesuffix(".0"))
    return tuple(parts)


def _words(form: str) -> list[str]:
    if not form.isascii():
        form = (
            _ACCENT.sub("", unicodedata.normalize("NFKD", form)).replace("⋆", "*").replace("∗", "*")
        )
    return _WORD.findall(_SQUARE.sub(r"\1", _V_BEFORE_VERSION.sub("", form)))


def parts(form: str) -> list[str]:
    """Its runs of letters, its numbers, sizes and signs: "LLaMA3 8B" gives llama, 3 and 8b."""
    return [part for word in _words(form) for part in _word_parts(word)]


def _glued(pieces: list[str]) -> str:
    """Two numbers keep a mark between them, so that Llama-3-8B is not Llama-38B."""
    key = ""
    for piece in pieces:
        key += f"|{piece}" if key[-1:].isdigit() and piece[0].isdigit() else piece
    return key


@lru_cache(maxsize=1 << 19)
def spelling_key(form: str) -> str:
    """Equal where only case, hyphens, spaces, plurals or British spelling differ."""
    return _glued(parts(form)) or form


def wording_key(form: str, long_forms: Mapping[str, str]) -> str:
    """Equal also where word forms, optional words, an inner acronym or the parts' order differ."""
    words = _words(form)
    if len(words) > 1:
        words = [w for word in words for w in long_forms.get(singular(word), word).split()]
    while len(words) > 1 and singular(words[-1].lower()) in _OPTIONAL_LAST:
        words.pop()
    pieces = [
        _WORD_FORMS.get(part, part) if len(words) > 1 or len(humps) > 1 else part
        for humps in map(_HUMP.split, words)
        for hump in humps
        for part in _word_parts(hump)
    ]
    # A last "A" or "S" names a variant (ImageNet-A, ViT-S), and a first one may (A-GEM).
    inner = [piece for piece in pieces[1:-1] if piece not in _OPTIONAL]
    if len(pieces) > 1:
        pieces = [*([] if pieces[0] == "the" else pieces[:1]), *inner, pieces[-1]]
    pieces = _PHRASE.sub(lambda match: _PHRASES[match[0]], " ".join(pieces)).split()
    stem, version, rest = family_parts(pieces)
    return _glued([*stem, *version, *sorted(rest)]) or form


def family_parts(pieces: list[str]) -> tuple[list[str], list[str], list[str]]:
    """A name's stem, its version numbers, and its sizes and variants."""
    start = len(pieces)
    while start > 1 and (pieces[start - 1] in VARIANTS or pieces[start - 1][0].isdigit()):
        start -= 1
    ending = pieces[start:]
    version = [piece for piece in ending if piece[-1].isdigit()]
    return pieces[:start], version, [piece for piece in ending if not piece[-1].isdigit()]


def initialisms(form: str) -> list[str]:
    """How it might be shortened: SDXL for Stable Diffusion XL, LC win rate for its long form."""
    words = [word for word in _WORD.findall(form) if word not in ("of", "and", "for")]
    initials = [word if word.isupper() or word[0].isdigit() else word[0].upper() for word in words]
    whole = "".join(initials)
    if len(words) < 3:
        return []
    partly = [" ".join(["".join(initials[:cut]), *words[cut:]]) for cut in range(2, len(words))]
    return partly + [whole] * (len(whole) > 3 or not whole.isalpha())


def is_cased(form: str) -> bool:
    """Whether it is one word whose capitals make it a name: MATH or LoRA, but not Math."""
    return form.isalpha() and not form[1:].islower()


def is_distinctive(form: str) -> bool:
    """Whether two teams are unlikely to have coined it apart, as they would PEARL or Samba."""
    key = spelling_key(form)
    plain_word = form.isalpha() and (form.isupper() or form[1:].islower())
    return len(key) >= (12 if plain_word else 7)
