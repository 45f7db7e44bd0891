"""Loose likeness of spellings. The weights were trained on it, so its values must not change."""

import re
import unicodedata
from functools import lru_cache

_NOT_SPELLING = re.compile(r"[^\w+%]|_")
_ASCII_MARKS = bytes(code for code in range(128) if _NOT_SPELLING.match(chr(code)))
_WORD = re.compile(r"[^\W_]+")


def squeeze(text: str) -> str:
    """The text without letter case, spaces and punctuation other than + and %."""
    if text.isascii():  # the same, only faster
        return text.lower().encode().translate(None, _ASCII_MARKS).decode()
    return _NOT_SPELLING.sub("", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=1 << 16)
def form_key(form: str) -> str:
    """Equal for spellings that differ only in case, hyphens, spaces or a last s, plural or not."""
    return squeeze(form).removesuffix("s")


@lru_cache(maxsize=1 << 14)
def plain_words(form: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", form).casefold()))


def abbreviates(short: str, long: str) -> bool:
    """Whether the letters of `short` stand in `long` in order, from its first letter on.

    This is the test of Schwartz and Hearst (2003), given both ends of the long form.
    """
    letters = form_key(short).replace("2", "")  # T2I: "2" stands for "to"
    spelt = form_key(long)
    if len(letters) < 2 or len(spelt) < len(letters) + 3 or letters[0] != spelt[0]:
        return False
    rest = iter(spelt)
    return any(map(str.isupper, short)) and all(letter in rest for letter in letters)
