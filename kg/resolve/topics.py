"""The topics that have papers, and their areas, as nodes and edges."""

from collections.abc import Callable, Iterator, Mapping

from kg.records import FoundTopic, Node
from kg.resolve.ids import unused
from kg.schema import TOPICS
from kg.store.parts import Part

TOPIC = "topic:"


def known_topics(found: tuple[FoundTopic, ...]) -> tuple[FoundTopic, ...]:
    """A user's model may have learnt another list."""
    return tuple(topic for topic in found if topic.id in TOPICS)


def topic_id(topic: str, is_taken: Callable[[str], bool]) -> str:
    return unused(TOPIC + topic, is_taken, topic)


def topic_counts(found: tuple[FoundTopic, ...]) -> dict[str, int]:
    """What a paper adds to the graph's counts: itself, to each of its topics and their areas."""
    holders = (holder for one in known_topics(found) for holder in (one.id, TOPICS[one.id].area))
    return {TOPIC + holder: 1 for holder in holders if holder}


def topic_parts(counts: Mapping[str, int], is_taken: Callable[[str], bool]) -> Iterator[Part]:
    for topic in TOPICS.values():
        if papers := counts.get(TOPIC + topic.id):
            own_id = topic_id(topic.id, is_taken)
            part = Part([Node(own_id, "Topic", {"name": topic.name, "papers": papers})])
            if topic.area:
                part.link(own_id, "PART_OF", topic_id(topic.area, is_taken), "Topic")
            yield part
