"""The key under which the wordings of one name meet, and what else a name's shape tells."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path

from kg.text.names import glued, name_words, singular, spelling_key, word_parts

NAMING = tomllib.loads(Path(__file__).with_name("naming.toml").read_text(encoding="utf-8"))
VARIANTS = frozenset(NAMING["variants"])

_OPTIONAL, _OPTIONAL_LAST = frozenset(NAMING["optional"]), frozenset(NAMING["optional_last"])
_WORD_FORMS = {form: word for word, forms in NAMING["word_forms"].items() for form in forms}
_PHRASES = {other: phrase for phrase, others in NAMING["phrases"].items() for other in others}
_PHRASE = re.compile(rf"\b(?:{'|'.join(_PHRASES)})\b")

_HUMP = re.compile(r"(?<=[a-z]{3})(?=[A-Z])")


def wording_key(form: str, long_forms: Mapping[str, str]) -> str:
    """Equal also where word forms, optional words, an inner acronym or the parts' order differ."""
    words = name_words(form)
    if len(words) > 1:
        words = [w for word in words for w in long_forms.get(singular(word), word).split()]
    while len(words) > 1 and singular(words[-1].lower()) in _OPTIONAL_LAST:
        words.pop()
    pieces = [
        _WORD_FORMS.get(part, part) if len(words) > 1 or len(humps) > 1 else part
        for humps in map(_HUMP.split, words)
        for hump in humps
        for part in word_parts(hump)
    ]
    # A last "A" or "S" names a variant (ImageNet-A, ViT-S), and a first one may (A-GEM).
    inner = [piece for piece in pieces[1:-1] if piece not in _OPTIONAL]
    if len(pieces) > 1:
        pieces = [*([] if pieces[0] == "the" else pieces[:1]), *inner, pieces[-1]]
    pieces = _PHRASE.sub(lambda match: _PHRASES[match[0]], " ".join(pieces)).split()
    stem, version, rest = family_parts(pieces)
    return glued([*stem, *version, *sorted(rest)]) or form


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
    words = [word for word in name_words(form) if word not in ("of", "and", "for")]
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
