"""Words as SQLite's full-text index sees them."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import closing

from kg.text.names import american

TOKENIZER = "porter unicode61 remove_diacritics 2"
_WORD = re.compile(r"[^\W_]+")


def normalized(text: str) -> str:
    """So that R² is found as R2, and a ligature by its letters."""
    return unicodedata.normalize("NFKC", text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(normalized(text).lower())


def stems_of(texts: Sequence[str]) -> list[list[str]]:
    """Each text's stems, in no order. SQLite makes them, so they are those of the index."""
    stems: list[list[str]] = [[] for _ in texts]
    with closing(sqlite3.connect(":memory:")) as scratch:
        scratch.executescript(
            f"""CREATE VIRTUAL TABLE texts USING fts5(text, content='', tokenize='{TOKENIZER}');
            CREATE VIRTUAL TABLE stems USING fts5vocab(texts, instance);"""
        )
        scratch.executemany(
            "INSERT INTO texts (rowid, text) VALUES (?, ?)", enumerate(map(normalized, texts))
        )
        for stem, place in scratch.execute("SELECT term, doc FROM stems"):
            stems[place].append(stem)
    return stems


def any_of(phrases: Iterable[str]) -> str:
    """A full-text query for the phrases in either spelling, in which no character is syntax."""
    split = [words_of(phrase) for phrase in phrases]
    spellings = (*split, *(map(american, words) for words in split))
    quoted = dict.fromkeys(f'"{" ".join(words)}"' for words in spellings)
    return "(" + (" OR ".join(quoted) or '""') + ")"
