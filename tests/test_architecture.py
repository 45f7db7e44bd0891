"""Imports go one way, as docs/architecture.md draws them."""

import ast
import subprocess
import sys
from pathlib import Path

import kg

PACKAGE = Path(kg.__file__).parent
STAGES = {"read", "extract", "resolve", "query", "export"}
ABOVE_STAGES = {"__init__", "api", "building", "caches", "exporting", "graph", "summary"}
PROGRAMS = {"__main__", "cli", "train"}


def imports():
    """Each room with each module that it imports."""
    for file in PACKAGE.rglob("*.py"):
        room = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{file}: a relative import would escape this test"
                yield from ((room, f"{node.module}.{alias.name}") for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from ((room, alias.name) for alias in node.names)


def level(room):
    return next(
        (
            height
            for height, rooms in enumerate([STAGES, ABOVE_STAGES, PROGRAMS], 1)
            if room in rooms
        ),
        0,
    )


def test_no_room_imports_upwards_and_no_stage_another():
    pairs = {
        (room, (*module.split("."), "__init__")[1])
        for room, module in imports()
        if module.split(".")[0] == "kg"
    }
    assert len(pairs) > 40
    wrong = {
        (room, other)
        for room, other in pairs
        if level(other) > level(room) or (room != other and {room, other} <= STAGES)
    }
    assert wrong == set()


def test_only_training_imports_torch():
    assert {room for room, module in imports() if module.split(".")[0] == "torch"} == {"train"}


def test_importing_the_package_loads_nothing_heavy():
    heavy = {"spacy", "onnxruntime", "numpy", "neo4j", "rdflib", "networkx", "pyvis", "kglite"}
    script = "import sys, kg; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert heavy.isdisjoint(loaded.stdout.split())
