"""Joins that only a whole field's papers can justify, made once, when the lexicon is harvested.

Two entries for one thing would be rivals ever after, and papers that fit both would make a third.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kg.resolve.context import CLEAR_OVERLAP, Contexts, stems
from kg.resolve.disambiguation import ESTABLISHED, LONGEST_ACRONYM, confusable
from kg.resolve.entities import Entity
from kg.store.sets import DisjointSets
from kg.text.names import parts, spelling_key

Pair = tuple[int, int]  # places among the established entities, where the most named come first
Places = dict[str, list[int]]
_KIND_WORDS = ("learning", "model", "network")
_LEAD = 3  # with this many times another's papers, a name is far commoner


def join_duplicates(entities: dict[str, Entity], contexts: Contexts) -> None:
    """Give the occurrences of established entities that are one thing the same node."""
    ranked = sorted(entities.items(), key=lambda item: (-item[1].papers, item[0]))
    nodes = [node for node, entity in ranked if entity.papers >= ESTABLISHED]
    known = [entities[node] for node in nodes]
    by_acronym: Places = defaultdict(list)
    for place, entity in enumerate(known):
        for key in {spelling_key(s) for one in entity.occurrences for s in one.short_forms}:
            by_acronym[key].append(place)
    sets: DisjointSets[int] = DisjointSets()
    for pair in (*_same_full_name(known), *_with_a_kind_word(known, by_acronym)):
        sets.join(*pair)
    for pair in _on_one_subject(known, by_acronym, sets, contexts):
        sets.join(*pair)
    for place, entity in enumerate(known):
        for one in entity.occurrences:
            one.node = nodes[sets.find(place)]


def _same_full_name(known: list[Entity]) -> Iterator[Pair]:
    """Unless it is short. A general term is one thing also as a Method here and a Task there."""
    by_key: Places = defaultdict(list)
    for place, entity in enumerate(known):
        if len(key := spelling_key(entity.full_name.lower())) > LONGEST_ACRONYM:
            for earlier in by_key[key]:
                other = known[earlier]
                are_general = not (entity.named or other.named)
                if entity.type == other.type or (
                    are_general and confusable(entity.type, other.type)
                ):
                    yield earlier, place
            by_key[key].append(place)


def _with_a_kind_word(known: list[Entity], by_acronym: Places) -> Iterator[Pair]:
    """Such as long short-term memory with and without "network": both are written LSTM."""
    for places in by_acronym.values():
        by_words = {(known[at].type, *parts(known[at].full_name)): at for at in reversed(places)}
        for words, place in by_words.items():
            if words[-1] in _KIND_WORDS and words[:-1] in by_words:
                yield by_words[words[:-1]], place


def _on_one_subject(
    known: list[Entity], by_acronym: Places, sets: DisjointSets[int], contexts: Contexts
) -> Iterator[Pair]:
    """A bare name, with its homonyms and its one long form, if their papers share a subject."""
    by_name: Places = defaultdict(list)
    for place, entity in enumerate(known):
        by_name[entity.full_name].append(place)

    def sharing(bare: Entity, places: Iterable[int]) -> list[int]:
        fitting = (at for at in places if known[at] is not bare and known[at].type == bare.type)
        return [at for at in fitting if _overlap(bare, known[at], contexts) >= CLEAR_OVERLAP]

    for place, bare in enumerate(known):
        if " " in bare.full_name or any(one.short_forms for one in bare.occurrences):
            continue
        yield from ((at, place) for at in sharing(bare, by_name[bare.full_name]))
        first, *rest = (at for at in by_name[bare.full_name] if known[at].type == bare.type)
        if rest == [place] and not bare.is_coined and known[first].papers >= _LEAD * bare.papers:
            yield first, place  # only its subject kept it from the one sense that there is
        long = set(map(sets.find, sharing(bare, by_acronym.get(spelling_key(bare.full_name), ()))))
        # A name far commoner than its long form may be a thing of its own, as with the two DINOs.
        if len(long) == 1 and bare.papers <= _LEAD * known[min(long)].papers:
            yield min(long), place


def _overlap(one: Entity, other: Entity, contexts: Contexts) -> float:
    own = stems(f"{one.full_name} {other.full_name}")
    keywords = (contexts.keywords((o.paper for o in e.occurrences), own) for e in (one, other))
    return contexts.overlap(*map(set, keywords))
