"""A graph that is joined change by change is the graph that is joined at once."""

import random
import sqlite3
from contextlib import closing

import msgspec
import pytest

from kg.records import Contents
from kg.resolve import join, joining
from kg.resolve.lexicon import Lexicon
from kg.store.parts import Parts
from tests.resolve.joining import papers
from tests.resolve.random_field import LEXICON, RandomField


def joined(database, records, corrections=(), lexicon=LEXICON, version="v"):
    join(database, Contents.of(records, corrections), version, lexicon)
    return msgspec.json.encode([Parts(database).whole(), Parts(database).findings()])


@pytest.fixture
def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        yield connection


@pytest.mark.parametrize("seed", range(12))
def test_any_adds_edits_removals_and_corrections_give_the_bytes_of_a_fresh_join(database, seed):
    field = RandomField(random.Random(seed))
    for step in range(30):
        field.change()
        given = field.records.values(), field.corrections
        with closing(sqlite3.connect(":memory:")) as fresh:
            assert joined(database, *given) == joined(fresh, *given), f"step {step}"


def test_a_change_reads_and_gathers_only_what_it_touches(database, monkeypatch):
    records = papers(*(f"Method*|uses|Tool{word}" for word in ("ax", "by", "cz", "ax", "dw")))
    joined(database, records[:3], lexicon=Lexicon())
    read, gathered, gather = set(), set(), joining.gather_entities

    def spy(occurrences, *rest):
        gathered.update(one.paper for one in occurrences)
        return gather(occurrences, *rest)

    monkeypatch.setattr(joining, "gather_entities", spy)
    whole = Contents.of(records)
    watched = Contents(whole.stamps, lambda id: read.add(id) or whole.record(id), [], {})
    join(database, watched, "later", Lexicon())
    assert (read, gathered) == ({"p3", "p4"}, {"p0", "p3", "p4"})


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_left_of_a_field_that_is_removed(tmp_path, seed):
    field = RandomField(random.Random(seed))
    with closing(sqlite3.connect(tmp_path / "joined")) as database:
        for _ in range(10):
            field.change()
            joined(database, field.records.values(), field.corrections)
        joined(database, [])
    left = (tmp_path / "joined").read_bytes().lower()
    assert [word for word in (b"llama", b"pearl", b"paper-", b"sharpness-") if word in left] == []
