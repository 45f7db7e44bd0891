import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count

import pytest

import kg
from benchmarks.cluster import local_cluster
from kg.extract import pools, workers
from tests.support import exported, other_model, sample_records, write_records


@pytest.fixture
def source(tmp_path):
    halves = [
        {**one, "id": f"{one['id']}{half}", "abstract": ". ".join(sentences[half::2])}
        for one in sample_records()
        for sentences in [one["abstract"].split(". ")]
        for half in (0, 1)
    ]
    return write_records(tmp_path / "papers.jsonl", halves)


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_a_local_build(source, tmp_path):
    killed_at = []
    with local_cluster(2) as cluster:

        def kill_one(done, total):
            if done and not killed_at:
                cluster.processes[-1].kill()
                killed_at.append(done / total)

        graph = kg.build(
            source, tmp_path / "cluster.kg", scheduler=cluster.address, progress=kill_one
        )
    assert killed_at[0] < 0.6
    assert graph.summary.extracted == 76
    assert exported(graph) == exported(kg.build(source, tmp_path / "local.kg"))


def test_a_paper_that_kills_its_workers_is_reported_and_the_rest_go_on(tmp_path, monkeypatch):
    records = sample_records()[:12]
    deadly = records[3]["abstract"]

    def die_on_one(batch, **options):  # Dask sends a local function whole
        from kg.extract.workers import extract_batch

        if any(deadly in text for _, text in batch):
            os._exit(1)
        return extract_batch(batch, **options)

    monkeypatch.setattr(workers, "extract_batch", die_on_one)
    monkeypatch.setenv("DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES", "0")
    source = write_records(tmp_path / "papers.jsonl", records)
    with local_cluster(3) as cluster:
        summary = kg.build(source, tmp_path / "graph.kg", scheduler=cluster.address).summary
    assert [(one.place, one.reason) for one in summary.failed] == [
        ("p03", "it killed the workers that read it")
    ]
    assert summary.extracted == 11


def test_workers_that_die_whatever_they_read_stop_the_build(monkeypatch):
    def die(batch, **options):
        raise ChildProcessError

    with ThreadPoolExecutor(1) as executor:
        dying = pools.Pool(executor, 1, lambda: 1, deaths=(ChildProcessError,))
        monkeypatch.setattr(pools, "threads", lambda _: nullcontext(dying))
        monkeypatch.setattr(workers, "extract_batch", die)
        endless = ((str(number), "text") for number in count())
        with pytest.raises(ChildProcessError):
            list(workers.extract_all(endless, None, "model", 1, None))


def test_no_worker_and_a_worker_with_another_model_are_refused(source, tmp_path, monkeypatch):
    with local_cluster(0) as cluster:
        with monkeypatch.context() as patch, pytest.raises(kg.KGError, match="has no workers"):
            patch.setattr(pools, "_SECONDS_WITHOUT_WORKERS", 0)
            kg.build(source, tmp_path / "graph.kg", scheduler=cluster.address)
        cluster.start(cluster.address, str(other_model(tmp_path / "model")))
        with pytest.raises(kg.KGError, match="A worker has another model"):
            kg.build(source, tmp_path / "graph.kg", scheduler=cluster.address)


def test_a_scheduler_that_does_not_answer_is_named(source, tmp_path, monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 0.5)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{held.getsockname()[1]}"
        with pytest.raises(kg.KGError, match=f"{address}: no Dask scheduler"):
            kg.build(source, tmp_path / "graph.kg", scheduler=address)
