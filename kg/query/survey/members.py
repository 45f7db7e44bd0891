"""Which papers a survey lists, and why. Leaving one out is worse than listing one too many."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from kg.query.search.digests import Digest
from kg.query.search.index import Index
from kg.query.search.ranking import rank
from kg.query.search.stems import words_of
from kg.query.search.wording import Wording
from kg.query.survey.subject import MOSTLY, Subject, literally_on, naming
from kg.schema import TOPICS
from kg.text.names import parts

# These were chosen with benchmarks/survey.py.
_WORTH_A_LOOK = 0.1  # the chance of being in the topic
_WITH_ITS_WORDS = 0.05  # the same, for a paper that names a topic which many name in passing
_USUAL_COSINE, _ODDS_BY_COSINE = 0.3, 3.4  # between a paper and the topic's name and scope
_OWN_ENTITY_SHARE, _OWN_ENTITY_PAPERS = 0.7, 4

_FEW_PAPERS = 5  # a share of fewer means little
_NEAR_THE_WORDS, _ON_THE_WORDS = 0.25, 0.45  # cosines, for a paper that has them together or apart
_CLOSEST, _CLOSE_WORDS, _CLOSE_SCORE = 40, 0.6, 0.75

_IN_THE_TITLE = 1.0  # the strongest of reasons

_DOES = {
    "PROPOSES": "proposes",
    "USES": "uses",
    "ADDRESSES": "works on",
    "EVALUATES_ON": "tests on",
    "TRAINS_ON": "trains on",
    "REPORTS": "reports",
    "COMPARES_WITH": "compares with",
    "MENTIONS": "only mentions",
}
_IN_PASSING = ("COMPARES_WITH", "MENTIONS")


class Reason(NamedTuple):
    number: int
    is_doubtful: bool
    strength: float  # about a chance; it orders the papers
    text: str


@dataclass(frozen=True)
class Member:
    digest: Digest
    is_doubtful: bool
    why: str


def find_members(subject: Subject, index: Index, among: set[int]) -> list[Member]:
    """The sure before the doubtful, and each with its two best reasons."""
    reasons = list((_by_topic if subject.topic and index.members else _by_name)(subject, index))
    if subject.is_loose and not subject.is_proper_name:
        reasons += _by_covered_topics(subject, index)
    if not (subject.topic or subject.is_proper_name):
        reasons += _by_close_words(subject, index, among)
    among = among - index.ruled_out(subject.topics)
    found: dict[int, list[Reason]] = {}
    for reason in sorted(reasons, key=lambda one: (one.is_doubtful, -one.strength, one.number)):
        if reason.number in among:
            found.setdefault(reason.number, []).append(reason)
    return [
        Member(index.digest(number), its[0].is_doubtful, _why(its)) for number, its in found.items()
    ]


def _why(reasons: list[Reason]) -> str:
    alike = (one.text for one in reasons if one.is_doubtful == reasons[0].is_doubtful)
    return "; ".join(list(dict.fromkeys(alike))[:2])


def _by_topic(subject: Subject, index: Index) -> Iterator[Reason]:
    filed, chances = index.filed_in(subject.topics), dict[int, float]()
    for topic in (TOPICS[one] for one in subject.topics):
        cosines = Wording(index, words_of(f"{topic.name} {topic.scope}")).cosines
        where = topic.name if subject.is_area else "the topic"
        for number, given in index.chances(topic.id).items():
            odds = given * math.exp(_ODDS_BY_COSINE * (cosines[number] - _USUAL_COSINE))
            chance = odds / (odds + 1 - given)
            chances[number] = max(chance, chances.get(number, 0))
            if number in index.members.get(topic.id, ()) and max(given, chance) >= MOSTLY:
                yield Reason(number, False, given, f"in {where} ({given:.2f})")
            elif number in index.members.get(topic.id, ()) or chance >= _WORTH_A_LOOK:
                yield Reason(number, True, chance, f"may be in {where} ({given:.2f})")
    named = list(_by_name(subject, index))
    papers = {reason.number for reason in named}
    # Far more papers name "image classification" than work on it.
    if not subject.is_loose and len(papers - filed) > max(len(papers & filed), _FEW_PAPERS):
        named = [one for one in named if chances.get(one.number, 0) >= _WITH_ITS_WORDS]
    for entity in index.entities_within(filed, _OWN_ENTITY_PAPERS, _OWN_ENTITY_SHARE):
        if not (subject.entity and subject.entity.id == entity):
            named += (one for one in _by_role(entity, index) if not one.is_doubtful)
    for reason in named:
        chance = chances.get(reason.number, 0)
        is_sure = not reason.is_doubtful and (chance >= MOSTLY or reason.strength == _IN_THE_TITLE)
        yield Reason(reason.number, not is_sure, chance / 2, reason.text)


def _by_role(entity_id: str, index: Index) -> Iterator[Reason]:
    name = index.entity(entity_id)[0][0]
    for number, edge in index.roles(entity_id):
        strength = {"PROPOSES": 0.95, "COMPARES_WITH": 0.4, "MENTIONS": 0.3}.get(edge, 0.8)
        yield Reason(number, edge in _IN_PASSING, strength, f"{_DOES[edge]} {name}")


def _by_name(subject: Subject, index: Index) -> Iterator[Reason]:
    """By the graph's edges, and by the text, since the extractor misses some names."""
    by_edge = naming(subject, index)
    if subject.entity:
        yield from _by_role(subject.entity.id, index)
    if subject.is_proper_name:
        yield from _by_spelling(subject, index, index.saying(subject.phrases) - by_edge)
        return
    name = subject.entity.name if subject.entity else f"“{subject.phrases[0]}”"
    # By whole words, since "unlearnable" has the stem of "unlearning".
    spelt = [_spelt(phrase) for phrase in subject.phrases]
    titles = {n: index.digest(n).properties["name"] for n in index.saying(subject.phrases, "title")}
    in_title = {n for n, title in titles.items() if any(one in _spelt(title) for one in spelt)}
    for number in in_title:
        yield Reason(number, False, _IN_THE_TITLE, f"has {name} in its title")
    for number in index.saying(subject.phrases) - in_title - by_edge:
        yield Reason(number, True, 0.3, f"has a form of {name} in its text")


