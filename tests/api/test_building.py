import json
import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

import kg
from kg.api import building
from kg.extract.pipeline import Extractor
from tests.support import exported, other_model, sample_records, save, stated, write_records

SAMPLE = sample_records()
CALM = "We propose CalmD, a decoding method for large language models that outperforms DPO."


@pytest.fixture
def build(tmp_path):
    def run(records, graph="graph.kg", file="papers.jsonl", **options):
        return kg.build(write_records(tmp_path / file, records), tmp_path / graph, **options)

    return run


def papers_of(graph):
    return [node for node in json.loads(exported(graph))["nodes"] if node["type"] == "Paper"]


def test_only_new_and_changed_papers_are_extracted(build):
    assert build(SAMPLE[:4]).summary.extracted == 4
    summary = build([*SAMPLE[:3], {**SAMPLE[3], "abstract": CALM}, SAMPLE[4]]).summary
    assert (summary.added, summary.replaced, summary.unchanged, summary.extracted) == (1, 1, 3, 2)
    assert "1 new, 1 replaced, 3 unchanged" in str(summary)


def test_an_unchanged_rebuild_leaves_the_file_alone(build):
    before = build(SAMPLE[:3]).path.read_bytes()
    again = build(SAMPLE[:3])
    assert (again.summary.extracted, again.summary.graph.nodes["Paper"]) == (0, 3)
    assert again.path.read_bytes() == before


def test_new_metadata_needs_no_extraction(build):
    build(SAMPLE[:1])
    graph = build([{**SAMPLE[0], "year": 2024}])
    assert (graph.summary.replaced, graph.summary.extracted) == (1, 0)
    assert papers_of(graph)[0]["year"] == 2024


def test_a_corrected_decimal_point_is_read_again(build):
    record = {"title": "Calm Decoding", "abstract": "We propose CalmD. It gains 35% on GSM8K."}
    build([record])
    corrected = record["abstract"].replace("35", "3.5")
    graph = build([record | {"abstract": corrected}])
    assert (graph.summary.replaced, graph.summary.extracted) == (1, 1)
    assert [paper["abstract"] for paper in papers_of(graph)] == [corrected]


def test_another_model_extracts_all_again_and_going_back_costs_nothing(build, tmp_path, caplog):
    build(SAMPLE[:3])
    summary = build(SAMPLE[3:4], model=other_model(tmp_path / "model")).summary
    assert summary.extracted == 4
    assert "The model changed" in str(summary)
    assert "so 4 are extracted now" in caplog.text
    back = build(SAMPLE[3:4], model="shipped")
    assert back.summary.extracted == 1
    assert exported(back) == exported(build(SAMPLE[:4], "fresh.kg"))


def test_a_huge_build_says_what_memory_it_will_need(build, monkeypatch, caplog):
    build(SAMPLE[:1])
    assert caplog.messages == []
    monkeypatch.setattr(building, "_PAPERS_WORTH_A_WARNING", 2)
    monkeypatch.setattr(building, "_JOINING_BYTES_A_PAPER", 2e9)
    build(SAMPLE[:3])
    assert caplog.messages == ["Joining 2 papers will need about 4 GB of memory."]


@pytest.mark.parametrize("seed", range(5))
def test_any_order_of_builds_edits_and_removals_gives_the_bytes_of_a_fresh_build(build, seed):
    chance, held = random.Random(seed), {}
    for _ in range(6):
        if len(held) > 2 and chance.random() < 0.3:
            gone = chance.sample(sorted(held), 2)
            graph = kg.remove(gone, graph.path)  # noqa: F821
            held = {key: record for key, record in held.items() if key not in gone}
            continue
        records = chance.sample(SAMPLE[:14], 4)
        records[0] = {**records[0], "abstract": f"{records[0]['abstract']} {CALM}"}
        records[1] = {**records[1], "year": chance.choice([2023, 2024])}
        graph = build(records, workers=chance.choice([1, 2, 3]))
        held |= {record["id"]: record for record in records}
    final = chance.sample(list(held.values()), len(held))
    assert exported(graph) == exported(build(final, "fresh.kg"))


def test_a_paper_from_two_files_has_the_metadata_of_both(build):
    paper = {"title": "Calm", "abstract": CALM, "doi": "10.1000/calm"}
    files = [("a.jsonl", {**paper, "authors": ["A. Writer"]}), ("b.jsonl", {**paper, "year": 2024})]
    graphs = []
    for name, order in (("one.kg", files), ("two.kg", files[::-1])):
        graphs.append([build([record], name, file) for file, record in order][-1])
    [node] = papers_of(graphs[0])
    assert (node["id"], node["authors"], node["year"]) == ("10.1000/calm", ["A. Writer"], 2024)
    assert exported(graphs[0]) == exported(graphs[1])


def test_removing_a_paper_takes_its_twins_and_all_that_only_it_said(build):
    twins = [{"id": "own", "abstract": CALM}, {"abstract": CALM, "doi": "10.1000/calm"}]
    graph = build([*SAMPLE[:2], *twins])
    assert b"CalmD" in exported(graph)
    assert exported(kg.remove("own", graph.path)) == exported(build(SAMPLE[:2], "fresh.kg"))


