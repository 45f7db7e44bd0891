"""The lexicon's entries, from the papers of a whole field."""

from collections import Counter

from kg.records import Extraction, Paper
from kg.resolve.context import Contexts, stems
from kg.resolve.disambiguation import ESTABLISHED
from kg.resolve.entities import Entity
from kg.resolve.harvest.duplicates import join_duplicates
from kg.resolve.harvest.field import Field
from kg.resolve.harvest.stable_ids import with_stable_ids
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.synonyms import Synonyms
from kg.text.names import singular, spelling_key


def harvest(records: list[tuple[Paper, Extraction]], earlier: Lexicon) -> list[Entry]:
    """`earlier` keeps its ids, and sways nothing else."""
    field = Field(records)
    occurrences, synonyms, contexts = field.occurrences, field.synonyms, field.contexts
    join_duplicates(field.entities(), contexts)
    owners: dict[str, Counter[str]] = {}
    for one in occurrences:
        for name in set(map(synonyms.name, one.names)):
            owners.setdefault(name, Counter())[one.node] += 1
    acronyms = Counter(synonyms.name(short) for one in occurrences for short in one.short_forms)
    entries = [
        _entry(entity, synonyms, contexts, owners)
        for entity in field.entities().values()
        if entity.papers >= ESTABLISHED and not _is_leftover(entity, synonyms, acronyms)
    ]
    entries = sorted(
        filter(lambda entry: entry.keys, entries), key=lambda e: (-e.papers, e.name, e.type)
    )
    return with_stable_ids(entries, earlier)


def _is_leftover(entity: Entity, synonyms: Synonyms, acronyms: Counter[str]) -> bool:
    """The papers in which a many-sensed acronym stayed unclear share no sense."""
    spelt_out = entity.is_coined or any(one.short_forms for one in entity.occurrences)
    return not spelt_out and acronyms[
        synonyms.name(entity.occurrences[0].names[0])
    ] > entity.papers * (1 + entity.named)


def _entry(
    entity: Entity, synonyms: Synonyms, contexts: Contexts, owners: dict[str, Counter[str]]
) -> Entry:
    members, own = entity.occurrences, entity.own_names
    short_keys = {
        spelling_key(short) for one in members for short in one.short_forms if short in own
    }
    forms = Counter(
        form
        for one in members
        for form in set(map(singular, own.intersection(one.names + one.short_forms)))
    )
    acronyms = [
        (form, papers) for form, papers in forms.items() if spelling_key(form) in short_keys
    ]
    full = {
        form
        for one in members
        for form in own.intersection(one.names)
        if spelling_key(form) not in short_keys
    }

    usual = max(
        sorted(map(synonyms.name, full)), key=lambda name: owners[name][members[0].node], default=""
    )

    def is_own(form: str) -> bool:
        users = owners[synonyms.name(form)]
        is_main = synonyms.name(form) == usual
        return is_main or (users[members[0].node] >= max(2, users.total() * 0.7))

    keys = sorted(
        {key for form in full if is_own(form) for key in synonyms.keys(form) if " " not in key}
    )
    return Entry(
        "",
        entity.name,
        entity.type,
        entity.named,
        entity.papers,
        "" if entity.full_name == entity.name else entity.full_name,
        tuple(keys),
        # One paper's private acronym for a well-known thing is not a sense.
        tuple(
            sorted(
                (s, n)
                for s, n in acronyms
                if set(s).isdisjoint(";()") and (n > 1 or entity.papers < 10)
            )
        ),
        tuple(
            contexts.keywords(
                (one.paper for one in members),
                stems(" ".join(short for short, _ in acronyms) or entity.name),
            )
        ),
    )
