"""What abstract-kg wrote is not read back as papers, and only that is written over."""

import json
import os
import shutil

import pytest

import kg
from kg.api.formats import ENDINGS
from kg.files.shipped import shipped
from kg.query.table.rows import FORMATS
from kg.read import read_input
from kg.records import Paper
from tests.small_graph import small_graph
from tests.support import sample_records, write_records

QUERIES = [
    "who-uses",
    "top-methods",
    "MATCH (p:Paper) RETURN p",
    "MATCH (p:Paper) RETURN p.abstract",
]


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_export_replaces_an_export_and_nothing_else(small, full, command, tmp_path, ending):
    out = full.export(
        tmp_path / f"out{ending}", base_iri="urn:x:" if ending == ".nt" else None
    ).path
    assert command("export", out, "-g", small.path)[0] == 0
    mine = json.dumps(sample_records()[:2])
    out.write_text(mine, encoding="utf-8")
    status, _, errors = command("export", out, "-g", small.path)
    assert (status, "--force" in errors, out.read_text(encoding="utf-8")) == (1, True, mine)
    assert command("export", out, "--force", "-g", small.path)[0] == 0
    assert b"HarmBench" in out.read_bytes()


def test_a_file_that_only_uses_the_ontology_is_no_export(small, tmp_path):
    with pytest.raises(kg.KGError, match="is no export"):
        small.export(shutil.copy(shipped("schema/shapes.ttl"), tmp_path))


def test_the_page_beside_a_graph_is_as_private_and_replaces_no_other_file(tmp_path, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda address: False)
    graph = small_graph(tmp_path / "graph.kg")
    graph.view()
    graph.path.chmod(0o600)
    page = graph.view().path
    assert os.name == "nt" or page.stat().st_mode & 0o777 == 0o600
    page.write_text("<p>Mine</p>", encoding="utf-8")
    with pytest.raises(kg.KGError, match="no page of a graph"):
        graph.view()


def test_a_folders_exports_and_saved_answers_are_no_papers(small, tmp_path):
    for ending in ENDINGS:
        small.export(tmp_path / f"export{ending}")
    answers = [kg.questions(), *map(small.query, QUERIES)]
    texts = [rows.to_text(form) for rows in answers for form in FORMATS if form != "latex"]
    for number, text in enumerate([*texts, small.show("DPO"), small.show("p3")]):
        (tmp_path / f"answer-{number}.txt").write_text(text, encoding="utf-8")
    write_records(tmp_path / "papers.jsonl", sample_records()[:1])
    shutil.copy(shipped("data/sample.txt"), tmp_path)
    table = "| title | summary |\n| --- | --- |\n| Mine | We propose a method of our own. |\n"
    (tmp_path / "mine.md").write_text(table, encoding="utf-8")
    papers = [one for one in read_input(tmp_path) if isinstance(one, Paper)]
    assert len(papers) == 2 + len(sample_records())
    assert len(list(read_input(tmp_path / "export.json"))) >= 6


def test_an_edited_source_beats_a_stale_answer_that_looks_like_input(tmp_path):
    record = sample_records()[0]
    source = write_records(tmp_path / "papers.jsonl", [record])
    graph = kg.build(tmp_path, tmp_path / "graph.kg")
    saved = graph.query("MATCH (p:Paper) RETURN p.id AS id, p.abstract AS abstract, p.year AS year")
    (tmp_path / "saved.csv").write_text(saved.to_text("csv"), encoding="utf-8")
    write_records(source, [{**record, "year": 2026}])
    for _ in range(2):
        rows = kg.build(tmp_path, graph.path).query("MATCH (p:Paper) RETURN p.year AS year")
        assert rows == [{"year": 2026}]
