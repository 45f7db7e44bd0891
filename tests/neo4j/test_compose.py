"""The start script in docker-compose.yml, against a stand-in for the image's entrypoint."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

COMPOSE = Path(__file__).parents[2] / "docker-compose.yml"
SETTING = "neo4j-admin|dbms|set-initial-password|--|"


@pytest.mark.skipif(os.name == "nt" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("password", "calls"),
    [
        ("plain-one", ["neo4j/plain-one|neo4j|"]),
        ("-a/b $c 'd'/", [f"|{SETTING}-a/b $c 'd'/|", "|neo4j|"]),
        ("ends-in/true", [f"|{SETTING}ends-in/true|", "|neo4j|"]),
    ],
)
def test_any_password_reaches_neo4j_whole(tmp_path, password, calls):
    stand_in = tmp_path / "entrypoint"
    stand_in.write_text('#!/bin/sh\nprintf "%s|" "$NEO4J_AUTH" "$@"; echo\n', encoding="utf-8")
    stand_in.chmod(0o700)
    service = yaml.safe_load(COMPOSE.read_text(encoding="utf-8"))["services"]["neo4j"]
    *_, shell, flags, script = service["entrypoint"]
    script = script.replace("$$", "$").replace("/startup/docker-entrypoint.sh", str(stand_in))
    environment = os.environ | {"NEO4J_AUTH": f"neo4j/{password}"}
    printed = subprocess.check_output([shell, flags, script], env=environment, text=True)
    assert printed.splitlines() == calls
