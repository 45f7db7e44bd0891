"""What joining counts over all papers. A new paper adds to it, and a removed one takes off."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import msgspec

from kg.resolve.occurrences import Occurrence
from kg.text.names import LETTERS, parts, singular

Key = TypeVar("Key", bound=Hashable)

_ORDER_FREE = ("Benchmark", "Metric")


def add(counts: dict[Key, int], keys: Iterable[Key], step: int) -> None:
    """What no paper has any more leaves no trace."""
    for key in keys:
        if count := counts.get(key, 0) + step:
            counts[key] = count
        else:
            del counts[key]


def term_words(one: Occurrence) -> list[str]:
    """Those of a general term that is written as in running text, and not in title case."""
    running = (form for form in one.names if not one.named and form.rpartition(" ")[2].islower())
    return [singular(word) for form in running for word in LETTERS.findall(form)]


class Tallies(msgspec.Struct):
    """`stems` counts papers, and the rest occurrences."""

    stems: dict[str, int] = {}
    alone: dict[str, int] = {}  # a form as the one full name
    together: dict[tuple[str, ...], int] = {}  # several full names
    shortened: dict[tuple[str, str], int] = {}  # a short form, and a full name beside it
    definitions: dict[tuple[str, str], int] = {}  # an acronym, and the parts of its one long form
    order_free: dict[str, int] = {}  # a full name whose words may come in any order
    term_words: dict[str, int] = {}
    main_names: dict[str, int] = {}

    def count(self, one: Occurrence, step: int) -> None:
        if one.anonymous:
            return
        if len(one.names) == 1:
            add(self.alone, one.names, step)
        else:
            add(self.together, [one.names], step)
        if one.short_forms:
            pairs = ((short, name) for short in one.short_forms for name in one.names)
            add(self.shortened, pairs, step)
            long, *others = {" ".join(parts(name)) for name in one.names}
            if not others:
                add(self.definitions, {(singular(short), long) for short in one.short_forms}, step)
        if one.type in _ORDER_FREE:
            add(self.order_free, one.names, step)
        add(self.term_words, term_words(one), step)
        add(self.main_names, one.main_names, step)

    def forms(self) -> set[str]:
        return set(self.alone).union(*self.together, (short for short, _ in self.shortened))
