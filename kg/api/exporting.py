"""A graph, or a part of it, to a file or a browser."""

import os
import sys
import webbrowser
from dataclasses import dataclass
from pathlib import Path

from kg.api.formats import check_ending, write_file
from kg.errors import KGError, UsageError
from kg.export.subset import select
from kg.files.atomic import replacing
from kg.records import Filters, GraphData, Provenance
from kg.schema import ENTITY_TYPES
from kg.store.name_index import no_paper_in, open_names
from kg.store.snapshot import Snapshot


@dataclass(frozen=True)
class Exported:
    """`str()` of it is what `kg export` prints."""

    path: Path
    nodes: int
    edges: int
    left_out: str | None = None  # what did not fit on a page, and how to choose a part

    def __str__(self) -> str:
        if self.left_out:
            return f"Wrote {self.path}. {self.left_out}"
        return f"Wrote {self.path}: {self.nodes:,} nodes and {self.edges:,} edges."


def part_of(snapshot: Snapshot, filters: Filters) -> GraphData:
    if not 0 <= filters.min_confidence <= 1:
        raise UsageError(f"A confidence is between 0 and 1, not {filters.min_confidence}.")
    with open_names(snapshot) as names:
        ids = [names.find(name)[0].id for name in filters.entities]
        topics = [names.find(name, ["Topic"])[0] for name in filters.topics]
    if topics and not any(topic.papers for topic in topics):
        raise KGError(no_paper_in(topics[0]))
    part = select(
        snapshot.data,
        min_confidence=filters.min_confidence,
        venues=filters.venues,
        years=filters.years,
        entity_ids=ids,
        topic_ids=[topic.id for topic in topics],
    )
    if part is snapshot.data:
        return part
    from kg.resolve.part_ids import with_own_ids

    return with_own_ids(part, snapshot.data)


def node_named(snapshot: Snapshot, name: str, *other_types: str) -> str:
    with open_names(snapshot) as names:
        return names.find(name, (*ENTITY_TYPES, "Paper", *other_types))[0].id


def write(
    data: GraphData,
    path: Path,
    base_iri: str | None = None,
    provenance: Provenance | None = None,
    focus: str | None = None,
    as_private_as: Path | None = None,
) -> Exported:
    if check_ending(path) != ".html":
        write_file(data, path, base_iri=base_iri, provenance=provenance)
        return Exported(path, len(data.nodes), len(data.edges))
    if base_iri is not None:
        raise UsageError(f"{path}: a base IRI is for RDF, and this is a page.")
    from kg.explorer import render_page

    page = render_page(data, title=page_title(data), focus=focus)
    with replacing(path, as_private_as=as_private_as) as scratch:
        scratch.write_bytes(page.html.encode())
    return Exported(path, len(data.nodes), len(data.edges), page.left_out)


def page_title(data: GraphData) -> str:
    """Such as "ICLR 2025" or "3 venues, 2023–2025"."""
    papers = [node.properties for node in data.nodes if node.type == "Paper"]
    venues = sorted({paper["venue"] for paper in papers if "venue" in paper})
    years = sorted({paper["year"] for paper in papers if "year" in paper})
    span = "–".join(map(str, sorted({*years[:1], *years[-1:]})))
    if len(venues) > 2:
        return ", ".join(filter(None, [f"{len(venues)} venues", span]))
    return f"{' and '.join(venues) or 'Papers'} {span}".strip()


def open_in_browser(page: Path) -> None:
    """Only on a desktop: elsewhere a text browser would take over the terminal."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    if has_desktop:
        webbrowser.open(page.resolve().as_uri())
