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


def joined(database, records, corrections=(), lexicon=LEXICON):
    join(database, Contents.of(records, corrections), "v", lexicon)
    return msgspec.json.encode([Parts(database).whole(), Parts(database).findings()])


@pytest.fixture
def database():
    with closing(sqlite3.connect(":memory:")) as connection:
        yield connection


@pytest.mark.parametrize("seed", range(10))
def test_any_adds_edits_removals_and_corrections_give_the_bytes_of_a_fresh_join(database, seed):
    field = RandomField(random.Random(seed))
    for step in range(30):
        field.change()
        given = field.records.values(), field.corrections
        with closing(sqlite3.connect(":memory:")) as fresh:
            assert joined(database, *given) == joined(fresh, *given), f"step {step}"


ZEPHYR = ["Method*|uses|Zephyr|Borealis", "Method*|uses|Zephyr", "Method*|uses|Zephyr"]
FAR_EFFECTS = {
    "in a larger graph a shared name is more often chance": (
        ["Method*|proposes|Pearl", "Method*|uses|Pearl"],
        ["Metric|uses|accuracy"] * 200,
        "",
    ),
    "another of a paper's names becomes the best known": (
        ZEPHYR,
        ["Method*|uses|Borealis"] * 3,
        "",
    ),
    "an alias becomes another node's name": (ZEPHYR, ["Method*|uses|Borealis"], ""),
    "a dropped name is free to be an alias": (
        ["Method*|uses|Zephyr|Owl Wing Lens", *ZEPHYR, "Method*|uses|Owl Wing Lens|OWL"],
        [],
        'drop = [{name = "OWL"}]',
    ),
    "a word loses its capital": (["Method|uses|Beam Pruning"], ["Task|uses|beam steering"], ""),
    "an entity takes a result's id": (
        ["Method*|uses|Zephyr; N|Zephyr|-|-|12%|gain|-"],
        ["Method*|uses|p0 result 1"],
        "",
    ),
    "a new name heads a family": (
        ["Model*|uses|Llama 2", "Model*|uses|Zephyr"],
        [],
        'rename = [{name = "Zephyr", to = "Llama"}]',
    ),
}


@pytest.mark.parametrize("effect", FAR_EFFECTS)
def test_a_change_that_bears_on_other_names_comes_and_goes(database, effect):
    first, more, correction = FAR_EFFECTS[effect]
    states = [(papers(*first), []), (papers(*first, *more), [correction])]
    for state in states * 2:
        with closing(sqlite3.connect(":memory:")) as fresh:
            assert joined(database, *state, Lexicon()) == joined(fresh, *state, Lexicon())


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
