import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import kg
from kg.api import building
from kg.store import snapshot
from kg.store.graph_file import open_store
from kg.store.snapshot import Snapshot, cache_folder
from tests.small_graph import small_graph

COUNT = "MATCH (p:Paper) RETURN count(p) AS papers"


@pytest.fixture
def graph(tmp_path):
    return small_graph(tmp_path / "graph.kg")


def versions(graph):
    return sorted(cache_folder(graph.path).glob("v-*"))


def test_a_query_during_a_change_finds_the_caches_of_whichever_graph_it_sees(graph, monkeypatch):
    seen, count = [graph.query(COUNT)[0]["papers"]], building.count_graph

    def look_and_count(*joined):
        seen.append(kg.open(graph.path).query(COUNT)[0]["papers"])
        return count(*joined)

    monkeypatch.setattr(building, "count_graph", look_and_count)
    monkeypatch.setattr(kg.Graph, "_join", lambda *_: pytest.fail("a query joined"))
    kg.remove("p1", graph.path)
    assert [*seen, graph.query(COUNT)[0]["papers"]] == [6, 6, 5]


def test_a_change_holds_though_no_cache_can_be_written(graph, monkeypatch):
    def full(path, **options):
        raise kg.KGError("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(snapshot, "replacing", full)
        assert kg.remove("p1", graph.path).summary.graph.nodes["Paper"] == 5
    assert graph.query(COUNT) == [{"papers": 5}]


def test_a_cache_that_two_ask_for_is_made_once(tmp_path):
    both_ask, writes = threading.Barrier(2), []

    def write(path):
        writes.append(path)
        path.write_bytes(b"whole" * 1_000_000)

    def ask(_):
        both_ask.wait()
        return Snapshot(tmp_path / "graph.kg", "id", "v-1", None).cached("one.bin", write)

    with ThreadPoolExecutor(2) as threads:
        assert len(set(threads.map(ask, range(2)))) == 1
    assert len(writes) == 1


def test_what_a_killed_query_left_is_cleared(graph):
    [folder] = versions(graph)
    for name in (".0a.kg-lock", ".0a.kg-part.sqlite"):
        (folder / name).write_bytes(b"half")
    (folder / "sparql").mkdir()
    (folder / "sparql" / "CURRENT").write_bytes(b"half")
    assert graph.query("who-beats", sparql=True) == graph.query("who-beats") != []
    assert not list(folder.glob(".*"))


def test_outdated_caches_go_with_the_next_change_or_after_a_day(graph, tmp_path):
    for name in ("DPO", "PPO", "RLHF"):
        (tmp_path / "drop.toml").write_text(f'drop = [{{name = "{name}"}}]', encoding="utf-8")
        kg.build([], graph.path, corrections=tmp_path / "drop.toml")
    graph.query(COUNT)
    assert len(versions(graph)) == 2
    for folder in versions(graph):
        os.utime(folder, (0, 0))
    kg.open(graph.path).query(COUNT)
    assert [folder.name for folder in versions(graph)] == [graph._snapshot().version]


def test_a_removed_papers_words_are_in_no_file(graph, tmp_path):
    assert graph.query("who-beats", sparql=True)
    kg.remove("p6", graph.path)
    files = [file for file in tmp_path.rglob("*") if file.is_file()]
    assert len(versions(graph)) == 1
    assert [file for file in files if b"Min-K%++" in file.read_bytes()] == []
    assert graph.path in [file for file in files if b"HarmBench" in file.read_bytes()]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize(("mode", "of_cache"), [(0o600, 0o700), (0o644, 0o700), (0o664, 0o770)])
def test_only_those_who_may_write_a_graph_can_read_its_caches(graph, mode, of_cache):
    folder = cache_folder(graph.path)
    folder.chmod(0o755)  # as 0.1.0 made it
    graph.path.chmod(mode)
    kg.open(graph.path).query(COUNT)
    assert folder.stat().st_mode & 0o777 == of_cache
    shutil.rmtree(folder)
    graph.query("who-uses")
    assert folder.stat().st_mode & 0o777 == of_cache


def test_a_graph_answers_where_its_caches_cannot_be_kept(graph):
    copy = graph.path.rename(graph.path.with_name("copy.kg"))
    cache_folder(copy).touch()
    assert kg.open(copy).query(COUNT) == [{"papers": 6}]


def test_a_later_graph_is_never_cached_as_an_earlier_one(graph):
    earlier = graph._snapshot()
    for paper in ("p1", "p2"):
        kg.remove(paper, graph.path)
    with pytest.raises(kg.KGError, match="changed it meanwhile"):
        assert earlier.data


def test_opening_a_graph_leaves_a_writer_in_the_same_process_its_lock(graph):
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], 0).execute('BEGIN IMMEDIATE')"
    with open_store(graph.path) as store, store.changing():
        kg.open(graph.path).query(COUNT)
        rival = subprocess.run([sys.executable, "-c", script, graph.path], capture_output=True)
    assert b"database is locked" in rival.stderr
