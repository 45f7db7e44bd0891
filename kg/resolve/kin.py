"""Entities that might want one id, one name or one family. They are always settled together.

A tie is what such entities share. The ledger finds an entity by its ties, so that the kin of a
changed one can be gathered again.
"""

from collections.abc import Callable, Iterable, Set

from kg.resolve.entities import Entity
from kg.resolve.families import family_stem, may_have_family, other_names
from kg.resolve.ids import stem_of_id, wanted_id
from kg.resolve.ledger import Ledger

_WORD = "word:"  # the name follows this word's usual case, which makes no two entities kin


def id_tie(own_id: str) -> str:
    return f"id:{stem_of_id(own_id)}"


def family_tie(name: str) -> str:
    return f"family:{family_stem(name)}"


def word_tie(word: str) -> str:
    return _WORD + word


def add_ties(entity: Entity, may_be_retyped: bool) -> None:
    ties = {*entity.ties, id_tie(entity.id), *map(word_tie, entity.words)}
    if entity.entry:
        ties.add(f"name:{entity.name}")
    if may_be_retyped or may_have_family(entity):
        ties.update(map(family_tie, (entity.name, *other_names(entity))))
    entity.ties = tuple(ties)


def gather_with_kin(
    nodes: Iterable[str],
    ties: Iterable[str],
    mended: Set[str],
    gather: Callable[[set[str]], dict[str, Entity]],
    ledger: Ledger,
) -> tuple[set[str], dict[str, Entity]]:
    """These nodes, those with these ties, and all their kin, earlier or present.

    Returns the nodes, and the entities of those that still have an occurrence.
    """
    followed = set(ties)
    waiting, done, entities = {*nodes, *ledger.tied_by(followed)}, set[str](), {}
    while waiting:
        found = {tie for tie, _ in ledger.ties_of(waiting)}
        for node, entity in gather(waiting).items():
            entity.id = wanted_id(entity)
            add_ties(entity, node in mended)
            found.update(entity.ties)
            entities[node] = entity
        new = {tie for tie in found - followed if not tie.startswith(_WORD)}
        followed |= new
        done |= waiting
        waiting = ledger.tied_by(new) - done
    return done, entities
