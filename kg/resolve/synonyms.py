"""Which forms are one name. What a name means in a paper is left to `senses`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import Occurrence
from kg.store.sets import DisjointSets
from kg.text.names import parts, singular, spelling_key
from kg.text.wording import NAMING, wording_key

_CLEAR_MAJORITY = 0.85
_FEWEST_PAPERS = 3
_RIVALS = 8  # a long form is compared with an acronym's commonest few, not with all
_ORDER_FREE = ("Benchmark", "Metric")
_MARKS = re.compile(r"\d[\d.]*|[^a-z|]")


class Synonyms:
    """Gives each form the key of its name."""

    def __init__(self, occurrences: list[Occurrence], lexicon: Lexicon) -> None:
        self._sets: DisjointSets[str] = DisjointSets()
        self.reasons: dict[str, str] = {}  # by spelling key, for joins that the keys do not show
        shapes = Counter((one.names, one.short_forms) for one in occurrences)
        forms = sorted({form for names, short_forms in shapes for form in names + short_forms})
        definitions = _definitions(shapes)
        self._long_forms = _sure_long_forms(definitions, lexicon)
        keys = {form: self.keys(form) for form in forms}
        for spelling, wording in keys.values():
            self._sets.join(spelling, wording)
        for name, others in NAMING["same"].items():
            for other in others:
                self._sets.join(self.keys(name)[1], self.keys(other)[1])
        self._join_rewordings(definitions)
        self._join_coreferent(shapes)
        self._join_swapped(occurrences)
        self._name = {form: self._sets.find(spelling) for form, (spelling, _) in keys.items()}
        self._preferred = {self._sets.find(self.keys(name)[1]): name for name in NAMING["same"]}
        self._entries: dict[str, dict[str, Entry]] = defaultdict(dict)
        for form, own_keys in keys.items():
            for key in own_keys:
                for entry in lexicon.by_key.get(key, ()):
                    self._entries[self._name[form]][entry.id] = entry

    def keys(self, form: str) -> tuple[str, str]:
        return spelling_key(form), wording_key(form, self._long_forms)

    def name(self, form: str) -> str:
        return self._name[form]

    def preferred(self, form: str) -> str | None:
        """What naming.toml says that this name is shown by."""
        return self._preferred.get(self._name[form])

    def entries(self, name: str) -> list[Entry]:
        """The lexicon's entries that have it as a full name, the commonest first."""
        found = self._entries.get(name, {})
        return sorted(found.values(), key=lambda entry: (-entry.papers, entry.id))

    def _join(self, form: str, other: str, reason: str) -> None:
        if self._sets.find(spelling_key(form)) != self._sets.find(spelling_key(other)):
            self._sets.join(spelling_key(form), spelling_key(other))
            self.reasons.setdefault(spelling_key(form), reason)

    def _join_rewordings(self, definitions: dict[str, Counter[str]]) -> None:
        for short, long_forms in sorted(definitions.items()):
            ranked = [(form, parts(form)) for form in _commonest_first(long_forms)]
            for place, (form, words) in enumerate(ranked):
                for usual, usual_words in ranked[: min(place, _RIVALS)]:
                    if _is_rewording(words, usual_words, short):
                        self._join(
                            form, usual, f'a rewording of "{usual}"; both are written {short}'
                        )
                        break

    def _join_swapped(self, occurrences: list[Occurrence]) -> None:
        """DVS-CIFAR10 is CIFAR10-DVS. Among methods the order matters: Diffusion-DPO."""
        forms = {
            form for one in occurrences if one.entity.type in _ORDER_FREE for form in one.names
        }
        halves = {form: tuple(map(spelling_key, re.split("[ /-]", form))) for form in sorted(forms)}
        spelt = {
            pair: form for form, pair in halves.items() if len(pair) == 2 and not form.islower()
        }
        for pair, form in spelt.items():
            if other := spelt.get(pair[::-1]):
                self._join(form, other, f'"{other}" in another order')

    def _join_coreferent(self, shapes: Counter[tuple[tuple[str, ...], tuple[str, ...]]]) -> None:
        """A name that mostly stands beside a commoner one, for the same thing, is that thing's."""
        papers: Counter[str] = Counter()
        together: Counter[tuple[str, str]] = Counter()
        spelt: dict[str, str] = {}
        for (names, _), count in sorted(shapes.items()):
            roots = {self._sets.find(spelling_key(form)): form for form in names}
            spelt |= roots
            for root in roots:
                papers[root] += count
                for other in roots.keys() - {root}:
                    together[root, other] += count
        for (rare, common), count in sorted(together.items()):
            if (
                count >= max(_FEWEST_PAPERS, papers[rare] / 2)
                and papers[rare] <= papers[common]
                and len(rare) > 5
                and _MARKS.findall(rare) == _MARKS.findall(common)
            ):
                self._join(
                    spelt[rare], spelt[common], f'{count} papers use it for "{spelt[common]}"'
                )


def _commonest_first(counts: Counter[str]) -> list[str]:
    return sorted(counts, key=lambda form: (-counts[form], form))


def _definitions(
    shapes: Counter[tuple[tuple[str, ...], tuple[str, ...]]],
) -> dict[str, Counter[str]]:
    """For each acronym, how many papers give it each long form."""
    definitions: dict[str, Counter[str]] = defaultdict(Counter)
    for (names, short_forms), papers in shapes.items():
        long_forms = {" ".join(parts(name)) for name in names}
        if len(long_forms) == 1:
            for short in set(map(singular, short_forms)):
                definitions[short][long_forms.copy().pop()] += papers
    return definitions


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
