"""Chooses the sentence that best shows a fact. The wording here never makes a fact."""

import re
from collections.abc import Set

from kg.extract.decode.comparisons import BEATS
from kg.extract.features.words import Words
from kg.records import Span

_COMPARES = rf"{BEATS}|\bthan\b|compar|baseline|competitive|on par|match"
_TESTS = r"experiment|evaluat|benchmark|dataset|results|achiev|test|validat"
_TRAINS = r"train|tun(?:e|ing)"
_WORDING = {
    name: re.compile(pattern, re.IGNORECASE)
    for name, pattern in {
        "proposes": r"propos|introduc|present|develop|called|named|dubbed|termed|releas|construct",
        "baseline": _COMPARES,
        "trains": _TRAINS,
        "uses": r"\b(?:we|our|experiments|this (?:paper|work|study))\b",
        "mentions": r"\w",
        "BASED_ON": r"based|buil[dt]|exten[ds]|variant|leverag|\bus(?:es?|ing)\b|combin|integrat",
        "APPLIED_TO": r"\bfor\b|appl[yi]|experiment",
        "USED_FOR": r"\bfor\b|address|tackl|solv|mitigat",
        "EVALUATED_ON": _TESTS,
        "TRAINED_ON": _TRAINS,
        "OUTPERFORMS": BEATS,
        "IS_A": r"such as|\blike\b|includ|e\.g\.|, an? |\bis an?\b",
    }.items()
}
_OWN_WORK = re.compile(r"\b(?:we|our|it|proposed|experiments|results)\b", re.IGNORECASE)


def _says(words: Words, sentence: int, wording: re.Pattern[str]) -> bool:
    return wording.search(words.text, *words.sentences[sentence]) is not None


def role_evidence(words: Words, role: str, sentences: Set[int]) -> Span:
    def merit(sentence: int) -> tuple[bool, bool]:
        return _says(words, sentence, _WORDING[role]), not (words.titled and sentence == 0)

    return words.sentences[max(sorted(sentences), key=merit)]


def relation_evidence(
    words: Words, relation: str, head: Set[int], tail: Set[int], head_is_own: bool
) -> Span:
    """The tail must be named there; a paper's own method may be "our method" or "it"."""

    def merit(sentence: int) -> float:
        implied = head_is_own and _says(words, sentence, _OWN_WORK)
        wording = 2.5 if relation == "OUTPERFORMS" else 1
        return (
            (3 if sentence in head else 1.5 * implied)
            + wording * _says(words, sentence, _WORDING[relation])
            - 0.5 * (words.titled and sentence == 0)
        )

    return words.sentences[max(sorted(tail), key=merit)]
