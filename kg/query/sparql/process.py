"""Answer one SPARQL query: JSON in, JSON out. It runs as a script, and so imports nothing of kg."""

import faulthandler
import json
import math
import sys
from contextlib import suppress
from typing import Any

from pyoxigraph import Literal, NamedNode, QueryBoolean, QueryTriples, Store

TIMED_OUT = b"Timeout ("  # how faulthandler's report begins

_XSD = "http://www.w3.org/2001/XMLSchema#"


def _answer(store: Store, query: str, prefixes: dict[str, str]) -> dict[str, Any]:
    result = store.query(query, prefixes=prefixes)
    if isinstance(result, QueryBoolean):
        return {"columns": ["answer"], "rows": [[bool(result)]]}
    if isinstance(result, QueryTriples):
        columns = ["subject", "predicate", "object"]
    else:
        columns = [variable.value for variable in result.variables]
    return {"columns": columns, "rows": [list(map(_plain, row)) for row in result]}


def _plain(term: object) -> Any:
    if isinstance(term, Literal):
        return _literal_value(term.value, term.datatype.value.removeprefix(_XSD))
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)


def _literal_value(text: str, datatype: str) -> Any:
    """What JSON has no value for, such as a date or infinity, stays text."""
    with suppress(ValueError):
        if datatype == "integer":
            return int(text)
        if datatype in ("decimal", "double", "float") and math.isfinite(float(text)):
            return float(text)
    return text in ("true", "1") if datatype == "boolean" else text


def _main() -> None:
    request = json.load(sys.stdin)
    # This timer needs no help from Python, and ends the query even if its caller was killed.
    faulthandler.dump_traceback_later(request["seconds"], exit=True)
    try:
        store = Store.read_only(request["store"]) if request["store"] else Store()
    except (OSError, RuntimeError) as error:
        reply: dict[str, Any] = {"unreadable": str(error)}
    else:
        try:
            reply = _answer(store, request["query"], request["prefixes"])
        except SyntaxError as error:
            reply = {"syntax": str(error)}
        except (OSError, RuntimeError, ValueError) as error:
            reply = {"failure": str(error)}
    faulthandler.cancel_dump_traceback_later()
    sys.stdout.write(json.dumps(reply))


if __name__ == "__main__":
    _main()
