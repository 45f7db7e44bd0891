"""Which of the names that papers give a node are its own.

A paper may run a wider, narrower or neighbouring term together with the one it is about, and so
may the extractor. That paper's edge keeps those forms, but the node is not known by them.
"""

from collections.abc import Container

from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import Occurrence, initials, is_short_for
from kg.resolve.synonyms import Synonyms
from kg.text.names import parts, singular, spelling_key

_LINKING_WORDS = frozenset(("of", "the", "for"))
_STEM_LETTERS = 5


class Aliases:
    def __init__(self, main_names: Container[str], synonyms: Synonyms, lexicon: Lexicon) -> None:
        self._main_names, self._synonyms, self._lexicon = main_names, synonyms, lexicon

    def own_names(self, members: list[Occurrence], entry: Entry | None) -> set[str]:
        """Of the `names` and `short_forms` of one node's occurrences."""
        main = {name for one in members for name in one.main_names}
        forms = {form for one in members for form in one.names + one.short_forms}
        own = {
            form
            for form in forms
            if self._synonyms.name(form) in main or (entry and entry in self._entries(form))
        }
        if own == forms:
            return own
        sure, stems = set(own), set(map(_stems, own))
        is_lone = len(members) == 1 and not entry  # then no name is surer than the next
        for one in members:
            own.update(
                form
                for form in one.names
                if not (form in sure or self._is_taken(form))
                and (
                    is_lone
                    or _stems(form) in stems
                    or (one.named and not any(_is_akin(form, name) for name in sure))
                )
            )
        short_keys = {
            spelling_key(short)
            for one in members
            for short in one.short_forms
            if any(self._shortens(short, name, one) for name in one.names if name in own)
        }
        return own | {form for form in forms if spelling_key(form) in short_keys}

    def _entries(self, form: str) -> list[Entry]:
        senses = self._lexicon.by_acronym.get(singular(form), ())
        return self._synonyms.entries(self._synonyms.name(form)) + [entry for entry, _ in senses]

    def _is_taken(self, form: str) -> bool:
        return self._synonyms.name(form) in self._main_names or bool(self._entries(form))

    def _shortens(self, short: str, name: str, one: Occurrence) -> bool:
        """A known acronym needs more than its letters, which for LLM also stand in Llama."""
        return is_short_for(short, name) and (
            one.is_coined
            or not self._entries(short)
            or spelling_key(short) == initials(name)
            or short in one.bracketed
        )


def _stems(form: str) -> tuple[str, ...]:
    """Equal for "estimating uncertainty" and "uncertainty estimation"."""
    words = (part for part in parts(form) if part not in _LINKING_WORDS)
    return tuple(sorted(word[:_STEM_LETTERS] if word.isalpha() else word for word in words))


def _is_akin(form: str, name: str) -> bool:
    """Proper names that share a part name relatives, as CLIP and CLIPMem; others are synonyms."""
    shorter, longer = sorted((spelling_key(form), spelling_key(name)), key=len)
    return shorter in longer or not set(parts(form)).isdisjoint(parts(name))
