"""The files that follow a changing graph hold what new ones would."""

import json
import random
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import kg
from kg.api.building import _commit
from kg.api.summary import Summary
from kg.query.cypher import image
from kg.records import Paper
from kg.store.graph_file import open_store
from kg.store.identity import digest
from kg.store.marks import mark, marks_of
from kg.store.merging import Held, merge, without
from kg.store.name_index import names_file
from kg.store.snapshot import cache_folder
from tests.resolve.random_field import LEXICON, RandomField
from tests.support import exported, sample_records, stated

PAPERS = [Paper(one["abstract"], title=one["title"]) for one in sample_records()]
EVERYTHING = (
    "MATCH (n) RETURN n, labels(n), n.title",
    "MATCH (n:Entity) RETURN n.id",
    "MATCH (a)-[r]->(b) RETURN a.id, r, b.id",
)


def contents(graph):
    rows = [sorted(map(json.dumps, graph.query(query))) for query in EVERYTHING]
    with closing(sqlite3.connect(names_file(graph._snapshot()))) as names:
        return exported(graph), rows, sorted(names.execute("SELECT * FROM names"))


def commit(path, records, corrections=""):
    """Make these the graph's papers, in one step as a build does."""
    with open_store(path, create=True) as store:
        ids = {one.id for one in store.held()}
        new = [(digest(paper.text), found) for paper, found in records if paper.id not in ids]
        store.save_extractions("stated", new)

        def change():
            store.replace(store.held(), [Held(paper.id, paper, "test") for paper, _ in records])
            store.use_model("stated")
            store.set_corrections({"": corrections})

        return _commit(path, store, change, Summary(), strict=False)


@pytest.fixture
def starts(monkeypatch):
    """Grows with each image that is made from an earlier one."""
    seen, take_out = [], image._take_out
    monkeypatch.setattr(image, "_take_out", lambda *given: [take_out(*given), seen.append(True)])
    return seen


@pytest.mark.parametrize("seed", range(4))
def test_the_image_and_the_names_of_a_growing_graph_are_those_of_a_new_one(
    tmp_path, monkeypatch, starts, seed
):
    monkeypatch.setattr("kg.resolve.shipped_lexicon", lambda: LEXICON)
    field, path = RandomField(random.Random(seed)), tmp_path / "graph.kg"
    field.change(["grow"])
    contents(commit(path, field.records.values()))
    for step in range(6):
        for kinds in (["grow"], ["grow", "correct", "correct", "relent"]):
            field.change(kinds)
            graph = commit(path, field.records.values(), *field.corrections)
        assert contents(graph) == contents(kg.open(shutil.copy(path, tmp_path / f"{step}.kg")))
    assert len(starts) == 6


def tool_user(number):
    return stated(f"We use Tool{number}.", f"Method*|uses|Tool{number}", id=f"p{number}")


def test_an_image_outlives_the_builds_that_no_question_follows(tmp_path, starts):
    path = tmp_path / "graph.kg"
    commit(path, [tool_user(0)]).query("top-methods")
    for count in range(2, 6):
        commit(path, list(map(tool_user, range(count))))
    assert len(kg.open(path).query("MATCH (m:Method) RETURN m")) == 5
    assert starts == [True]
    assert len(list(cache_folder(path).glob(f"{kg.open(path)._snapshot().version}/*.kgl"))) == 1


@pytest.mark.parametrize("damaged", ["joined.sqlite", "*.kgl", "*.names.sqlite"])
def test_a_damaged_earlier_file_is_not_built_on(tmp_path, damaged):
    path = tmp_path / "graph.kg"
    commit(path, [tool_user(0)]).show("Tool0")
    [file] = cache_folder(path).glob(f"*/{damaged}")
    file.write_bytes(b"damaged" * 999)
    assert "p0" in commit(path, [tool_user(0), tool_user(1)]).show("Tool0")


@pytest.mark.parametrize("seed", range(6))
def test_merging_with_the_near_papers_is_merging_with_all(tmp_path, seed):
    chance = random.Random(seed)

    def record():
        paper, other = chance.sample(PAPERS[:20], 2)
        changes = [
            ("id", f"p{chance.randrange(30)}"),
            ("doi", f"10.1/{chance.choice('abcdABCD')}"),
            ("arxiv", f"2401.{chance.randrange(6)}"),
            ("title", chance.choice([None, other.title])),
            ("abstract", f"{paper.abstract} We release our code."),
        ]
        return replace(paper, **dict(chance.sample(changes, 2))), f"file{chance.randrange(9)}"

    with open_store(tmp_path / "graph.kg", create=True) as store, store.changing():
        for step in range(30):
            held, records = store.held(), [record(), record()]
            if step % 5 == 4:
                gone = [chance.choice(held).id]
                near = store.held_near(map(mark, gone))
                whole, after = without(held, gone), without(near, gone)
            else:
                marks = [one for paper, _ in records for one in marks_of(paper)]
                near = store.held_near(marks, {source for _, source in records})
                whole, after = (merge(some, records, True)[0] for some in (held, near))
            store.replace(near, after)
            assert store.held() == whole