def test_an_unknown_id_removes_nothing(build):
    graph = build(SAMPLE[:2])
    with pytest.raises(kg.KGError, match="No paper has the id nope"):
        kg.remove(["p00", "nope"], graph.path)
    assert len(papers_of(graph)) == 2


def test_the_last_paper_can_be_removed(build):
    graph = kg.remove("p00", build(SAMPLE[:1]).path)
    assert graph.query("MATCH (n) RETURN count(n) AS nodes") == [{"nodes": 0}]


def test_a_paper_that_breaks_the_extractor_is_reported_and_tried_again(build, monkeypatch):
    working = Extractor.__call__

    def breaking(self, doc):
        return 1 / 0 if "LlamaGuard" in doc.text else working(self, doc)

    with monkeypatch.context() as patch:
        patch.setattr(Extractor, "__call__", breaking)
        summary = build(SAMPLE[:5]).summary
    assert (summary.extracted, summary.graph.nodes["Paper"]) == (4, 5)
    assert "ZeroDivisionError: division by zero (1): p03" in str(summary)
    assert exported(build(SAMPLE[:5])) == exported(build(SAMPLE[:5], "fresh.kg"))


def test_during_a_build_others_see_the_old_graph_and_cannot_write(build):
    path, seen = build(SAMPLE[:2]).path, set()

    def look(done, total):
        seen.add(kg.open(path).query("MATCH (p:Paper) RETURN count(p) AS papers")[0]["papers"])
        with pytest.raises(kg.KGError, match="busy"):
            kg.remove("p00", path)

    assert len(papers_of(build(SAMPLE[:8], progress=look))) == 8
    assert seen == {2}


@pytest.mark.parametrize("content", [None, b"", b"%PDF-1.7\n\x00\x01"])
def test_bad_input_changes_nothing(build, command, tmp_path, content):
    graph, bad = build(SAMPLE[:1]), tmp_path / "bad.txt"
    before, good = graph.path.read_bytes(), write_records(tmp_path / "more.jsonl", SAMPLE[1:3])
    if content is not None:
        bad.write_bytes(content)
    for path in (graph.path, tmp_path / "new.kg"):
        status, _, errors = command("build", good, bad, "-g", path)
        assert status == 1
        assert "bad.txt" in errors
    assert graph.path.read_bytes() == before
    assert not list(tmp_path.glob("*new.kg*"))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("PRAGMA user_version = 99", "newer abstract-kg"),
        ("PRAGMA application_id = 7", "not a graph"),
    ],
)
def test_a_foreign_or_newer_file_is_refused_untouched(build, change, message):
    path = build(SAMPLE[:1]).path
    with closing(sqlite3.connect(path)) as database:
        database.execute(change)
    before = path.read_bytes()
    for call in (lambda: build(SAMPLE[:2]), lambda: kg.open(path), lambda: kg.remove("p00", path)):
        with pytest.raises(kg.KGError, match=message):
            call()
    assert path.read_bytes() == before


def test_a_file_cut_anywhere_gets_a_message(build, command, tmp_path):
    whole, cut = build(SAMPLE[:9]).path.read_bytes(), tmp_path / "cut.kg"
    for length in (80, 100, 9000, -4096, -2000, -300, -1):
        cut.write_bytes(whole[:length])
        for words in (
            ["query", "top-tasks"],
            ["remove", "p00"],
            ["build", tmp_path / "papers.jsonl"],
        ):
            status, _, errors = command(*words, "-g", cut)
            assert (status, "cut short" in errors) == (1, True), (length, errors)
        assert cut.read_bytes() == whole[:length]


@pytest.mark.parametrize("column", ["papers SET paper", "extractions SET extraction"])
def test_a_damaged_row_gets_a_message(build, tmp_path, column):
    path = build(SAMPLE[:1]).path.rename(tmp_path / "damaged.kg")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"UPDATE {column} = '[[\"'")
    with pytest.raises(kg.KGError, match="is damaged"):
        exported(kg.open(path))


def test_the_summary_names_the_papers_that_hit_the_cap(tmp_path):
    paper, found = stated("We use DPO.", "Method*|uses|DPO", id="crowded")
    save(
        tmp_path / "graph.kg",
        [(paper, replace(found, capped=True)), stated("Other.", "", id="other")],
    )
    assert "of 1 paper with too many: crowded" in str(
        kg.remove("other", tmp_path / "graph.kg").summary
    )


def test_the_summary_counts_skipped_records_and_papers_without_entities(build):
    french = "Nous étudions la répartition des chênes dans les forêts du Massif central."
    text = str(build([SAMPLE[3], {"title": "No abstract here"}, {"abstract": french}]).summary)
    assert "Skipped 1 record" in text
    assert "1 paper gave no entities" in text


