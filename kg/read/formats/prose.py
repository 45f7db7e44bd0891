"""What a line of text looks like: a title, a heading, a byline, the end of a sentence."""

import re
from itertools import pairwise

from kg.read.identifiers import known_venue, venue_and_year
from kg.read.markup.links import without_links

NUMBERING = re.compile(r"(?:\d{1,5}[.)]|\[\d{1,5}\]|[-*+•]|Paper \d{1,5}[:.]) ")
_SENTENCE_END = re.compile(r"(?:[.!?。][\"'”’)\]}*_$]{0,3}|://\S+)$")
_SECOND_SENTENCE = re.compile(r"[a-z)]{3}\. [A-Z][a-z]* [a-z]")
_FIRST_PERSON = re.compile(r"\b(?:[Ww]e (?:propose|present|introduce|show|study)|[Tt]his paper)\b")
_LIST_WORDS = re.compile(
    r"\b(?:papers|abstracts|reading|list|accepted|bibliography|proceedings|collection)\b|论文|論文",
    re.IGNORECASE,
)
_ABOUT_A_VENUE = re.compile(
    r"challenge|competition|contest|shared task|lessons|findings|solution|review", re.IGNORECASE
)
_LITTLE_WORDS = frozenset("a an the and or of for in on to with via by from as that".split())
_OPENING_WORDS = frozenset(
    """A An The This These We Our In As To For With While When Despite Although Recent Recently
    Many Most Existing Current Modern It How What""".split()
)
_LATER_PARAGRAPH = re.compile(r"(?:We|Our|In|This|These|To|Experiments|Extensive) |\w+, ")
_WORD = re.compile(r"[A-Za-z]{3,}")
_BETWEEN_NAMES = re.compile(r",? and | ?[,;·] ?")
_LONGEST_IN_SENTENCE_CASE = 170
_LONGEST_TITLE = 250


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-_LONGEST_TITLE:]))


def speaks_as_a_paper(text: str) -> bool:
    return bool(_FIRST_PERSON.search(text))


def could_be_title(text: str) -> bool:
    is_link = "](" in text and unnumbered(text).lstrip("*").startswith("[")
    text = without_links(text) if is_link else text
    if len(text) > _LONGEST_TITLE or _SECOND_SENTENCE.search(text) or speaks_as_a_paper(text):
        return False
    if len(text) > _LONGEST_IN_SENTENCE_CASE and not is_title_case(text):
        return False
    if text.rstrip("\"'”’)*_").endswith((".", "。")):
        return len(text.split()) > 3 and is_title_case(text)
    return "://" not in text


def is_title_case(text: str) -> bool:
    initials = [word[0] for word in text.split() if len(word) > 3 and word[0].isalpha()]
    return bool(initials) and sum(map(str.isupper, initials)) * 5 >= len(initials) * 4


def breaks_off(text: str) -> bool:
    """Whether a line ends as no title does."""
    return text.endswith((",", ":")) or text.rpartition(" ")[2] in _LITTLE_WORDS


def turns_to_prose(title: str, following: str) -> bool:
    """Whether a title that fills its line ends there, to judge by the next line's words."""
    if is_title_case(following):
        return False
    is_named = ": " in title[:40] and following[0].isupper()
    return is_title_case(title) or is_named or following.partition(" ")[0] in _OPENING_WORDS


def continues_sentence(line: str) -> bool:
    """Whether it starts in lower case, and not with a name such as k-means."""
    word = line.partition(" ")[0]
    return word.islower() and word[1:2] != "-"


def opens_prose(text: str) -> bool:
    """Whether it starts as a later paragraph of an abstract does, and no title."""
    return bool(_LATER_PARAGRAPH.match(text))


def names_a_list(text: str) -> bool:
    """Whether a line is plainly a heading such as "ICLR 2025 Papers", and so no paper's title."""
    text = without_links(text)
    if len(text) > _LONGEST_TITLE:
        return False
    venue, year = venue_and_year(text)
    other_words = len(_WORD.findall(_LIST_WORDS.sub("", text))) - bool(venue)
    if year and known_venue(text) and not _ABOUT_A_VENUE.search(text):
        return True
    if _LIST_WORDS.search(text):
        return other_words <= (3 if year else 1)
    return bool(venue or year) and other_words <= 0


def is_byline(text: str) -> bool:
    """Whether a line is a list of names: some people write theirs in lower case, or as one word."""
    names = [name.split() for name in _BETWEEN_NAMES.split(without_links(text).strip("*_"))]
    usual = [1 < len(name) < 5 and name[0][0].isupper() and name[-1][0].isupper() for name in names]
    return (
        ":" not in without_links(text) and max(map(len, names)) < 6 and sum(usual) * 2 >= len(usual)
    )


def unnumbered(text: str) -> str:
    number = NUMBERING.match(text)
    return text[number.end() :] if number else text


def unwrapped(lines: list[str]) -> str:
    """A line that ends in a hyphen was broken inside a compound, as "state-" "of-the-art"."""
    pieces = []
    for line, following in pairwise([*lines, ""]):
        in_word = line[-1:] == "-" and line[-2:-1].isalnum()
        suspended = following.startswith(("and ", "or ", "to "))
        pieces.append(line if in_word and not suspended else f"{line} ")
    return "".join(pieces).strip()
