"""The name that a node is shown by."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from kg.resolve.lexicon import Lexicon
from kg.resolve.occurrences import Occurrence
from kg.resolve.synonyms import Synonyms
from kg.text.names import LETTERS, singular, spelling_key

_KEEPS_PLURAL = re.compile(r"[ -](?:of|from|with|least)[ -]|^k-", re.IGNORECASE)


def learn_capitals(term_words: Mapping[str, int], lexicon: Lexicon) -> dict[str, bool]:
    """Whether each word keeps its capital in running text: Gaussian, but not Splatting."""
    uses = lexicon.term_words + Counter(term_words)
    leads = {word: uses[word.title()] - uses[word] for word in map(str.lower, uses)}
    return {word: lead > 0 for word, lead in leads.items() if lead}


def words_to_case(forms: Iterable[str]) -> set[str]:
    """Those whose `capitals` a term with these forms may be shown by."""
    return {singular(word.lower()) for form in forms for word in LETTERS.findall(form)}


class Namer:
    def __init__(self, capitals: Mapping[str, bool], synonyms: Synonyms) -> None:
        self._capitals, self._forms = capitals, synonyms.forms

    def names(self, members: list[Occurrence], own: set[str], named: bool) -> tuple[str, str]:
        """The name to show, and the full name. Only a named thing is shown by its acronym."""
        full = Counter(form for one in members for form in one.names if form in own)
        short = Counter(form for one in members for form in one.short_forms if form in own)
        short_keys = set(map(spelling_key, short))
        for form in [form for form in full if spelling_key(form) in short_keys]:
            if len(full) > 1:
                short[form] += full.pop(form)
        usual = _usual(full, named)
        full_name = self._preferred(members, own) or (
            _single(usual) if named else self._as_term(usual)
        )
        everyday = _usual(full + short, named) if named and short else usual
        return full_name if everyday == usual else _single(everyday), full_name

    def _preferred(self, members: list[Occurrence], own: set[str]) -> str | None:
        """What naming.toml calls it, if most of its papers use a name listed there."""
        listed = Counter(
            name
            for one in members
            for name in {self._forms[form].preferred for form in one.names if form in own}
            if name
        )
        return min((name for name in listed if 2 * listed[name] > len(members)), default=None)

    def _as_term(self, form: str) -> str:
        def recased(match: re.Match[str]) -> str:
            word = match[0]
            capital = self._capitals.get(singular(word.lower()))
            if capital is None or not word[1:].islower():  # an acronym, or one letter
                return word
            return word.title() if capital else word.lower()

        term = LETTERS.sub(recased, form)
        return term if _KEEPS_PLURAL.search(term) else singular(term)


def _usual(forms: Counter[str], named: bool) -> str:
    """The commonest spelling of the commonest wording, singular where that is seen."""
    if len(forms) > 1:
        wordings: Counter[str] = Counter()
        for form, count in forms.items():
            wordings[spelling_key(form)] += count
        key = min(wordings, key=lambda key: (-wordings[key], len(key) if named else -len(key), key))
        spellings: Counter[str] = Counter()
        for form, count in forms.items():
            if spelling_key(form) == key:
                is_seen = forms[singular(form)] > named * count / 4 and not _KEEPS_PLURAL.search(
                    form
                )
                # A term gets capitals in a title and hyphens before a noun; neither is its own.
                weight = 1 if named else (1 + 2 * form[0].islower()) * (1 + form.count(" "))
                spellings[singular(form) if is_seen else form] += count * weight
        forms = spellings

    def rank(form: str) -> tuple[int, bool, str]:
        is_slug = named and form.islower() and " " not in form  # as in a web address
        return -forms[form], is_slug, form.swapcase()

    return min(forms, key=rank)


def _single(name: str) -> str:
    """GANs is a plural, but Cityscapes is not."""
    return singular(name) if re.search("[A-Z]{2}s$", name) else name
