"""Which cached files go with a graph file."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from kg.files.shipped import shipped
from kg.store.graph_file import Store
from kg.store.identity import digest


def version_of(store: Store) -> str:
    """Up to its last hyphen, it is the same for all graphs that this code has joined."""
    return f"v-{_code_version()[:12]}-{digest(store.setting('revision'))[:16]}"


@cache
def _code_version() -> str:
    """Changes with all that shapes a cached file, so that an upgrade never meets a stale one."""
    package, content = Path(__file__).parents[1], hashlib.sha256()
    rooms = ("api", "export", "query", "rdf", "resolve", "store", "text")
    patterns = ("*.py", "text/*.toml", "query/*/*.npz", *(f"{room}/**/*.py" for room in rooms))
    files = [file for pattern in patterns for file in sorted(package.glob(pattern))]
    files += map(shipped, ("schema/graph.toml", "schema/topics.tsv", "data/lexicon.tsv"))
    for file in files:
        content.update(file.read_bytes())
    for name in ("kglite", "pyoxigraph"):  # their versions, without the time to import them
        if (engine := find_spec(name)) and engine.origin:
            releases = Path(engine.origin).parent.parent.glob(f"{name}-*-info")
            content.update(" ".join(sorted(release.name for release in releases)).encode())
    return content.hexdigest()
