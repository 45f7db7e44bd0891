"""Makes `data/lexicon.tsv` from a large graph: `python -m kg.resolve.harvest GRAPH.kg OUT.tsv`."""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

from kg.files import replacing
from kg.names import singular, spelling_key
from kg.records import Extraction, Paper
from kg.resolve.choosing import LONGEST_ACRONYM
from kg.resolve.context import Contexts, stems
from kg.resolve.entities import Entity, gather_entities
from kg.resolve.ids import slug, unused
from kg.resolve.lexicon import COLUMNS, Entry, Lexicon, shipped_lexicon
from kg.resolve.occurrences import find_occurrences
from kg.resolve.papers import merge_papers
from kg.resolve.senses import assign_nodes
from kg.resolve.synonyms import Synonyms
from kg.snapshot import collector_paused
from kg.store import open_store

FEWEST_PAPERS = 3


def harvest(records: list[tuple[Paper, Extraction]], earlier: Lexicon) -> list[Entry]:
    """Joins without any lexicon, so that old mistakes do not last; `earlier` only keeps its ids."""
    papers, none = merge_papers(records), Lexicon()
    occurrences = find_occurrences(papers)
    synonyms, contexts = Synonyms(occurrences, none), Contexts(papers, none)
    assign_nodes(occurrences, synonyms, contexts, none)
    _join_namesakes(gather_entities(occurrences, synonyms, none))
    owners: dict[str, Counter[str]] = {}
    for one in occurrences:
        for name in set(map(synonyms.name, one.names)):
            owners.setdefault(name, Counter())[one.node] += 1
    acronyms = Counter(synonyms.name(short) for one in occurrences for short in one.short_forms)
    entries = [
        _entry(entity, synonyms, contexts, owners)
        for entity in gather_entities(occurrences, synonyms, none).values()
        if entity.papers >= FEWEST_PAPERS and not _is_leftover(entity, synonyms, acronyms)
    ]
    entries = sorted(
        filter(lambda entry: entry.keys, entries), key=lambda e: (-e.papers, e.name, e.type)
    )
    return _with_ids(entries, earlier)


def _join_namesakes(entities: dict[str, Entity]) -> None:
    """Established things of one type and the same full name are one, unless it is short."""
    first: dict[tuple[str, str], str] = {}
    for node, entity in sorted(entities.items(), key=lambda item: (-item[1].papers, item[0])):
        if entity.papers >= FEWEST_PAPERS and len(entity.full_name) > LONGEST_ACRONYM:
            home = first.setdefault((entity.full_name.casefold(), entity.type), node)
            for one in entity.occurrences:
                one.node = home


def _is_leftover(entity: Entity, synonyms: Synonyms, acronyms: Counter[str]) -> bool:
    """The papers in which a many-sensed acronym stayed unclear share no sense."""
    spelt_out = entity.is_coined or any(one.short_forms for one in entity.occurrences)
    return not spelt_out and acronyms[
        synonyms.name(entity.occurrences[0].names[0])
    ] > entity.papers * (1 + entity.named)


def _entry(
    entity: Entity, synonyms: Synonyms, contexts: Contexts, owners: dict[str, Counter[str]]
) -> Entry:
    members = entity.occurrences
    short_keys = {spelling_key(short) for one in members for short in one.short_forms}
    forms = Counter(
        form for one in members for form in set(map(singular, one.names + one.short_forms))
    )
    acronyms = [
        (form, papers) for form, papers in forms.items() if spelling_key(form) in short_keys
    ]
    full = {form for one in members for form in one.names if spelling_key(form) not in short_keys}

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
            contexts.cues(
                (one.paper for one in members),
                stems(" ".join(short for short, _ in acronyms) or entity.name),
            )
        ),
    )


def _with_ids(entries: list[Entry], earlier: Lexicon) -> list[Entry]:
    """An earlier id goes to the entry most like its own, which stays if none has its names."""
    ids: dict[Entry, str] = {}
    taken: set[str] = set()
    pairs = [
        (new, old) for new in entries for key in new.keys for old in earlier.by_key.get(key, ())
    ]
    for new, old in sorted(pairs, key=lambda pair: _likeness(*pair), reverse=True):
        if new not in ids and old.id not in taken:
            ids[new] = old.id
            taken.add(old.id)
    succeeded = {old.id for _, old in pairs}
    unseen = [old for old in earlier.entries.values() if old.id not in succeeded]
    taken |= earlier.entries.keys()
    for entry in entries:
        if entry not in ids:
            options = (slug(entry.name), slug(entry.full_name or entry.name))
            wanted = next((option for option in options if option not in taken), options[-1])
            ids[entry] = unused(wanted, taken, entry.type)
            taken.add(ids[entry])
    renewed = [replace(entry, id=ids[entry]) for entry in entries]
    return sorted(renewed + unseen, key=lambda entry: entry.id)


def _likeness(new: Entry, old: Entry) -> tuple[bool, int, int]:
    """Of two senses of a name, the subject tells which is which; of two that merge, the size."""
    is_same_name = (new.full_name or new.name) == (old.full_name or old.name)
    shared_cues = len(set(new.cues) & set(old.cues))
    return is_same_name and new.type == old.type, shared_cues, min(new.papers, old.papers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("graph", type=Path)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    with open_store(arguments.graph) as store, collector_paused():
        entries = harvest(list(store.papers()), shipped_lexicon())
    with replacing(arguments.out) as scratch:
        rows = ["\t".join(COLUMNS), *(entry.row() for entry in entries)]
        scratch.write_text("\n".join(rows) + "\n", encoding="utf-8", newline="\n")
    print(f"{arguments.out}: {len(entries):,} entries")


if __name__ == "__main__":
    main()
