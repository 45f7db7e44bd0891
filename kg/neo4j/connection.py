"""A session with a Neo4j server, for loading and for asking; its failures in plain words."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kg.errors import KGError, UsageError

if TYPE_CHECKING:
    from neo4j import Session

DEFAULT_URI = "bolt://localhost:7687"
MARK = "kg_graph"  # on each node and edge that a load wrote: which graph file it came from

_CONNECT_SECONDS = 10
_LEAST_VERSION = (5, 23)  # the first with `CALL (x) { }`, which the questions use


@dataclass(frozen=True)
class Server:
    uri: str
    database: str | None
    username: str
    password: str | None = field(repr=False)


def find_server(
    uri: str | None, database: str | None, auth: tuple[str, str] | None = None
) -> Server:
    """What is not given comes from the environment."""
    uri = uri or os.environ.get("NEO4J_URI") or DEFAULT_URI
    if "@" in uri or "password" in uri.lower():
        raise UsageError(
            "Neo4j's URI must not hold a user or a password. Set NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    username, password = auth or (
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD"),
    )
    return Server(uri, database or os.environ.get("NEO4J_DATABASE") or None, username, password)


@contextmanager
def open_session(server: Server, *, read_only: bool) -> Iterator["Session"]:
    import neo4j
    from neo4j.exceptions import ConfigurationError, DriverError, Neo4jError

    # The driver logs each failure that it also raises, which would print it twice.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    try:
        driver = neo4j.GraphDatabase.driver(
            server.uri,
            auth=(server.username, server.password) if server.password else None,
            connection_timeout=_CONNECT_SECONDS,
            connection_acquisition_timeout=2 * _CONNECT_SECONDS,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )
    except (ConfigurationError, ValueError) as error:
        raise UsageError(f'"{server.uri}" is no URI of Neo4j, such as {DEFAULT_URI}.') from error
    mode = neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS
    with driver, driver.session(database=server.database, default_access_mode=mode) as session:
        try:
            agent = session.run("RETURN 1").consume().server.agent
        except ConfigurationError as error:  # its Bolt lacks what the driver asks for
            raise _too_old(server) from error
        except (DriverError, ValueError, OSError) as error:
            raise KGError(
                f"No Neo4j answers at {server.uri}. Start it (`docker compose up -d`), "
                "or name another with --uri or NEO4J_URI."
            ) from error
        except Neo4jError as error:
            raise KGError(_refusal(server, error.code, error.message)) from error
        version = re.match(r"Neo4j/(\d+)\.(\d+)", agent or "")
        if version and tuple(map(int, version.groups())) < _LEAST_VERSION:
            raise _too_old(server)
        try:
            yield session
        except DriverError as error:
            raise KGError(
                f"The connection to Neo4j at {server.uri} broke. Run the same command again."
            ) from error
        except Neo4jError as error:
            raise KGError(_refusal(server, error.code, error.message)) from error


def _too_old(server: Server) -> KGError:
    least = ".".join(map(str, _LEAST_VERSION))
    return KGError(f"Neo4j at {server.uri} is too old. It must be {least} or later.")


def _refusal(server: Server, code: str | None, message: str | None) -> str:
    place = f"Neo4j at {server.uri}"
    match (code or "").rpartition(".")[2]:
        case "Unauthorized" if not server.password:
            return f"{place} asks for a password. Set NEO4J_PASSWORD."
        case "Unauthorized":
            return (
                f'{place} refused the password of user "{server.username}". '
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        case "AuthenticationRateLimit":
            return f"{place} has had too many wrong passwords. Wait a few seconds and try again."
        case "DatabaseNotFound":
            return (
                f'{place} has no database "{server.database}". Create it, or leave out --database '
                "(the Community Edition has only one)."
            )
        case "AccessMode":
            return "A query cannot change the graph in Neo4j. Use Neo4j's own tools to write."
    return f"{place}: {message}"
