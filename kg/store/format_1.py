"""The graph files of release 0.1.0, which kept every record of a paper in a row of its own."""

import sqlite3
from dataclasses import replace
from itertools import starmap

from kg.records import Paper
from kg.store.identity import paper_id
from kg.store.merging import Held, with_ids
from kg.store.serialization import load_held
from kg.store.twins import Version, find_twins

MODEL_SETTING = "model of format 1"  # while it is the graph's model, the newer parts are missing


def held_papers(database: sqlite3.Connection) -> list[Held]:
    """A row a paper, with the latest of each field."""
    rows = database.execute("SELECT id, source, paper FROM papers ORDER BY rowid DESC")
    versions = [Version(one.paper, one.source) for one in starmap(load_held, rows)]
    return with_ids([_one([versions[at] for at in group]) for group in find_twins(versions)])


def _one(latest_first: list[Version]) -> Held:
    papers = [one.paper for one in latest_first]
    # Title and abstract come from one record, since its extraction points into them.
    text = min(papers, key=lambda paper: not paper.title)
    known = {
        name: value
        for paper in reversed(papers)
        for name in Paper.__slots__
        if (value := getattr(paper, name)) and name not in ("title", "abstract")
    }
    # The id that the release chose, since other files may cite it.
    known["id"] = min(papers, key=lambda one: (not one.id, not one.doi, not one.arxiv, one.id)).id
    ids = tuple(map(paper_id, papers))
    return Held("", replace(text, **known), latest_first[0].source, ids)
