"""An entity as one paper names it, and what its forms say of each other."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kg.records import Extraction, FoundEntity, Paper
from kg.text.names import SIZE, singular, spelling_key
from kg.text.spelling import abbreviates, plain_words
from kg.text.wording import NAMING

LEXICON, COINED = "lexicon:", "coined:"  # how an occurrence's `node` may begin

_INNER_ACRONYM = re.compile(r"(.+?) \(([^()\s]{2,12})\)(.*)")
_ACRONYM = re.compile(r"[A-Z][^\s]*[A-Z]|\d[A-Z]|[A-Z]{1,2}\d|[a-z][A-Z]")
_VAGUE = frozenset(map(spelling_key, NAMING["vague"]))


@dataclass(slots=True, eq=False)
class Occurrence:
    paper: Paper
    extraction: Extraction
    place: int  # in the extraction's entities
    entity: FoundEntity
    names: tuple[str, ...]  # the forms that abbreviate no other
    short_forms: tuple[str, ...]
    main_names: tuple[str, ...] = ()  # those that chose its node, as `Synonyms.name` gives them
    node: str = ""  # equal for occurrences of one thing; not the node's id
    reason: str = ""  # why it is in that node, where the name alone does not say

    @property
    def is_coined(self) -> bool:
        return self.entity.named and self.entity.role == "proposes"

    @property
    def spellings(self) -> set[str]:
        return set(map(singular, self.names + self.short_forms))


def is_vague(name: str) -> bool:
    return spelling_key(name) in _VAGUE


def find_occurrences(papers: Iterable[tuple[Paper, Extraction]]) -> list[Occurrence]:
    occurrences = []
    for paper, found in papers:
        for place, entity in enumerate(found.entities):
            names, short_forms = sort_forms(entity.forms)
            if entity.named or not all(map(is_vague, names)):
                occurrences.append(Occurrence(paper, found, place, entity, names, short_forms))
    return occurrences


@lru_cache(maxsize=1 << 16)
def sort_forms(forms: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The full names among an entity's forms, and the forms that abbreviate one of them."""
    plain = list(dict.fromkeys(one for form in forms for one in without_brackets(form)))
    if len(plain) == 1:
        return tuple(plain), ()
    plain = [one for one in plain if not any(_is_short_for_its_end(one, long) for long in plain)]
    short = {spelling_key(one) for one in plain if any(is_short_for(one, long) for long in plain)}
    return (
        tuple(form for form in plain if spelling_key(form) not in short) or tuple(plain),
        tuple(form for form in plain if spelling_key(form) in short),
    )


def initials(form: str) -> str:
    return "".join(word[0] for word in plain_words(form))


def _is_short_for_its_end(short: str, long: str) -> bool:
    """In "long-context large language models (LLMs)", LLM does not stand for the whole."""
    letters = singular(short)
    is_acronym = letters.isupper() and letters.isalpha() and len(letters) > 1
    return is_acronym and initials(long)[1:].endswith(letters.lower())


def is_short_for(short: str, long: str) -> bool:
    words = plain_words(long)
    own_words = [word for word in re.split("[ -]", short) if word.casefold() not in words]
    if len(short) >= len(long) or not any(map(_ACRONYM.search, own_words)):
        return False
    key = spelling_key(short)
    # Llama is a part of Llama-2-7B, but "neural tangent kernel" holds NTK by chance.
    is_part = key in spelling_key(long) and len(key) > 2 and key != initials(long)
    if is_part and not _ends_in_an_initial(key, words):
        return False
    return abbreviates(short, long)


def _ends_in_an_initial(key: str, words: tuple[str, ...]) -> bool:
    """As CalmD does, for "Calm Decoding"."""
    return len(words) > 1 and words[-1].isalpha() and key == "".join(words[:-1]) + words[-1][0]


def without_brackets(form: str) -> list[str]:
    """ "text-to-image (T2I) generation" is "text-to-image generation" and "T2I generation"."""
    if "(" not in form or not (match := _INNER_ACRONYM.fullmatch(form)):
        return [form]
    before, acronym, after = match.groups()
    if SIZE.fullmatch(acronym.lower()):
        return [f"{before} {acronym}{after}"]  # OPT (30B)
    words = before.split(" ")
    for start in reversed(range(len(words))):
        if abbreviates(acronym, " ".join(words[start:])):
            return [before + after, " ".join([*words[:start], acronym]) + after]
    return [before + after] if _ACRONYM.search(acronym) else [form]