def test_contradictory_corrections_change_nothing_and_good_ones_last(build, tmp_path):
    graph, file = build(SAMPLE[:5]), tmp_path / "corrections.toml"
    before, rename = graph.path.read_bytes(), '[[rename]]\nname = "LlamaGuard"\nto = "{}"\n'
    file.write_text(rename.format("One") + rename.format("Two"), encoding="utf-8")
    with pytest.raises(kg.KGError, match="contradict"):
        kg.build([], graph.path, corrections=file)
    assert graph.path.read_bytes() == before
    file.write_text(rename.format("Meta's guard"), encoding="utf-8")
    kg.build([], graph.path, corrections=file)
    file.unlink()
    assert b'"Meta\'s guard"' in exported(build(SAMPLE[5:7]))


def test_a_folder_that_holds_no_model_is_named(build, tmp_path):
    with pytest.raises(kg.KGError, match=r"not a model folder: it lacks encoder\.onnx"):
        build(SAMPLE[:1], model=tmp_path)


def test_a_model_that_fails_on_every_paper_changes_nothing(build, tmp_path, monkeypatch):
    before = exported(build(SAMPLE[:2]))
    monkeypatch.setattr(Extractor, "__call__", lambda self, doc: 1 / 0)
    with pytest.raises(kg.KGError, match="failed on every paper"):
        build(SAMPLE[:3], model=other_model(tmp_path / "model"))
    assert exported(kg.open(tmp_path / "graph.kg")) == before


def test_another_change_keeps_the_work_of_a_build_that_was_cut_off(build):
    path = build(SAMPLE[:2]).path

    def stop(done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build(SAMPLE[2:6], progress=stop)
    kg.remove("p00", path)
    assert build(SAMPLE[2:6]).summary.extracted == 0


def test_a_taken_id_is_refused_before_anything_changes(build, command, tmp_path):
    graph = build([{**SAMPLE[0], "id": "P1"}], file="first.jsonl")
    before = graph.path.read_bytes()
    second = write_records(tmp_path / "second.jsonl", [SAMPLE[2], {**SAMPLE[1], "id": "P1"}])
    status, _, errors = command("build", second, "-g", graph.path)
    assert (status, graph.path.read_bytes()) == (1, before)
    for word in (
        "P1",
        "first.jsonl",
        "second.jsonl",
        "--replace",
        *(one["title"][:20] for one in SAMPLE[:2]),
    ):
        assert word in errors
    assert command("build", tmp_path / "first.jsonl", second, "-g", tmp_path / "new.kg")[0] == 1
    assert not list(tmp_path.glob("*new.kg*"))
    assert "1 new, 1 replaced" in command("build", second, "--replace", "-g", graph.path)[1]
    assert [paper["title"] for paper in papers_of(graph)] == [one["title"] for one in SAMPLE[1:3]]


def test_a_preprint_and_its_paper_are_one_and_the_summary_says_so(build):
    paper = {**SAMPLE[0], "venue": "ICLR"}
    preprint = {
        "id": "2401.00001",
        "title": paper["title"],
        "abstract": f"{paper['abstract']} More.",
    }
    graph = build([preprint, paper])
    assert f'Merged 1 record into another version of the same paper: "{paper["title"][:20]}' in str(
        graph.summary
    )
    [node] = papers_of(graph)
    assert (node["id"], node["arxiv"], graph.summary.extracted) == ("p00", "2401.00001", 1)


def test_a_correction_follows_its_paper_through_an_edit(build, tmp_path):
    record = {"title": "Calm Decoding", "abstract": CALM}
    [node] = papers_of(build([record]))
    file = tmp_path / "mine.toml"
    file.write_text(f'drop = [{{name = "DPO", paper = "{node["id"]}"}}]', encoding="utf-8")
    graph = build([{**record, "abstract": f"{CALM} It is fast."}], corrections=file)
    assert papers_of(graph)[0]["id"] != node["id"]
    assert graph.summary.graph.unmatched_corrections == graph.query("find", {"text": "DPO"}) == []


def test_the_graph_remembers_its_model(build, tmp_path, command):
    model = other_model(tmp_path / "model")
    path = build(SAMPLE[:2], model=model).path
    assert (build(SAMPLE[:3]).summary.extracted, kg.build([], path).summary.extracted) == (1, 0)
    moved = model.rename(tmp_path / "moved")
    before = path.read_bytes()
    with pytest.raises(kg.KGError, match=r"model, which is gone.*--model DIR.*--model shipped"):
        build(SAMPLE[:4])
    assert path.read_bytes() == before
    assert build(SAMPLE[:4], model=moved).summary.extracted == 1
    assert "Extracted 4 papers again" in command("build", "--model", "shipped", "-g", path)[1]
    assert build(SAMPLE[:5]).summary.extracted == 1


def test_a_graph_finds_its_model_when_both_have_moved(tmp_path):
    source, project = write_records(tmp_path / "papers.jsonl", SAMPLE[:1]), tmp_path / "project"
    kg.build(source, project / "graph.kg", model=other_model(project / "model"))
    moved = project.rename(tmp_path / "moved")
    summary = kg.build(write_records(source, SAMPLE[:2]), moved / "graph.kg").summary
    assert (summary.extracted, summary.model_changed) == (1, False)
