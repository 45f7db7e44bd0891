"""The parts of training that need no torch."""

import random

import numpy as np
import pytest

from kg.errors import KGError
from kg.extract.features.terms import LABELLED_SHARE, Terms
from kg.extract.features.words import candidates, split_words
from kg.files.shipped import shipped
from kg.records import Paper
from kg.schema import fits
from kg.train.labels import Augmenter, Labelled, join_labels, labelled_spans, read_records
from kg.train.tables import LabelCounts, count_usage

LABELS = sorted(shipped("data/labels").glob("train*.gz"))


def example(text, *names):
    entities = [
        {"type": "Method", "named": True, "role": "uses", "forms": [name]} for name in names
    ]
    return Labelled(Paper(text), entities, [], [])


def mentions(labelled):
    words = split_words(labelled.paper.text)
    spans = candidates(words)
    named = sorted(
        labelled_spans(labelled, words, spans).items(), key=lambda item: spans.first[item[0]]
    )
    return [(words.between(spans.first[row], spans.last[row]), index) for row, index in named]


def test_the_longest_form_wins_and_an_acronym_is_not_its_word():
    labelled = example("Dr. DPO has more power than DPO or (POWER).", "DPO", "Dr. DPO", "POWER")
    assert mentions(labelled) == [("Dr. DPO", 1), ("DPO", 0), ("POWER", 2)]


def test_a_swapped_name_keeps_its_label():
    one, other = (
        example("We run AlphaOne. AlphaOne wins.", "AlphaOne"),
        example("BetaTwo.", "BetaTwo"),
    )
    augmenter, chance = Augmenter([one, other]), random.Random(0)
    seen = {tuple(mentions(augmenter.vary(one, chance))) for _ in range(60)}
    assert seen == {(("AlphaOne", 0),) * 2, (("BetaTwo", 0),) * 2}


def test_tables_know_only_common_terms_and_the_chosen_papers_labels():
    examples = [example("We use dropout here.", "dropout")] * 5 + [
        example("We use zoneout.", "zoneout")
    ]
    usage = count_usage(one.paper.text for one in examples)
    terms = Terms(usage, LabelCounts(examples).table(range(5)))
    features = terms.features(
        np.concatenate([candidates(split_words(w)).key for w in ("Dropout", "zoneout")])
    )
    assert features[0, 0] > 0
    assert features[0, LABELLED_SHARE] == pytest.approx(5 / 5.5)
    assert not features[1].any()


def test_labels_without_their_texts_are_refused():
    with pytest.raises(KGError, match="are not among the texts"):
        join_labels(LABELS, [])


def test_the_shipped_labels_fit_the_schema_hold_no_text_and_leave_dev_out():
    records = [record for path in LABELS for record in read_records(path)]
    dev = {record["id"] for record in read_records(shipped("data/labels/dev.jsonl.gz"))}
    assert len(records) > 6000
    for record in records:
        assert record["id"] not in dev
        assert not {"title", "abstract"} & record.keys()
        types = [entity["type"] for entity in record["entities"]]
        assert all(fits(r["type"], types[r["head"]], types[r["tail"]]) for r in record["relations"])
