"""What a node is called, which type it has, and why its spellings are one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from kg.resolve.aliases import Aliases
from kg.resolve.display import Namer, words_to_case
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import COINED, LEXICON, Occurrence, without_brackets
from kg.resolve.synonyms import Synonyms
from kg.schema import ALWAYS_NAMED
from kg.text.names import singular, spelling_key


@dataclass(slots=True, eq=False)
class Entity:
    occurrences: list[Occurrence]
    entry: Entry | None
    type: str
    named: bool
    name: str
    full_name: str
    id: str = ""
    own_names: frozenset[str] = frozenset()  # see `Aliases`
    links: frozenset[str] = frozenset()  # only corrections give any
    words: tuple[str, ...] = ()  # whose usual letter case its name follows
    ties: tuple[str, ...] = ()  # see `kin`
    papers: int = field(init=False)

    def __post_init__(self) -> None:
        self.papers = len({one.paper for one in self.occurrences})

    @property
    def is_coined(self) -> bool:
        return self.occurrences[0].node.startswith(COINED)

    @property
    def anonymous(self) -> bool:
        return self.occurrences[0].anonymous

    @property
    def aliases(self) -> list[str]:
        """Its own names, as the papers write them."""
        forms = {form for one in self.occurrences for form in one.forms}
        return sorted(form for form in forms if self.own_names.intersection(without_brackets(form)))

    def retype(self, kind: str) -> None:
        self.type, self.named = kind, ALWAYS_NAMED.get(kind, self.named)


def by_node(occurrences: Iterable[Occurrence]) -> dict[str, list[Occurrence]]:
    members = defaultdict(list)
    for one in occurrences:
        if not one.is_dropped:
            members[one.node].append(one)
    return members


def gather_entities(
    occurrences: Iterable[Occurrence], namer: Namer, aliases: Aliases, lexicon: Lexicon
) -> dict[str, Entity]:
    """By the occurrences' `node`."""
    return {
        node: _gathered(members, entry_of(node, lexicon), namer, aliases)
        for node, members in by_node(occurrences).items()
    }


def entry_of(node: str, lexicon: Lexicon) -> Entry | None:
    return lexicon.entries.get(node.removeprefix(LEXICON)) if node.startswith(LEXICON) else None


def _gathered(
    members: list[Occurrence], entry: Entry | None, namer: Namer, aliases: Aliases
) -> Entity:
    if members[0].anonymous:
        [name] = members[0].names
        return Entity(members, None, "Method", False, name, name)
    kind, own = voted_type(members, entry), aliases.own_names(members, entry)
    if entry:
        named, full_name = entry.named, entry.full_name or entry.name
        # Only a name that these papers use, so that a wrong sense cannot misname a thing.
        is_used = spelling_key(entry.name) in map(spelling_key, own)
        name = entry.name if is_used else namer.names(members, own, named)[0]
    else:
        named = ALWAYS_NAMED.get(kind, 2 * sum(one.named for one in members) >= len(members))
        name, full_name = namer.names(members, own, named)
    entity = Entity(members, entry, kind, ALWAYS_NAMED.get(kind, named), name, full_name)
    entity.own_names, entity.words = frozenset(own), () if named else tuple(words_to_case(own))
    return entity


def voted_type(members: list[Occurrence], entry: Entry | None) -> str:
    """A vote a paper. A tie goes to the lexicon, and then to the surer papers."""
    if len(members) == 1:
        return members[0].type
    votes: dict[str, list[float]] = defaultdict(list)
    for one in {one.paper: one for one in reversed(members)}.values():
        votes[one.type].append(one.confidence)
    known = entry and entry.type
    return max(sorted(votes), key=lambda kind: (len(votes[kind]), kind == known, sum(votes[kind])))


def spell_out_shared_acronyms(entities: Collection[Entity]) -> None:
    """Two established things called SAM are shown by their full names."""
    sharing = Counter(entity.name for entity in entities if entity.entry)
    for entity in entities:
        if entity.entry and sharing[entity.name] > 1:
            entity.name = entity.full_name


def reasons_for_joins(entity: Entity, synonyms: Synonyms) -> list[str]:
    """Why each spelling other than the name's own belongs to the node."""
    reasons: dict[str, str] = {}
    own, is_own = spelling_key(entity.full_name), entity.own_names.__contains__
    for one in entity.occurrences:
        for short in filter(is_own, one.short_forms):
            long = next(filter(is_own, one.names))
            reasons.setdefault(singular(short), f'defined as "{long}" in paper {one.paper}')
    for one in entity.occurrences:
        for form in filter(is_own, one.names):
            single, key = singular(form), spelling_key(form)
            if one.reason.startswith("correction"):
                reasons[single] = one.reason
            elif single in reasons or form == entity.full_name:
                continue
            elif single.lower() == singular(entity.full_name).lower():
                reasons[form] = "letter case or plural"
            elif key == own:
                reasons[single] = "another spelling"
            elif reason := synonyms.forms[form].reason or one.reason:
                reasons[single] = reason
            elif len(set(map(synonyms.name, filter(is_own, one.names)))) > 1:
                reasons[single] = f"paper {one.paper} uses it for the same thing"
            else:
                known = entity.entry and any(
                    spelling_key(short) == key for short, _ in entity.entry.acronyms
                )
                reasons[single] = (
                    f'usually means "{entity.full_name}"' if known else "another wording"
                )
    return [f"{form}: {reason}" for form, reason in sorted(reasons.items())]
