"""What differs on Windows and macOS, as far as any system can show it."""

import os
import subprocess
import sys

from kg.api.formats import ENDINGS
from tests.support import write_records

_SCRIPT = f"""
import sys, warnings
from kg.cli import main

warnings.filterwarnings("error", category=EncodingWarning, module="kg")
for words in (
    ["build", sys.argv[1]],
    ["show", "p1"],
    ["query", "--sparql", "SELECT ?title {{ ?p dcterms:title ?title }}"],
    *(["export", "out" + ending] for ending in {ENDINGS}),
):
    assert main([*words, "-g", "my graph #1 (100%).kg"]) == 0
"""


def test_commands_need_no_utf8_locale_and_no_plain_path(tmp_path):
    folder = tmp_path / "My Papers & Co's"
    folder.mkdir()
    title = "R²-Guard and PixArt-Σ"
    record = {"id": "p1", "title": title, "abstract": "We propose R²-Guard, which beats DPO."}
    source = write_records(folder / "my papers.jsonl", [record])
    done = subprocess.run(
        [sys.executable, "-X", "warn_default_encoding", "-X", "utf8=0", "-c", _SCRIPT, source],
        cwd=folder,
        env=os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(title) == 2
    for ending in set(ENDINGS) - {".html"}:
        assert title in (folder / f"out{ending}").read_text(encoding="utf-8")
