"""The parts of training that need no torch."""

import random

import numpy as np
import pytest

from kg.errors import KGError
from kg.extract.features.terms import LABELLED_SHARE, Terms
from kg.extract.features.words import candidates, split_words
from kg.files.shipped import shipped
from kg.records import Paper
from kg.schema import PAPER_KINDS, TOPICS, fits
from kg.train.augment import Augmenter
from kg.train.labels import (
    Labelled,
    WholePaper,
    join_labels,
    labelled_spans,
    read_records,
    shipped_labels,
)
from kg.train.tables import LabelCounts, count_usage

LABELS = shipped_labels()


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
    seen = {tuple(mentions(augmenter.augment(one, chance))) for _ in range(60)}
    assert seen == {(("AlphaOne", 0),) * 2, (("BetaTwo", 0),) * 2}


def test_without_its_title_a_method_named_only_there_is_the_unnamed_one():
    proposed = {"type": "Method", "named": True, "role": "proposes", "forms": ["Velo Seg"]}
    paper = Paper("Others are slow. We propose a fast way.", title="Velo Seg")
    titled = Labelled(paper, [proposed], [], [], WholePaper("method", [], [[1], [2], []], {}))
    varied = (Augmenter([titled]).augment(titled, random.Random(seed)) for seed in range(99))
    untitled = next(one for one in varied if not one.paper.title)
    assert (titled.anonymous, untitled.anonymous) == (None, 0)
    assert untitled.whole.key_sentences == [[0], [1], []]


def test_the_full_label_of_a_paper_counts_and_finds_sentences_that_moved():
    short = {"id": "a", "entities": [], "relations": [], "results": []}
    spans = {"problem": [[0, 18]], "contribution": [[19, 40]], "finding": []}
    full = short | spans | {"kind": "method", "topics": [], "limitations": []}
    [joined] = join_labels([full, short], [Paper("Others are slow. We propose a fast way.", "a")])
    assert joined.whole.key_sentences == [[0], [1], []]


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
        join_labels([{"id": "nowhere"}], [])


def test_the_shipped_labels_fit_the_schema_hold_no_text_and_leave_dev_out():
    records = [record for path in LABELS for record in read_records(path)]
    dev = {record["id"] for record in read_records(shipped("data/labels/dev-full.jsonl.gz"))}
    assert len(records) > 19_000
    for record in records:
        assert record["id"] not in dev
        assert not {"title", "abstract"} & record.keys()
        assert {record.get("kind", "method")} <= set(PAPER_KINDS)
        assert set(record.get("topics", ())) <= TOPICS.keys()
        types = [entity["type"] for entity in record["entities"]]
        assert all(fits(r["type"], types[r["head"]], types[r["tail"]]) for r in record["relations"])
