"""Imports go one way, as docs/architecture.md draws them."""

import ast
import subprocess
import sys
from pathlib import Path

import kg

PACKAGE = Path(kg.__file__).parent
LOOSE = {"__init__", "__main__", "errors", "records", "schema"}
# A room imports only from the levels before its own.
LEVELS = [
    {"errors", "records"},
    {"files"},
    {"schema"},
    {"text"},
    {"store"},
    {"read", "extract", "resolve", "export", "rdf"},
    {"query", "explorer"},
    {"neo4j"},
    {"api"},
    {"mcp"},
    {"__init__"},
    {"cli", "train"},
    {"__main__"},
]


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
    """What is no room is a name that `kg/__init__.py` gives."""
    heights = {room: height for height, rooms in enumerate(LEVELS) for room in rooms}
    return heights.get(room, heights["__init__"])


def test_every_module_lies_in_a_known_room():
    assert {file.stem for file in PACKAGE.glob("*.py")} == LOOSE
    rooms = {file.parent.name for file in PACKAGE.glob("*/__init__.py")}
    assert rooms | LOOSE == set().union(*LEVELS)


def test_rooms_import_only_downwards():
    pairs = {
        (room, (*module.split("."), "__init__")[1])
        for room, module in imports()
        if module.split(".")[0] == "kg"
    }
    assert len(pairs) > 40
    wrong = {
        (room, other) for room, other in pairs if room != other and level(other) >= level(room)
    }
    assert wrong == set()


def test_only_training_imports_torch():
    assert {room for room, module in imports() if module.split(".")[0] == "torch"} == {"train"}


def test_only_the_room_that_turns_off_its_telemetry_imports_onnx_runtime():
    assert {room for room, module in imports() if module.startswith("onnxruntime")} == {"extract"}


def test_importing_the_package_loads_nothing_heavy():
    heavy = {
        "spacy",
        "onnxruntime",
        "numpy",
        "neo4j",
        "rdflib",
        "networkx",
        "pyvis",
        "kglite",
        "mcp",
    }
    script = "import sys, kg; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert heavy.isdisjoint(loaded.stdout.split())
