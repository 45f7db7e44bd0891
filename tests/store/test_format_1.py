"""A graph that an earlier release saved: what it lacks, and how it is brought up to date."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kg
from kg.store.header import FORMAT
from tests.support import exported

NOTE = "An earlier release read"


@pytest.fixture
def old(tmp_path):
    return kg.open(shutil.copy(Path(__file__).parents[1] / "promises/format-1.kg", tmp_path))


def format_of(graph):
    with closing(sqlite3.connect(graph.path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_reading_never_writes_so_a_read_only_file_opens(old):
    before = old.path.read_bytes()
    old.path.chmod(0o444)
    assert len(old.query("who-uses")) == 2
    assert b"CalmD" in exported(old)
    assert old.path.read_bytes() == before


@pytest.mark.parametrize(
    ("query", "needs_more"),
    [
        ("limitations", True),
        ("MATCH (p:Paper)-[:IN_TOPIC]->(t) RETURN t", True),
        ("MATCH (p:Paper) RETURN p.finding", True),
        ("SELECT ?p { ?p kg:inTopic ?t }", True),
        ("top-methods", False),
        ("MATCH (p:Paper) WHERE p.name = 'a problem' RETURN p.name AS Topic", False),
    ],
)
def test_an_answer_that_needs_the_new_parts_says_so(old, query, needs_more):
    notes = old.query(query, sparql=query.startswith("SELECT")).notes
    assert any(NOTE in note for note in notes) == needs_more


def test_a_card_and_an_export_say_so(old, caplog):
    assert NOTE in old.show("calm")
    exported(old)
    assert f"`kg build -g {old.path}` reads them again" in caplog.text


def test_a_change_migrates_it_with_all_its_facts(old, tmp_path):
    before = exported(old)
    (tmp_path / "more.toml").write_text(
        '[[rename]]\nname = "CalmD"\nto = "Calm Decoder"\n', encoding="utf-8"
    )
    changed = kg.build([], old.path, corrections=tmp_path / "more.toml")
    assert (format_of(changed), exported(changed)) == (FORMAT, before)
    assert NOTE in str(changed.summary)
    assert NOTE in changed.query("limitations").notes[-1]


def test_the_rows_of_one_paper_become_one_with_its_facts(old):
    with closing(sqlite3.connect(old.path)) as database, database:
        database.execute(
            """INSERT INTO papers SELECT '10.1000/calm', 'later.bib', wording, 'no such text',
            json_set(json_remove(paper, '$.id', '$.title', '$.venue'), '$.year', 2026)
            FROM papers WHERE id = 'calm'"""
        )
    before = exported(old)
    rows = old.query(
        "MATCH (p:Paper {id: 'calm'})-[:PROPOSES]->() RETURN p.year AS y, p.venue AS v"
    )
    assert rows == [{"y": 2026, "v": "ICLR"}]
    assert exported(kg.remove([], old.path)) == before
    assert (format_of(old), kg.remove("10.1000/calm", old.path).summary.graph.nodes["Paper"]) == (
        FORMAT,
        1,
    )


def test_a_refused_change_leaves_it_in_format_1(old):
    before = old.path.read_bytes()
    with pytest.raises(kg.KGError, match="No paper has the id"):
        kg.remove("nope", old.path)
    assert old.path.read_bytes() == before


def test_a_build_with_no_input_reads_its_papers_again(old, command):
    status, out, _ = command("build", "-g", old.path)
    assert (status, format_of(old)) == (0, FORMAT)
    assert "Extracted 2 papers again" in out
    assert NOTE not in out + old.show("calm")
    assert "Calm Decoder" in old.show("calm")  # its correction
    assert kg.build([], old.path).summary.extracted == 0
