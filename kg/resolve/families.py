"""`VERSION_OF`: from Llama-3-8B-Instruct to the nearest of Llama-3-8B, Llama 3 and Llama."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations

from kg.resolve.entities import Entity
from kg.schema import fits
from kg.text.names import SIZE, parts
from kg.text.wording import family_parts

Rank = tuple[str, tuple[str, ...], tuple[str, ...]]  # stem, version numbers, sizes and variants
_MOST_PARTS = 5


@lru_cache(maxsize=1 << 18)
def _rank(name: str) -> Rank:
    stem, version, rest = family_parts(parts(name))
    return "".join(stem), tuple(version), tuple(sorted(rest))


def _wider_ranks(rank: Rank) -> Iterator[Rank]:
    """Nearest first. Llama-2-7B is no version of Llama-7B, nor Llama 3.1 of Llama 3."""
    stem, version, rest = rank
    if len(rest) + len(version) > _MOST_PARTS:
        return
    for size in reversed(range(len(rest))):
        for kept in sorted(
            combinations(rest, size), key=lambda kept: not any(map(SIZE.fullmatch, kept))
        ):
            yield stem, version, kept
    for size in reversed(range(len(version))):
        if rest and not size and not any(map(SIZE.fullmatch, rest)):
            yield stem, (), rest  # ViT-B/16 is a ViT-B
        yield stem, version[:size], ()


def may_have_family(entity: Entity) -> bool:
    return entity.named and fits("VERSION_OF", entity.type, entity.type)


def family_stem(name: str) -> str:
    """Only names with one stem are of one family."""
    return _rank(name)[0]


def other_names(entity: Entity) -> list[str]:
    return (
        [entity.full_name, *(short for short, _ in entity.entry.acronyms)] if entity.entry else []
    )


def find_families(entities: Iterable[Entity]) -> Iterator[tuple[Entity, Entity]]:
    """Each member with its nearest family."""
    ranks = {entity: _rank(entity.name) for entity in filter(may_have_family, entities)}
    by_rank: dict[tuple[str, Rank], list[Entity]] = defaultdict(list)
    for entity, rank in ranks.items():
        # Its other names count only without a version, so that no family leads back to itself.
        others = map(_rank, other_names(entity))
        for own in {rank, *(other for other in others if other[1:] == rank[1:])}:
            by_rank[entity.type, own].append(entity)
    for entity, rank in ranks.items():
        for wider in _wider_ranks(rank):
            options = [
                one for one in by_rank.get((entity.type, wider), ()) if _may_head(one, entity)
            ]
            if options and (len(wider[0]) > 1 or wider[1]):
                yield entity, _likeliest(options, entity)
                break


def _likeliest(families: list[Entity], member: Entity) -> Entity:
    return max(families, key=lambda one: (_share_a_paper(one, member), one.papers, one.id))


def _share_a_paper(family: Entity, member: Entity) -> bool:
    return family.is_coined and not {one.paper for one in family.occurrences}.isdisjoint(
        one.paper for one in member.occurrences
    )


def _may_head(family: Entity, member: Entity) -> bool:
    """One paper's coinage heads only what that paper names, until others take it up."""
    return not family.is_coined or family.papers > 1 or _share_a_paper(family, member)
