"""What a survey is asked for: a topic, an area, an entity or a phrase."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from kg.errors import KGError, UsageError
from kg.query.search.index import Index
from kg.query.search.stems import stems_of, words_of
from kg.query.search.wording import Wording
from kg.schema import ENTITY_TYPES, TOPICS, Topic, topic_named, topics_within
from kg.store.name_index import Match, Names, short_names
from kg.text.names import american, spelling_key
from kg.text.suggestions import nearest_names, suggestion

_TOPIC, _ENTITY, _WORDS = "topic:", "entity:", "words:"
# Shares of the papers that say some words, which a topic has.
MOSTLY, _MANY, _NEAR = 0.5, 0.25, 0.15
# Shares of the words, which must be found in a topic's name and scope for them to mean it.
_IN_ITS_NAME, _IN_NAME_AND_SCOPE = 0.55, 0.85
_NEAREST_PAPERS = 10  # stand in for those that say the words, if none does
_ALTERNATIVES, _LONGEST_ACRONYM = 4, 5


@dataclass(frozen=True)
class Subject:
    """The first of `topic`, `entity` and `phrases` that is set leads; the rest may add papers."""

    phrases: list[str]
    entity: Match | None = None
    is_proper_name: bool = False
    topic: Topic | None = None
    is_loose: bool = True  # whether it was asked for in other words than the topic's name or id
    alternatives: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        leading = self.topic or self.entity
        return leading.name if leading else self.phrases[0]

    @cached_property
    def topics(self) -> list[str]:
        return topics_within([self.topic] if self.topic else [])

    @property
    def is_area(self) -> bool:
        return bool(self.topic and not self.topic.area)

    def __str__(self) -> str:
        """With what to type for it."""
        if self.topic:
            kind, typed = "area" if self.is_area else "topic", _TOPIC + self.topic.id
        elif self.entity:
            kind, typed = self.entity.type.lower(), _ENTITY + self.entity.id
        else:
            kind, typed = "words", _WORDS + self.name
        return f'the {kind} "{self.name}" ({typed})'


def understand(text: str, index: Index, names: Names) -> Subject:
    if not text.removeprefix(_WORDS).strip():
        raise UsageError("Name a topic, an entity or some words. `kg query topics` lists topics.")
    if text.startswith(_WORDS):
        return Subject([text.removeprefix(_WORDS).strip()])
    if text.startswith(_ENTITY):
        return _literal(text, names.find(text.removeprefix(_ENTITY)), index)
    called = _topic_called(text)
    text = called.name if called else text
    entities = names.matches(text, ENTITY_TYPES)
    literal = _literal(text, entities, index)
    wording = Wording(index, words_of(text))
    papers = index.filed_in([called.id]) if called else literally_on(literal, index)
    shares = _shares(papers or wording.nearest(_NEAREST_PAPERS), index)
    topic = called or _topic_meant(text, literal, wording, shares)

    least = max(_NEAR, 2 / len(papers)) if len(papers) > 2 else _NEAR
    near = [one for one in shares if shares[one] >= least]
    near = [one for one in near if one.area or (one != topic and _is_short_name(text, one))]
    if not (papers or topic):  # perhaps a slip of the pen
        near[:0] = map(topic_named, nearest_names(text, (one.name for one in TOPICS.values()), 1))
    others = [Subject([], entity) for entity in entities[0 if topic else 1 :][:2]]
    others += [Subject([text])] * bool(topic and not called and not entities)
    others += [
        Subject([], topic=one) for one in near if not topic or topic.id not in (one.id, one.area)
    ]
    alternatives = list(dict.fromkeys(map(str, others)))[:_ALTERNATIVES]
    return replace(literal, topic=topic, is_loose=not called, alternatives=alternatives)


def naming(subject: Subject, index: Index) -> set[int]:
    """The papers that have an edge to its entity."""
    return {number for number, _ in index.roles(subject.entity.id)} if subject.entity else set()


def literally_on(subject: Subject, index: Index) -> set[int]:
    """The papers that name its entity or say its words."""
    return naming(subject, index) | index.saying([] if subject.is_proper_name else subject.phrases)


def _literal(text: str, entities: list[Match], index: Index) -> Subject:
    if not entities:
        return Subject([text])
    aliases, is_proper_name = index.entity(entities[0].id)
    if not is_proper_name:  # a search for the stem of an acronym finds too much
        aliases[1:] = [one for one in aliases[1:] if len(one) > _LONGEST_ACRONYM]
    return Subject(aliases, entities[0], is_proper_name)


def _topic_called(text: str) -> Topic | None:
    if text.startswith(_TOPIC):
        if text.removeprefix(_TOPIC) not in TOPICS:
            nearest = suggestion(text, (_TOPIC + topic for topic in TOPICS))
            raise KGError(f'There is no topic "{text}".{nearest} `kg query topics` lists them.')
        return TOPICS[text.removeprefix(_TOPIC)]
    key = spelling_key(text)
    return next((topic for topic in TOPICS.values() if spelling_key(topic.name) == key), None)


def _shares(papers: set[int], index: Index) -> dict[Topic, float]:
    """How many of the papers each topic and area has, as a share; the largest first."""
    held = {TOPICS[topic]: len(its & papers) for topic, its in index.members.items()}
    return {
        one: held[one] / len(papers) for one in sorted(held, key=lambda t: -held[t]) if held[one]
    }


def _topic_meant(
    text: str, literal: Subject, wording: Wording, shares: dict[Topic, float]
) -> Topic | None:
    """The topic that `text` is another name for, as "jailbreak attacks" and "RAG" are."""
    if called := next(filter(None, map(_topic_called, literal.phrases)), None):
        return called
    near = [topic for topic, share in shares.items() if topic.area and share >= _MANY]
    if literal.is_proper_name:  # RLHF is part of a topic's name; CLIP is only its topic's id
        return next((topic for topic in near if _is_short_name(text, topic, 1)), None)
    like = [topic for topic in near if _is_short_name(text, topic) or _is_like(wording, topic)]
    # With two, as for "time series", it means neither.
    if len(like) == 1 and (_is_short_name(text, like[0]) or shares[like[0]] >= MOSTLY):
        return like[0]
    return None


def _is_short_name(text: str, topic: Topic, skipped: int = 0) -> bool:
    return spelling_key(text) in map(spelling_key, short_names(topic)[skipped:])


def _is_like(wording: Wording, topic: Topic) -> bool:
    said = (" ".join(map(american, words_of(one))) for one in (topic.name, topic.scope))
    name, scope = stems_of(list(said))
    in_name, in_both = (float(wording.share(wording.likeness(one))) for one in (name, name + scope))
    return in_name >= _IN_ITS_NAME and in_both >= _IN_NAME_AND_SCOPE
