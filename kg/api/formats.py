"""A graph as a file, in the format that the file's ending names."""

from pathlib import Path

from kg.errors import UsageError
from kg.files.atomic import replacing
from kg.records import GraphData, Provenance

_RDF_ENDINGS = (".ttl", ".nt", ".jsonld", ".rdf")
ENDINGS = (".html", ".json", ".graphml", *_RDF_ENDINGS)


def check_ending(path: Path) -> str:
    """The ending in lower case, if it names a format."""
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise UsageError(
            f"{path}: the ending says which format to write. Use one of {', '.join(ENDINGS)}."
        )
    return ending


def write_file(
    data: GraphData,
    path: Path,
    *,
    base_iri: str | None = None,
    provenance: Provenance | None = None,
) -> None:
    """Write any format but the page. The same graph always gives the same bytes."""
    ending = check_ending(path)
    if base_iri is not None and ending not in _RDF_ENDINGS:
        raise UsageError(f"{path}: a base IRI goes only with RDF: {', '.join(_RDF_ENDINGS)}.")
    with replacing(path) as scratch, scratch.open("wb") as file:
        if ending == ".json":
            from kg.export.nodelink import write_json

            write_json(data, file)
        elif ending == ".graphml":
            from kg.export.graphml import write_graphml

            write_graphml(data, file)
        else:
            from kg.rdf.writers import write_rdf

            write_rdf(data, provenance or Provenance(), file, ending, base_iri)