def _spelt(text: str) -> str:
    return f" {' '.join(parts(text))} "


def _by_spelling(subject: Subject, index: Index, candidates: set[int]) -> Iterator[Reason]:
    """To the letter, since stems do not tell MATH from "maths"; and not as another thing's name."""
    written = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, subject.phrases))})(?!\w)")
    for number in candidates:
        paper = index.digest(number)
        found = written.search(f"{paper.properties['name']} {paper.properties['abstract']}")
        if found and not any(found[0] in index.entity(r.lineage[0])[0] for r in paper.roles):
            yield Reason(number, True, 0.35, f"has {found[0]} in its text")


def _by_covered_topics(subject: Subject, index: Index) -> Iterator[Reason]:
    """Words such as "time series" take in several topics."""
    papers = literally_on(subject, index)
    for topic, its in index.members.items():
        is_covered = len(its) >= _FEW_PAPERS and len(its & papers) >= MOSTLY * len(its)
        if is_covered and TOPICS[topic].area and topic not in subject.topics:
            name = TOPICS[topic].name
            yield from (Reason(number, False, 0.1, f"in {name}") for number in its & papers)
            text = f"in {name}, where most papers have the words"
            yield from (Reason(number, True, 0.1, text) for number in its - papers)


def _by_close_words(subject: Subject, index: Index, among: set[int]) -> Iterator[Reason]:
    words = words_of(subject.name)
    wording = Wording(index, words)
    is_one_word = len(wording.telling) == 1  # of "model collapse", only "collapse" counts
    together = set() if subject.entity else index.saying(subject.phrases)
    for number in wording.with_every_word():
        if (cosine := float(wording.cosines[number])) < _NEAR_THE_WORDS:
            continue
        if number in together:
            yield Reason(number, False, cosine, f"has a form of “{subject.name}” in its text")
        else:
            yield Reason(
                number, cosine < _ON_THE_WORDS or is_one_word, cosine / 2, "has all the words"
            )
    hits = rank(index, words, among, {}, _CLOSEST)
    for hit in hits:
        if hit.share >= _CLOSE_WORDS and hit.score >= _CLOSE_SCORE * hits[0].score:
            yield Reason(hit.number, True, hit.score / hits[0].score / 4, "is close in meaning")
