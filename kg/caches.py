"""Which cached files go with a graph file, and those that are made before anyone asks."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from kg.files import shipped
from kg.identity import digest
from kg.snapshot import Snapshot
from kg.store import Store


def version_of(store: Store) -> str:
    return f"v-{digest(store.setting('revision') + _code_version())}"


@cache
def _code_version() -> str:
    """Changes with all that shapes a cached file, so that an upgrade never meets a stale one."""
    package, content = Path(__file__).parent, hashlib.sha256()
    patterns = ("*.py", "resolve/**/*.py", "resolve/*.toml", "query/embedded.py", "query/sparql.py")
    files = [file for pattern in patterns for file in sorted(package.glob(pattern))]
    for file in (*files, shipped("schema/graph.toml"), shipped("data/lexicon.tsv")):
        content.update(file.read_bytes())
    for name in ("kglite", "pyoxigraph"):  # their versions, without the time to import them
        if (engine := find_spec(name)) and engine.origin:
            releases = Path(engine.origin).parent.parent.glob(f"{name}-*-info")
            content.update(" ".join(sorted(release.name for release in releases)).encode())
    return content.hexdigest()


def warm(snapshot: Snapshot) -> None:
    """So that the first question starts quickly."""
    from kg.lookup import names_file
    from kg.query.embedded import image_file

    names_file(snapshot)
    image_file(snapshot)
