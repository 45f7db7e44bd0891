"""What a node is called, which type it has, and why its spellings are one."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from kg.resolve.keys import singular, spelling_key
from kg.resolve.lexicon import Entry, Lexicon
from kg.resolve.occurrences import Occurrence
from kg.resolve.senses import COINED, LEXICON
from kg.resolve.synonyms import Synonyms

_WORD = re.compile(r"[^\W\d_]+")
_PLURAL_INSIDE = re.compile(r"[ -](?:of|from|with|for|to|on|in|least|k)[ -]|^k-", re.IGNORECASE)
_ALWAYS_NAMED = {"Benchmark": True, "Task": False}


@dataclass(slots=True, eq=False)
class Entity:
    occurrences: list[Occurrence]
    entry: Entry | None
    type: str
    named: bool
    name: str
    full_name: str
    id: str = ""

    @property
    def is_coined(self) -> bool:
        return self.occurrences[0].node.startswith(COINED)

    @property
    def papers(self) -> int:
        return len({one.paper.id for one in self.occurrences})

    def retype(self, kind: str) -> None:
        self.type, self.named = kind, _ALWAYS_NAMED.get(kind, self.named)


def gather_entities(occurrences: list[Occurrence], lexicon: Lexicon) -> dict[str, Entity]:
    """By the occurrences' `node`."""
    by_node: dict[str, list[Occurrence]] = defaultdict(list)
    for one in occurrences:
        by_node[one.node].append(one)
    forms = {form for one in occurrences if not one.entity.named for form in one.names}
    ordinary = {
        singular(word)
        for word in _WORD.findall(" ".join([*forms, *lexicon.word_papers]))
        if word.islower()
    }
    entities = {}
    for node, members in by_node.items():
        entry = (
            lexicon.entries.get(node.removeprefix(LEXICON)) if node.startswith(LEXICON) else None
        )
        kind = _voted_type(members, entry)
        if entry:
            named, name, full_name = entry.named, entry.name, entry.full_name or entry.name
        else:
            named = 2 * sum(one.entity.named for one in members) >= len(members)
            name, full_name = _display_names(members, _ALWAYS_NAMED.get(kind, named), ordinary)
        entities[node] = Entity(
            members, entry, kind, _ALWAYS_NAMED.get(kind, named), name, full_name
        )
    _spell_out_shared_acronyms(list(entities.values()))
    return entities


def _voted_type(members: list[Occurrence], entry: Entry | None) -> str:
    """A vote a paper. A tie goes to the lexicon, and then to the surer papers."""
    if len(members) == 1:
        return members[0].entity.type
    votes: dict[str, list[float]] = defaultdict(list)
    for one in members:
        votes[one.entity.type].append(one.entity.confidence)
    known = entry and entry.type
    return max(sorted(votes), key=lambda kind: (len(votes[kind]), kind == known, sum(votes[kind])))


def _display_names(members: list[Occurrence], named: bool, ordinary: set[str]) -> tuple[str, str]:
    """The name to show and the full name: DPO for a named thing, the words for a general one."""
    full = Counter(form for one in members for form in one.names)
    short = Counter(form for one in members for form in one.short_forms)
    short_keys = set(map(spelling_key, short))
    for form in [form for form in full if spelling_key(form) in short_keys]:
        if len(full) > 1:
            short[form] += full.pop(form)
    if not named:
        name = _as_term(_usual(full, named), ordinary)
        return name, name
    everyday = _usual(full + short, named)
    return everyday, _usual(full, named)


def _usual(forms: Counter[str], named: bool) -> str:
    """The commonest spelling of the commonest wording, singular where that is seen."""
    if len(forms) > 1:
        wordings: Counter[str] = Counter()
        for form, count in forms.items():
            wordings[spelling_key(form)] += count
        key = min(wordings, key=lambda key: (-wordings[key], len(key) if named else -len(key), key))
        spellings: Counter[str] = Counter()
        for form, count in forms.items():
            if spelling_key(form) == key:
                single = singular(form)
                is_seen = single in forms and not _PLURAL_INSIDE.search(form)
                # Titles and definitions capitalise a term; running text shows how it is spelt.
                spellings[single if is_seen else form] += count * (
                    3 if form[0].islower() and not named else 1
                )
        forms = spellings
    usual = min(forms, key=lambda form: (-forms[form], form.swapcase()))
    return usual[:-1] if re.search("[A-Z]s$", usual) else usual


def _as_term(form: str, ordinary: set[str]) -> str:
    def lowered(match: re.Match[str]) -> str:
        word = match[0]
        is_ordinary = word[1:].islower() and singular(word.lower()) in ordinary
        return word.lower() if is_ordinary and not form.split()[-1][0].islower() else word

    term = _WORD.sub(lowered, form)
    return term if _PLURAL_INSIDE.search(term) else singular(term)


def _spell_out_shared_acronyms(entities: list[Entity]) -> None:
    """Two established things called SAM are shown by their full names."""
    sharing = Counter(entity.name for entity in entities if entity.entry)
    for entity in entities:
        if entity.entry and sharing[entity.name] > 1:
            entity.name = entity.full_name


def reasons_for_joins(entity: Entity, synonyms: Synonyms) -> list[str]:
    """Why each spelling other than the name's own belongs to the node."""
    reasons: dict[str, str] = {}
    own = spelling_key(entity.full_name)
    for one in entity.occurrences:
        for short in one.short_forms:
            reasons.setdefault(
                singular(short), f'defined as "{one.names[0]}" in paper {one.paper.id}'
            )
    for one in entity.occurrences:
        for form in one.names:
            single, key = singular(form), spelling_key(form)
            if one.reason.startswith("correction"):
                reasons[single] = one.reason
            elif single in reasons or single.lower() == singular(entity.full_name).lower():
                continue
            elif key == own:
                reasons[single] = "another spelling"
            elif key in synonyms.reasons or one.reason:
                reasons[single] = synonyms.reasons.get(key, one.reason)
            elif len(set(map(synonyms.name, one.names))) > 1:
                reasons[single] = f"paper {one.paper.id} uses it for the same thing"
            else:
                known = entity.entry and any(
                    spelling_key(short) == key for short, _ in entity.entry.acronyms
                )
                reasons[single] = "its usual sense in the lexicon" if known else "another wording"
    return [f"{form}: {reason}" for form, reason in sorted(reasons.items())]
