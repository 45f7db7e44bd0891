"""The Graph: what a program holds. Each method joins stages that do not know each other."""

import sqlite3
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.arguments import several
from kg.api.formats import check_ending
from kg.api.summary import Summary
from kg.errors import KGError, UsageError, notify
from kg.files.own_output import holds_other_work, refuse_other_work
from kg.query.survey.result import Survey
from kg.query.table.rows import Rows
from kg.records import Filters, Progress, Provenance
from kg.store.cache_version import version_of
from kg.store.graph_file import open_store
from kg.store.snapshot import Snapshot, drop_caches

if TYPE_CHECKING:
    import networkx
    import pyvis.network
    import rdflib

    from kg.api.exporting import Exported

TIMEOUT_SECONDS = 30.0
SEARCH_LIMIT = 10
_SECONDS_IN_USE = 24 * 3600
_SLOW_TO_JOIN = 10_000  # papers


class Graph:
    """A graph file. Every call sees the file as it is then."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self.summary: Summary | None = None  # of the build or removal that returned this Graph
        self._last: Snapshot | None = None

    def __repr__(self) -> str:
        return f"Graph({str(self.path)!r})"

    def query(
        self,
        query: str | PathLike[str],
        params: Mapping[str, Any] | None = None,
        *,
        sparql: bool = False,
        neo4j: bool = False,
        uri: str | None = None,
        database: str | None = None,
        auth: tuple[str, str] | None = None,
        timeout: float = TIMEOUT_SECONDS,
        progress: Progress | None = None,
    ) -> Rows:
        """Answer a question's name, a `.cypher` or `.rq` file, or Cypher text.

        With `sparql`, text is SPARQL and a name means its SPARQL twin. With `neo4j`, or a `uri`
        or `database`, a server answers; it is found as in `load_neo4j`. `timeout` is in seconds.
        `progress` hears of the indexing that the first SPARQL query after a change needs.
        """
        from kg.api.answering import answer
        from kg.neo4j.connection import find_server
        from kg.query.questions import find_question

        question = find_question(fspath(query), sparql)
        server = find_server(uri, database, auth) if neo4j or uri or database else None
        needs_file = server is None or (question.name_types and self.path.exists())
        snapshot = self._snapshot() if needs_file else None
        return answer(question, params or {}, snapshot, server, timeout, progress)

    def search(
        self,
        words: str,
        *,
        limit: int = SEARCH_LIMIT,
        venues: Iterable[str] = (),
        years: Iterable[int] = (),
        topics: Iterable[str] = (),
    ) -> Rows:
        """The papers that fit a reader's own words, a name or an author, the best first."""
        from kg.query.search import search
        from kg.query.search.choice import Choice

        choice = Choice(several(venues), several(years))
        return search(self._snapshot(), words, limit, choice, several(topics))

    def survey(
        self,
        what: str,
        *,
        venues: Iterable[str] = (),
        years: Iterable[int] = (),
        sure: bool = False,
    ) -> Survey:
        """Every paper on a topic, an area, an entity or a phrase; `save` writes it to cite.

        With `sure`, the doubtful papers are left out.
        """
        from kg.query.search.choice import Choice
        from kg.query.survey.making import make_survey

        return make_survey(self._snapshot(), what, Choice(several(venues), several(years)), sure)

    def show(self, name: str, *, width: int | None = None) -> str:
        """The card of an entity, by any alias, a topic or a paper; with `width`, wrapped to fit."""
        from kg.query.card import card

        return card(self._snapshot(), name, width)

    def export(
        self,
        path: str | PathLike[str],
        *,
        min_confidence: float = 0.0,
        venues: Iterable[str] = (),
        years: Iterable[int] = (),
        entities: Iterable[str] = (),
        topics: Iterable[str] = (),
        base_iri: str | None = None,
        force: bool = False,
    ) -> "Exported":
        """Write the graph in the format that the ending names, or only what some papers say.

        Only with `force` does it write over a file that is no export.
        """
        from kg.api import exporting

        if Path(path).exists() and self.path.exists() and self.path.samefile(path):
            raise UsageError(f"{path}: is the graph itself. Export to another file.")
        check_ending(Path(path))
        refuse_other_work(Path(path), "export", force)
        snapshot = self._whole()
        filters = Filters(min_confidence, *map(several, (venues, years, entities, topics)))
        part = exporting.part_of(snapshot, filters)
        return exporting.write(part, Path(path), base_iri, Provenance(snapshot.model, filters))

    def view(self, name: str | None = None) -> "Exported":
        """Write the page beside the graph, and open it at `name` if a browser is at hand."""
        from kg.api import exporting

        snapshot = self._whole()
        focus = None if name is None else exporting.node_named(snapshot, name, "Topic")
        page = self.path.with_name(f"{self.path.name}.html")
        if holds_other_work(page):
            raise KGError(f"{page}: exists, and is no page of a graph. Move it away first.")
        exported = exporting.write(snapshot.data, page, focus=focus, as_private_as=self.path)
        exporting.open_in_browser(page)
        return exported

    def to_networkx(self) -> "networkx.MultiDiGraph":
        """With the nodes, edges and properties of the `.json` export."""
        from kg.export.nodelink import to_networkx

        return to_networkx(self._whole().data)

    def to_rdflib(self, *, base_iri: str | None = None) -> "rdflib.Graph":
        """With the triples of the RDF exports."""
        from kg.rdf.writers import to_rdflib

        snapshot = self._whole()
        return to_rdflib(snapshot.data, base_iri, Provenance(snapshot.model))

    def to_pyvis(self, name: str, *, limit: int = 30) -> "pyvis.network.Network":
        """An entity or a paper with its `limit` strongest neighbours, to restyle and save."""
        from kg.api.exporting import node_named
        from kg.explorer.network import neighbourhood

        if limit < 0:
            raise UsageError(f"The limit must be 0 or more, not {limit}.")
        snapshot = self._snapshot()
        return neighbourhood(snapshot.data, node_named(snapshot, name), limit)

    def _repr_html_(self) -> str:
        from kg.api.exporting import page_title
        from kg.explorer import notebook_frame, render_page

        data = self._snapshot().data
        return notebook_frame(render_page(data, title=page_title(data)).html)

    def load_neo4j(
        self,
        uri: str | None = None,
        *,
        database: str | None = None,
        auth: tuple[str, str] | None = None,
        replace: bool = False,
        progress: Progress | None = None,
    ) -> dict[str, int]:
        """Make Neo4j hold this graph, and count what it holds and what changed.

        The defaults come from NEO4J_URI, NEO4J_DATABASE, NEO4J_USERNAME and NEO4J_PASSWORD.
        `replace` allows a load over another file's, or one that deletes what you added in Neo4j.
        `progress` gets the items done and in all.
        """
        from kg.neo4j.connection import find_server
        from kg.neo4j.loading import load

        return load(self._whole(), self.path, find_server(uri, database, auth), replace, progress)

    def _whole(self) -> Snapshot:
        """For an output that should hold every part of the graph."""
        snapshot = self._snapshot()
        for note in snapshot.lacking:
            notify(note)
        return snapshot

    def _snapshot(self) -> Snapshot:
        with open_store(self.path) as store, store.reading():
            graph_id, version = store.setting("graph"), version_of(store)
            is_outdated, model = store.is_outdated(), store.setting("model")
        if self._last is None or self._last.version != version:
            drop_caches(self.path, keep=version, unless_younger_than=_SECONDS_IN_USE)
            self._last = Snapshot(
                self.path, graph_id, version, partial(self._join, version), is_outdated, model
            )
        return self._last

    def _join(self, version: str, database: sqlite3.Connection) -> None:
        from kg.resolve import join

        with open_store(self.path) as store, store.reading():
            if version_of(store) != version:
                raise KGError(f"{self.path}: a build changed it meanwhile. Run this again.")
            if (papers := store.count_papers()) >= _SLOW_TO_JOIN:
                notify(f"Joining {papers:,} papers again, since {self.path} has no caches yet.")
            join(database, store.contents(), version)
