"""An entity as one paper names it, and what its forms say of each other."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

import msgspec

from kg.records import Extraction, Paper
from kg.resolve.caption import caption
from kg.text.names import SIZE, singular, spelling_key
from kg.text.spelling import abbreviates, plain_words
from kg.text.wording import NAMING

# How an occurrence's `node` may begin.
LEXICON, COINED, ANONYMOUS = "lexicon:", "coined:", "anonymous:"

_INNER_ACRONYM = re.compile(r"(.+?) \(([^()\s]{2,12})\)(.*)")
_ACRONYM = re.compile(r"[A-Z][^\s]*[A-Z]|\d[A-Z]|[A-Z]{1,2}\d|[a-z][A-Z]")
_VAGUE = frozenset(map(spelling_key, NAMING["vague"]))


class Occurrence(msgspec.Struct, eq=False, gc=False, array_like=True):
    paper: str
    year: int | None
    place: int  # in the extraction's entities
    type: str
    named: bool
    role: str
    confidence: float
    forms: tuple[str, ...]
    names: tuple[str, ...]  # the forms that abbreviate no other
    short_forms: tuple[str, ...]
    bracketed: tuple[str, ...]  # the short forms that the text puts in brackets
    main_names: tuple[str, ...] = ()  # those that chose its node, as `Synonyms.name` gives them
    node: str = ""  # equal for occurrences of one thing; not the node's id
    reason: str = ""  # why it is in that node, where the name alone does not say
    number: int = 0  # in the ledger, once it is there
    is_dropped: bool = False  # by a correction

    @property
    def anonymous(self) -> bool:
        return not self.forms

    @property
    def is_coined(self) -> bool:
        return self.named and self.role == "proposes"

    @property
    def spellings(self) -> set[str]:
        return set(map(singular, self.names + self.short_forms))

    @property
    def spelling_keys(self) -> set[str]:
        """@ is the labelling guide's sign for a paper's unnamed method."""
        return set(map(spelling_key, (self.forms or ("@",)) + self.names + self.short_forms))


def in_order(occurrences: Iterable[Occurrence]) -> list[Occurrence]:
    """By paper. Each paper's stay in the order in which they were found."""
    return sorted(occurrences, key=attrgetter("paper"))


def is_vague(name: str) -> bool:
    return spelling_key(name) in _VAGUE


def find_occurrences(paper: Paper, found: Extraction) -> Iterator[Occurrence]:
    for place, entity in enumerate(found.entities):
        names, short_forms = sort_forms(entity.forms)
        said = entity.type, entity.named, entity.role, entity.confidence, entity.forms
        bracketed = tuple(short for short in short_forms if f"({singular(short)}" in paper.text)
        one = Occurrence(paper.id, paper.year, place, *said, names, short_forms, bracketed)
        if entity.anonymous:  # it goes past all joining, since no other paper can name it
            one.names, one.node = (f"method of {caption(paper, None)}",), ANONYMOUS + paper.id
        if entity.anonymous or entity.named or not all(map(is_vague, names)):
            yield one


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
