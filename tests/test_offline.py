"""The commands run with no network, try none, and leave nothing in the user's home."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import kg
from tests.support import sample_records, write_records

ISOLATED = ["unshare", "--map-root-user", "--net"]
# The kernel counts each packet and connection that found no route.
SCRIPT = """
import sys, time
from pathlib import Path
from kg.cli import main

for command in sys.argv[1:]:
    assert main(command.split()) == 0
time.sleep(1)  # telemetry is sent from a thread of its own
names, counts = (line.split() for line in Path("/proc/net/snmp").read_text().splitlines()[:2])
print(counts[names.index("OutNoRoutes")])
"""


def test_nothing_calls_home_or_writes_there(tmp_path):
    if not shutil.which("unshare") or subprocess.run([*ISOLATED, "true"]).returncode:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs network namespaces")
    (home := tmp_path / "home").mkdir()
    write_records(tmp_path / "papers.jsonl", sample_records()[:4])
    commands = ["build papers.jsonl", "query top-methods", "export graph.html", "export graph.ttl"]
    # No other variable is passed on: those of CI services switch telemetry off.
    bare = {"HOME": str(home), "PATH": os.defpath, "PYTHONPATH": str(Path(kg.__file__).parents[1])}
    done = subprocess.run(
        [*ISOLATED, sys.executable, "-c", SCRIPT, *commands],
        cwd=tmp_path,
        env=bare,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert (list(home.rglob("*")), done.stdout.split()[-1]) == ([], "0")
