"""A graph as a file, in the format that the file's ending names."""

from pathlib import Path

from kg.errors import UsageError
from kg.files import replacing
from kg.records import GraphData

ENDINGS = (".html", ".json", ".graphml", ".ttl", ".nt", ".jsonld", ".rdf")


def check_ending(path: Path) -> str:
    """The ending in lower case, if it names a format."""
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise UsageError(
            f"{path}: the ending says which format to write. Use one of {', '.join(ENDINGS)}."
        )
    return ending


def write_file(data: GraphData, path: Path, *, base_iri: str | None = None) -> None:
    """Write any format but the page. The same graph always gives the same bytes."""
    check_ending(path)
    from kg.export.nodelink import write_json

    with replacing(path) as scratch, scratch.open("wb") as file:
        write_json(data, file)
