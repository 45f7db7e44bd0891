"""The graph for an assistant, by the Model Context Protocol. It only calls the library."""

from importlib.util import find_spec
from os import PathLike

from kg.api import open as open_graph
from kg.api.graph import TIMEOUT_SECONDS
from kg.errors import KGError, UsageError

_LONGEST_SECONDS = 24 * 3600


def serve_mcp(path: str | PathLike[str] = "graph.kg", *, timeout: float = TIMEOUT_SECONDS) -> None:
    """Answer an assistant on standard input and output, read-only, until it closes the input.

    `timeout` is the seconds that a query may take.
    """
    if not 0 < timeout <= _LONGEST_SECONDS:
        raise UsageError("The time limit must be more than 0 seconds, and at most a day.")
    if find_spec("mcp") is None:
        raise KGError('The server needs the MCP SDK: run `pip install ".[mcp]"` in the checkout.')
    from kg.mcp.server import make_server

    make_server(open_graph(path).path.absolute(), timeout).run("stdio")
