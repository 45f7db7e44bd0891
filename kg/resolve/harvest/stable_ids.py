"""Carries a lexicon's ids over to the next, since IRIs are made from them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kg.resolve.ids import slug, unused
from kg.resolve.lexicon import Entry, Lexicon
from kg.text.names import spelling_key


def with_stable_ids(entries: list[Entry], earlier: Lexicon) -> list[Entry]:
    """An earlier id goes to the entry most like its own. An entry without a successor stays."""
    pairs = list(_successions(entries, earlier))
    ids: dict[Entry, str] = {}
    taken: set[str] = set()
    for new, old in sorted(pairs, key=lambda pair: _likeness(*pair), reverse=True):
        if new not in ids and old.id not in taken:
            ids[new] = old.id
            taken.add(old.id)
    taken |= earlier.entries.keys()
    for entry in entries:
        if entry not in ids:
            options = (slug(entry.name), slug(entry.full_name or entry.name))
            wanted = next((option for option in options if option not in taken), options[-1])
            ids[entry] = unused(wanted, taken.__contains__, entry.type)
            taken.add(ids[entry])
    succeeded = {old.id for _, old in pairs}
    spoken_for = {key for new in entries for key in (*new.keys, *_acronym_keys(new))}
    staying = [
        _without_acronyms(old, spoken_for)
        for old in earlier.entries.values()
        if old.id not in succeeded
    ]
    renewed = [replace(entry, id=ids[entry]) for entry in entries]
    return sorted(renewed + staying, key=lambda entry: entry.id)


def _without_acronyms(entry: Entry, keys: set[str]) -> Entry:
    """What a short name means is for the new harvest to say."""
    kept = tuple(one for one in entry.acronyms if spelling_key(one[0]) not in keys)
    return replace(entry, acronyms=kept)


def _acronym_keys(entry: Entry) -> list[str]:
    return [spelling_key(short) for short, _ in entry.acronyms]


def _successions(entries: list[Entry], earlier: Lexicon) -> Iterator[tuple[Entry, Entry]]:
    """Each new entry, with the earlier ones that have a name of it."""
    by_name = defaultdict(list)
    for old in earlier.entries.values():
        by_name[spelling_key(old.name), old.type].append(old)
    for new in entries:
        for key in new.keys:
            yield from ((new, old) for old in earlier.by_key.get(key, ()))
            yield from ((new, old) for old in by_name.get((key, new.type), ()))
        for key in _acronym_keys(new):
            yield from ((new, old) for old in by_name.get((key, new.type), ()) if not old.full_name)


def _likeness(new: Entry, old: Entry) -> tuple[bool, int, int]:
    """Of two senses of a name, the subject tells which is which; of two that merge, the size."""
    shares_a_name = bool({new.name, new.full_name} & {old.name, old.full_name} - {""})
    shared_keywords = len(set(new.keywords) & set(old.keywords))
    return shares_a_name and new.type == old.type, shared_keywords, min(new.papers, old.papers)
