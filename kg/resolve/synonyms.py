"""Which forms are one name. What a name means in a paper is left to `senses`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations

import msgspec

from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.tallies import Tallies
from kg.store.sets import DisjointSets
from kg.text.names import name_words, parts, singular, spelling_key
from kg.text.wording import NAMING, initialisms, wording_key

_CLEAR_MAJORITY = 0.85
_FEWEST_PAPERS = 3
_RIVALS = 8  # a long form is compared with an acronym's commonest few, not with all
_MARKS = re.compile(r"\d[\d.]*|[^a-z|]")


class Form(msgspec.Struct, gc=False, array_like=True):
    """What is worked out once for a form, and what was last decided of it."""

    spelling: str
    wording: str
    words: str  # those of several, any of which may be an acronym that `wording` spells out
    initialisms: tuple[str, ...]
    halves: tuple[str, ...]  # the spelling keys of a proper name's two words
    name: str = ""
    reason: str = ""  # for a join that the keys do not show
    preferred: str | None = None  # what naming.toml says that the name is shown by


def _new_form(form: str, long_forms: Mapping[str, str]) -> Form:
    words, halves = name_words(form), re.split("[ /-]", form)
    return Form(
        spelling_key(form),
        wording_key(form, long_forms),
        " ".join(map(singular, words)) if len(words) > 1 else "",
        tuple(initialisms(form)),
        tuple(map(spelling_key, halves)) if len(halves) == 2 and not form.islower() else (),
    )


class Synonyms:
    """Gives each form the key of its name. It brings an earlier run's `forms` up to date."""

    def __init__(
        self,
        tallies: Tallies,
        lexicon: Lexicon,
        forms: dict[str, Form],
        long_forms: Mapping[str, str],
    ) -> None:
        self._lexicon, self.forms = lexicon, forms
        self._sets: DisjointSets[str] = DisjointSets()
        self._reasons: dict[str, str] = {}
        self.changed: set[str] = set()  # the names that differ in any way from the earlier run's
        definitions: dict[str, Counter[str]] = defaultdict(Counter)
        for (short, long), papers in tallies.definitions.items():
            definitions[short][long] = papers
        self.long_forms = _sure_long_forms(definitions, lexicon)
        self._renew_forms(tallies.forms(), long_forms)
        for form in forms.values():
            if form.spelling != form.wording:
                self._sets.join(form.spelling, form.wording)
        for name, others in NAMING["same"].items():
            for other in others:
                self._sets.join(self._wording(name), self._wording(other))
        self._join_rewordings(definitions)
        self._join_coreferent(tallies)
        self._join_swapped(tallies.order_free)
        self._give_names()
        self._spelt: dict[str, list[str]] = defaultdict(list)
        for text, form in forms.items():
            self._spelt[form.name].append(text)

    def name(self, form: str) -> str:
        return self.forms[form].name

    def forms_of(self, name: str) -> list[str]:
        return self._spelt.get(name, [])

    def keys(self, form: str) -> tuple[str, str]:
        return self.forms[form].spelling, self.forms[form].wording

    def entries(self, name: str) -> list[Entry]:
        """The lexicon's entries that have it as a full name, the commonest first."""
        keys = (key for form in self.forms_of(name) for key in self.keys(form))
        found = {entry.id: entry for key in keys for entry in self._lexicon.by_key.get(key, ())}
        return sorted(found.values(), key=lambda entry: (-entry.papers, entry.id))

    def _wording(self, form: str) -> str:
        return wording_key(form, self.long_forms)

    def _renew_forms(self, present: set[str], long_forms: Mapping[str, str]) -> None:
        stale = self.forms.keys() - present
        if reread := {short for short, _ in long_forms.items() ^ self.long_forms.items()}:
            stale.update(
                text
                for text, form in self.forms.items()
                if not reread.isdisjoint(form.words.split())
            )
        self.changed.update(self.forms.pop(text).name for text in stale)
        for text in present.difference(self.forms):
            self.forms[text] = _new_form(text, self.long_forms)

    def _give_names(self) -> None:
        roots = self._sets.roots()
        preferred = {self._sets.find(self._wording(name)): name for name in NAMING["same"]}
        for form in self.forms.values():
            name = roots.get(form.spelling, form.spelling)
            decided = name, self._reasons.get(form.spelling, ""), preferred.get(name)
            if decided != (form.name, form.reason, form.preferred):
                self.changed.update((form.name, name))
                form.name, form.reason, form.preferred = decided

    def _join(self, form: str, other: str, reason: str) -> None:
        if self._sets.find(spelling_key(form)) != self._sets.find(spelling_key(other)):
            self._sets.join(spelling_key(form), spelling_key(other))
            self._reasons.setdefault(spelling_key(form), reason)

    def _join_rewordings(self, definitions: dict[str, Counter[str]]) -> None:
        for short, long_forms in sorted(definitions.items()):
            if len(long_forms) == 1:
                continue
            ranked = [(form, parts(form)) for form in _commonest_first(long_forms)]
            for place, (form, words) in enumerate(ranked):
                for usual, usual_words in ranked[: min(place, _RIVALS)]:
                    if _is_rewording(words, usual_words, short):
                        self._join(
                            form, usual, f'a rewording of "{usual}"; both are written {short}'
                        )
                        break

    def _join_swapped(self, forms: Iterable[str]) -> None:
        """DVS-CIFAR10 is CIFAR10-DVS. Among methods the order matters: Diffusion-DPO."""
        in_halves = sorted(form for form in forms if self.forms[form].halves)
        spelt = {self.forms[form].halves: form for form in in_halves}
        for pair, form in spelt.items():
            if other := spelt.get(pair[::-1]):
                self._join(form, other, f'"{other}" in another order')

    def _join_coreferent(self, tallies: Tallies) -> None:
        """A name that mostly stands beside a commoner one, for the same thing, is that thing's."""
        roots = self._sets.roots()

        def root_of(form: str) -> str:
            key = self.forms[form].spelling
            return roots.get(key, key)

        together: Counter[tuple[str, str]] = Counter()
        for names, count in tallies.together.items():
            for pair in permutations(set(map(root_of, names)), 2):
                together[pair] += count
        pairs = {pair: count for pair, count in together.items() if count >= _FEWEST_PAPERS}
        paired = {root for root, _ in pairs}
        keys = paired | {key for key, root in roots.items() if root in paired}
        alike = (text for text, form in self.forms.items() if form.spelling in keys)
        alone = {(form,): tallies.alone[form] for form in alike if form in tallies.alone}
        papers: Counter[str] = Counter()
        spelt: dict[str, str] = {}
        for names, count in sorted((alone | tallies.together).items()):
            for root, form in {root_of(form): form for form in names}.items():
                papers[root] += count
                spelt[root] = form
        for (rare, common), count in sorted(pairs.items()):
            if (
                count >= papers[rare] / 2
                and papers[rare] <= papers[common]
                and len(rare) > 5
                and _MARKS.findall(rare) == _MARKS.findall(common)
            ):
                self._join(
                    spelt[rare], spelt[common], f'{count} papers use it for "{spelt[common]}"'
                )


