"""Whether a sentence says that a thing is beaten, only matched, or ahead.

The encoder hardly tells "underperforms" from "outperforms", and a claim turned around is the
costliest fact that it can get wrong.
"""

import re

from kg.extract.features.words import Words

BEATS = (
    r"outperform|surpass|\bbeat|exceed|superior|better|improv|outpac|faster|higher|lower|gains?\b"
    r"|stronger|\bmore\b|fewer|speed-?ups?|reduc|advantage|\bover\b"
)
_LOSES = (
    r"\blag(?:s|ging)?\b|\bbehind\b|underperform|\bworse\b|inferior|\btrail(?:s|ing)?\b"
    r"|falls? short|\b(?:increas|rais)\w+ (?:the )?(?:error|perplexity|latency)"
)
_MATCHES = (
    r"compara?bl[ey]|competitive|on[ -]par|\bmatch(?:es|ed|ing)?\b|rival(?:s|ing)"
    r"|\bsimilar(?:ly)?\b|\bclose to|\bthe same\b|\bas (?:well|good|accurate) as"
    r"|approach(?:es|ing) (?:that|the)\b"
    rf"|{_LOSES}|(?:outperformed|surpassed|beaten) by"
)
_COMPARISON = re.compile(rf"(?P<matches>{_MATCHES})|{BEATS}", re.IGNORECASE)
_OUTRIGHT = re.compile(r"outperform|surpass|\bbeat|superior", re.IGNORECASE)
_NEGATED = re.compile(
    r"(?:\bnot(?! only| just)|n['’]t|\bnever|\bcannot|\bno|\bfail\w* to)(?: \w+){0,2} $"
)
_ALTERNATIVE = re.compile(r"\bor(?: \w+){0,3} $")
_CLAUSE_END = re.compile(r"[,;:] |\b(?:and|but|yet|while|whereas|(?:al)?though|despite|with)\b")
_REACH = 160  # characters


def says_outright(sentence: str) -> bool:
    return _OUTRIGHT.search(sentence) is not None


def admits_a_loss(before: str, after: str) -> bool:
    """Whether the clause around a number, given by the sentence's two sides, tells of losing."""
    clause = _CLAUSE_END.split(before)[-1] + _CLAUSE_END.split(after)[0]
    return re.search(_LOSES, clause, re.IGNORECASE) is not None


def stance(words: Words, word: int) -> int:
    """1 if the last comparison before this word beats it, -1 if it denies that, else 0."""
    end = int(words.start[word])
    start = max(words.sentences[words.sentence[word]][0], end - _REACH)
    found = list(_COMPARISON.finditer(words.text, start, end))
    if not found:
        return 0
    before = words.text[start : found[-1].start()]
    if found[-1]["matches"]:
        return 1 if len(found) > 1 and _ALTERNATIVE.search(before) else -1  # "beats or matches"
    return -1 if _NEGATED.search(before) else 1
