"""What each tool does. This runs in the worker's process."""

import faulthandler
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from kg.api.graph import Graph
from kg.errors import UsageError
from kg.mcp.pages import page
from kg.query.questions import is_query_text, ready_question

SEARCHED = 50  # one ranking for all pages, since a longer one may order its first papers otherwise
_EVERY_ROW = 10**7
_GRACE_SECONDS = 1  # for the engine to stop by itself, which keeps the graph loaded


@dataclass(frozen=True)
class Answers:
    graph: Graph
    seconds: float

    def search(self, words: str, offset: int, limit: int, **choice: Any) -> dict[str, Any]:
        rows = self.graph.search(words, limit=SEARCHED, **choice)
        if len(rows) == SEARCHED:
            rows.notes.append(f"Search ranks only the best {SEARCHED}. `survey` lists every paper.")
        return page(rows, rows.notes, offset, limit)

    def show(self, name: str) -> str:
        return self.graph.show(name)

    def survey(self, what: str, offset: int, limit: int, **choice: Any) -> dict[str, Any]:
        rows = self.graph.survey(what, **choice)
        return page(rows, [*rows.notes, *([] if offset else [rows.overview])], offset, limit)

    def question(
        self, name: str, params: dict[str, Any], offset: int, limit: int
    ) -> dict[str, Any]:
        if "limit" in params:
            raise UsageError("Give `limit` beside `params`, not in it: the answer comes in pages.")
        if "limit" in ready_question(name).defaults:
            params = params | {"limit": _EVERY_ROW}
        rows = self.graph.query(name, params, timeout=self.seconds)
        return page(rows, rows.notes, offset, limit)

    def cypher(self, query: str, params: dict[str, Any], offset: int, limit: int) -> dict[str, Any]:
        if not is_query_text(query):
            raise UsageError(
                "Give the Cypher itself. No file is read, and `question` runs the ready questions."
            )
        self.graph.query("RETURN 1")  # caches that are missing are made outside the time limit
        with _process_ended_after(self.seconds + _GRACE_SECONDS):
            rows = self.graph.query(query, params, timeout=self.seconds)
            return page(rows, rows.notes, offset, limit)


@contextmanager
def _process_ended_after(seconds: float) -> Iterator[None]:
    """With status 1. The engine does not look at its clock everywhere, and this needs no help."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
