"""A text as words and sentences, and the runs of words that could be a name."""

import re
import struct
import zlib
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from kg.extract.features.links import link_spans
from kg.records import Span
from kg.text.sentences import split_sentences
from kg.text.spelling import squeeze

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

LONGEST_NAME = 16  # in words, each hyphen counting as one

_WORD = re.compile(r"([^\W_]{1,100}|\S)")
FUNCTION_WORDS = frozenset(
    """a an the of in on for to with by from as at and or but that which this these those we our
    it its their they is are was were be been has have had can may not than such both into via
    while when where how also however""".split()
)
_LETTER_CODES = [zlib.crc32(bytes([letter])) for letter in range(256)]
_HASH_BASE, _HASH_RANGE = 0x100000001B3, 1 << 64


class Shape(IntFlag):
    """What a word looks like: the encoder is uncased, so it is told."""

    LOWER = 1
    CAPITALISED = 2
    UPPER = 4
    MIXED = 8
    DIGITS = 16
    MARK = 32
    FUNCTION = 64
    HYPHEN = 128
    CANNOT_START = 256
    CANNOT_END = 512
    COMMA = 1024
    BRACKET = 2048
    LINK = 4096


_IN_LINK = Shape.LINK | Shape.CANNOT_START | Shape.CANNOT_END


@dataclass(frozen=True)
class Words:
    """One row a word."""

    text: str
    strings: list[str]
    start: Ints
    end: Ints
    shape: Ints
    hashes: NDArray[np.uint64]  # columns: the word, its singular, and the multiplier of each
    sentence: Ints
    sentences: list[Span]
    titled: bool

    def __len__(self) -> int:
        return len(self.strings)

    def between(self, first: int, last: int) -> str:
        return self.text[self.start[first] : self.end[last]]

    def has(self, shape: Shape) -> NDArray[np.bool_]:
        return (self.shape & int(shape)).astype(np.bool_)

    @cached_property
    def spaced(self) -> NDArray[np.bool_]:
        """Whether white space or the text's edge stands before each word, and after the last."""
        return np.concatenate([[True], self.start[1:] > self.end[:-1], [True]])


@dataclass(frozen=True)
class Candidates:
    """One row a run of words. Runs that differ in case, hyphens or a plural share a key."""

    first: Ints
    last: Ints
    key: NDArray[np.uint32]
    distinct: NDArray[np.uint32]  # the keys, each once
    twin: Ints  # the place of each row's key among those


def split_words(text: str) -> Words:
    """What stands before the first line break is taken for a title."""
    pieces = _WORD.split(text)  # gaps and words by turns
    strings = pieces[1::2]
    ends = np.fromiter(map(len, pieces), dtype=np.int64).cumsum()
    start, end = ends[:-1:2], ends[1::2]
    table = np.frombuffer(b"".join(map(_describe, strings)), dtype=np.uint64).reshape(-1, 5)
    sentences = split_sentences(text)
    sentence = np.searchsorted([begin for begin, _ in sentences], start, side="right") - 1
    shape = table[:, 0].astype(np.int64)
    for link_start, link_end in link_spans(text):  # a piece of an address is no name
        shape[(start >= link_start) & (end <= link_end)] |= _IN_LINK
    return Words(text, strings, start, end, shape, table[:, 1:], sentence, sentences, "\n" in text)


@lru_cache(maxsize=1 << 17)
def _describe(word: str) -> bytes:
    spelt = squeeze(word).encode()
    singular = spelt.removesuffix(b"s")
    whole, single = _hash(spelt), _hash(singular)
    return struct.pack("=5Q", _shape(word), whole[0], single[0], whole[1], single[1])


@lru_cache(maxsize=1 << 16)
def _hash(letters: bytes) -> tuple[int, int]:
    """Polynomial, so that "fine", "-", "tuning" adds up to the hash of "finetuning"."""
    value = 0
    for letter in letters:
        value = (value * _HASH_BASE + _LETTER_CODES[letter]) % _HASH_RANGE
    return value, pow(_HASH_BASE, len(letters), _HASH_RANGE)


def _shape(word: str) -> Shape:
    if not word.isalnum():
        shape = Shape.MARK
        for marks, flags in (
            ("-‐‑–", Shape.HYPHEN | Shape.CANNOT_START | Shape.CANNOT_END),
            (',;:"“”—?', Shape.COMMA | Shape.CANNOT_START | Shape.CANNOT_END),
            ("./'’&=", Shape.CANNOT_START | Shape.CANNOT_END),
            ("([", Shape.BRACKET | Shape.CANNOT_END),
            (")]", Shape.BRACKET | Shape.CANNOT_START),
        ):
            if word in marks:
                shape |= flags
        return shape
    shape = Shape.DIGITS if any(map(str.isdigit, word)) else Shape(0)
    if word.lower() in FUNCTION_WORDS and (word.islower() or word.istitle()):
        shape |= Shape.FUNCTION
    if word.islower():
        return shape | Shape.LOWER
    if word.removesuffix("s").isupper():
        return shape | Shape.UPPER
    if word[0].isupper() and word[1:].islower():
        return shape | Shape.CAPITALISED
    return shape if word.isdigit() else shape | Shape.MIXED


def candidates(words: Words, longest: int = LONGEST_NAME) -> Candidates:
    """Every run within a sentence whose two ends could be the ends of a name."""
    count, spaced = len(words), words.spaced
    function = words.has(Shape.FUNCTION) & words.has(Shape.LOWER)
    joined = words.has(Shape.HYPHEN)
    may_start = ~words.has(Shape.CANNOT_START) & ~(function & spaced[1:])  # "in-context" may
    may_end = ~words.has(Shape.CANNOT_END) & ~(function & ~np.roll(joined, 1))  # "try-on" may
    whole, singular, whole_power, singular_power = words.hashes.T
    running = np.zeros(count, dtype=np.uint64)
    firsts, lasts, keys = [], [], []
    for extra in range(max(min(longest, count), 1)):
        running = running[: count - extra]
        one_sentence = words.sentence[: count - extra] == words.sentence[extra:]
        first = np.flatnonzero(may_start[: count - extra] & may_end[extra:] & one_sentence)
        last = first + extra
        firsts.append(first)
        lasts.append(last)
        keys.append(running[first] * singular_power[last] + singular[last])
        running = running * whole_power[extra:] + whole[extra:]
    mixed = (np.concatenate(keys) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
    key = mixed.astype(np.uint32)
    return Candidates(
        np.concatenate(firsts), np.concatenate(lasts), key, *np.unique(key, return_inverse=True)
    )
