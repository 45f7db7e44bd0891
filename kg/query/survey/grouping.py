"""A survey's sections: papers that build on one thing, or share another topic."""

from collections import Counter
from collections.abc import Iterator

from kg.query.search.digests import Digest
from kg.query.survey.members import Member
from kg.query.survey.subject import Subject
from kg.schema import TOPICS

DOUBTFUL = "Doubtful"
_BY_KIND = {
    "method": "Other methods",
    "resource": "Benchmarks and resources",
    "study": "Empirical studies",
    "theory": "Theory",
    "position": "Positions",
    None: "Other papers",
}
_LIKELY_TOPIC = 0.2
_LARGEST_SHARE = 0.6  # what more of the papers have in common does not divide them


def grouped(members: list[Member], subject: Subject) -> dict[str, list[Member]]:
    """The largest shared sections, then the rest by kind, and the doubtful last."""
    sure = [member for member in members if not member.is_doubtful]
    options = [list(_headings(member.digest, subject)) for member in sure]
    shared = Counter(heading for headings in options for heading in set(headings))
    fewest = 2 if len(sure) < 40 else 3
    if subject.is_area:
        allowed = set(shared)
    else:
        most = max(fewest, _LARGEST_SHARE * len(sure))
        allowed = {heading for heading, papers in shared.items() if fewest <= papers <= most}
    while True:
        chosen = [next((one for one in headings if one in allowed), None) for headings in options]
        sizes = Counter(filter(None, chosen))
        smallest = min(sizes, key=lambda heading: (sizes[heading], heading), default=None)
        if subject.is_area or smallest is None or sizes[smallest] >= fewest:
            break
        allowed.remove(smallest)
    order = [*sorted(sizes, key=lambda one: (-sizes[one], one)), *_BY_KIND.values()]
    groups: dict[str, list[Member]] = {heading: [] for heading in order}
    for member, heading in zip(sure, chosen, strict=True):
        groups[heading or _BY_KIND[member.digest.properties.get("kind")]].append(member)
    groups[DOUBTFUL] = [member for member in members if member.is_doubtful]
    return {heading: its for heading, its in groups.items() if its}


def _headings(paper: Digest, subject: Subject) -> Iterator[str]:
    """Those that a paper could stand under, the most telling first."""
    chances = paper.topics | paper.possible_topics
    if subject.is_area:
        yield from (TOPICS[topic].name for topic in chances if topic in subject.topics)
        return
    if paper.properties.get("kind") == "resource":
        return
    own = subject.entity.id if subject.entity else None
    bases = [role for role in paper.builds_on if own not in role.lineage and role.type == "Method"]
    yield from (f"Building on {role.name}" for role in bases if role.named)
    for topic, chance in chances.items():
        if topic not in subject.topics and (topic in paper.topics or chance >= _LIKELY_TOPIC):
            yield TOPICS[topic].name
    yield from (f"Building on {role.name}" for role in bases if role.is_basis)