def _commonest_first(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda form: (-counts[form], form))


def _sure_long_forms(definitions: dict[str, Counter[str]], lexicon: Lexicon) -> dict[str, str]:
    """Acronyms that all but always mean one thing, and so can be read inside other names."""
    sure = {}
    for short in {*definitions, *lexicon.by_acronym}:
        if senses := lexicon.by_acronym.get(short):
            counts = Counter(
                {" ".join(parts(e.full_name or e.name)): papers for e, papers in senses}
            )
        else:
            counts = definitions[short]
        if counts.total() < _FEWEST_PAPERS:
            continue
        usual = _commonest_first(counts)[0]
        alike = sum(
            papers
            for form, papers in counts.items()
            if form.replace(" ", "") == usual.replace(" ", "")
        )
        if alike >= max(_FEWEST_PAPERS, _CLEAR_MAJORITY * counts.total()):
            sure[short] = usual
    return sure


def _is_rewording(words: list[str], usual: list[str], short: str) -> bool:
    """The same words but for their endings, or with one more that the acronym leaves out."""
    if {words[-1], usual[-1]} == {"model", "modeling"}:
        return False  # language modeling is what a language model is for
    if len(words) == len(usual):
        return _all_same(words, usual)
    shorter, longer = sorted((words, usual), key=len)
    return (
        len(longer) == len(shorter) + 1
        and len(shorter) >= len(short) > 2
        and any(
            longer[gap].isalpha() and _all_same(shorter, longer[:gap] + longer[gap + 1 :])
            for gap in range(1, len(shorter))
            if longer[gap].endswith(("ed", "ing", "al", "ive")) or len(longer[gap]) < 5
        )
    )


def _all_same(words: Iterable[str], others: Iterable[str]) -> bool:
    return all(map(_same_stem, words, others))


def _same_stem(word: str, other: str) -> bool:
    if word == other or not (word.isalpha() and other.isalpha()):
        return word == other
    stem = max(5, min(len(word), len(other)) - 3)
    return word[:stem] == other[:stem]
