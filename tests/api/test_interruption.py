"""A build is cut off in a process of its own; the same command then finishes it."""

import subprocess
import sys

import pytest

import kg
from tests.support import exported, sample_records, write_records

SAMPLE = sample_records()[:16]

_CUT_OFF = """
import os, signal, sys
import kg.api.building, kg.api.graph, kg.store.graph_file, kg.store.parts
from kg.cli import main

def die():
    os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))

def press_ctrl_c():
    signal.raise_signal(signal.SIGINT)

def fill_disk():
    import resource
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

def after(owner, name, calls, action):
    original, done = getattr(owner, name), []
    def wrapped(*arguments, **options):
        result = original(*arguments, **options)
        done.append(1)
        if len(done) == calls:
            action()
        return result
    setattr(owner, name, wrapped)

kg.api.building._SECONDS_BETWEEN_SAVES = 0
after({hook})
sys.exit(main(sys.argv[1:]))
"""

# Where it is cut off; then how many papers the graph holds, and at most how many are left to do.
CUTS = {
    "killed while reading": ("kg.api.building, '_read', 1, die", 4, 12),
    "killed while extracting": ("kg.store.graph_file.Store, 'save_extractions', 2, die", 4, 8),
    "killed before the commit": ("kg.store.graph_file.Store, 'replace', 1, die", 4, 0),
    "killed while joining": ("kg.store.parts.Edition, 'put', 1, die", 4, 0),
    "killed once joined": ("kg.api.building, 'count_graph', 1, die", 4, 0),
    "killed after the commit": ("kg.api.building, '_commit', 1, die", 16, 0),
    "stopped with Ctrl-C": ("kg.store.graph_file.Store, 'save_extractions', 2, press_ctrl_c", 4, 8),
    "out of disk": ("kg.store.graph_file.Store, 'save_extractions', 2, fill_disk", 4, 8),
}


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return exported(kg.build(write_records(folder / "all.jsonl", SAMPLE), folder / "graph.kg"))


@pytest.mark.parametrize("cut", CUTS)
def test_a_build_goes_on_where_it_was_cut_off(tmp_path, unbroken, cut):
    hook, papers, most_left = CUTS[cut]
    if "fill_disk" in hook:
        pytest.importorskip("resource")
    path = kg.build(write_records(tmp_path / "some.jsonl", SAMPLE[:4]), tmp_path / "graph.kg").path
    source = write_records(tmp_path / "all.jsonl", SAMPLE)
    script = _CUT_OFF.format(hook=hook)
    command = [sys.executable, "-c", script, "build", source, "-g", path, "--workers", "1"]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert ended.returncode != 0
    assert "Traceback" not in ended.stderr
    assert kg.open(path).query("MATCH (p:Paper) RETURN count(p) AS n") == [{"n": papers}]
    resumed = kg.build(source, path)
    assert resumed.summary.extracted <= most_left
    assert exported(resumed) == unbroken
