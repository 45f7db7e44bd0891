"""What is said of the paper as a whole: its key sentences, its kind and its topics."""

import numpy as np

from kg.extract.decode.calibration import Calibrator, logit
from kg.extract.decode.domain import strangeness
from kg.extract.decode.prediction import Prediction, calibrated
from kg.extract.model import Logits, softmax
from kg.extract.topics import TOPIC_IDS
from kg.records import FoundTopic, Span
from kg.schema import KEY_SENTENCES, PAPER_KINDS

_MOST_TOPICS = 3
_TOPICS_WEIGHED = 8  # from each of the two models
_POSSIBLE_TOPIC = 0.02

Topics = tuple[FoundTopic, ...]


def likeliest_sentence(logits: Logits, name: str) -> tuple[Span, float]:
    """The sentence of the abstract for one of KEY_SENTENCES, and the chance that there is any."""
    words, column = logits.text.words, KEY_SENTENCES.index(name)
    scores = logits.heads["key_sentence"][:, column]
    none = softmax(np.append(scores, logits.heads["no_key_sentence"][column]))[-1]
    first = int(words.titled and len(scores) > 1)
    return words.sentences[first + int(scores[first:].argmax())], 1 - float(none)


def key_sentences(logits: Logits) -> list[Span | None]:
    found = (likeliest_sentence(logits, name) for name in KEY_SENTENCES)
    return [sentence if chance >= 0.5 else None for sentence, chance in found]


def paper_kind(logits: Logits) -> str:
    return PAPER_KINDS[int(logits.heads["paper_kind"].argmax())]


def topic_predictions(logits: Logits) -> list[Prediction[FoundTopic]]:
    by_encoder, by_terms = logits.heads["topic"], logits.heads["topic_by_terms"]
    chances, doubt = softmax(by_encoder), strangeness(logits.text)
    best = {*np.argsort(-by_encoder)[:_TOPICS_WEIGHED], *np.argsort(-by_terms)[:_TOPICS_WEIGHED]}
    return [
        Prediction(
            FoundTopic(TOPIC_IDS[topic], float(chances[topic])),
            [
                logit(float(chances[topic])),
                float(chances[topic] / chances.max()),
                float(by_terms[topic]),
                float(by_terms[topic] - by_terms.max()),
                float(np.log1p((by_terms > by_terms[topic]).sum())),
                float(np.log1p((by_encoder > by_encoder[topic]).sum())),
            ],
            doubt,
        )
        for topic in sorted(best)
    ]


def choose_topics(
    predictions: list[Prediction[FoundTopic]], calibrator: Calibrator
) -> tuple[Topics, Topics]:
    """The topics for the graph, and the other possible ones.

    Nearly every paper has a topic, so the surest is kept at half the chance that the others need.
    """
    ranked = sorted(calibrated(predictions, calibrator), key=lambda topic: -topic.confidence)
    kept = sum(
        topic.confidence >= calibrator.keep_from / (1 if rank else 2)
        for rank, topic in enumerate(ranked[:_MOST_TOPICS])
    )
    possible = (topic for topic in ranked[kept:] if topic.confidence >= _POSSIBLE_TOPIC)
    return tuple(ranked[:kept]), tuple(possible)
