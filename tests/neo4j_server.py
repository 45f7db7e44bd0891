"""A real Neo4j on loopback, from its makers' Maven artifacts.

`python -m tests.neo4j_server` fetches it into .cache/, once.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import neo4j

from kg.store.identity import digest

_POM = Path(__file__).with_name("neo4j.pom.xml")
_JARS = _POM.parent.parent / ".cache" / f"neo4j-{digest(_POM.read_text(encoding='utf-8'))[:8]}"
_COPY_JARS = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies"
_START_SECONDS = 300

AUTH = ("neo4j", "only-for-tests")

_SETTINGS = """
server.default_listen_address=127.0.0.1
server.default_advertised_address=127.0.0.1
server.bolt.enabled=true
server.bolt.listen_address=127.0.0.1:{port}
server.bolt.advertised_address=127.0.0.1:{port}
server.bolt.telemetry.enabled=false
server.http.enabled=false
server.https.enabled=false
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
server.memory.pagecache.size={cache}
db.tx_log.preallocate=false
db.transaction.monitor.check.interval=200ms
"""


def why_missing():
    """None if the server can be started."""
    if not shutil.which("java"):
        return "Neo4j needs Java 17 or 21, which is not on the PATH"
    if not _JARS.is_dir():
        return "Neo4j is not fetched: install Maven and run `python -m tests.neo4j_server`"
    return None


def is_required():
    return os.environ.get("CI", "").lower() not in ("", "0", "false")


def fetch():
    maven = shutil.which("mvn")
    if maven and shutil.which("java") and not _JARS.is_dir():
        print("Fetching Neo4j with Maven.", file=sys.stderr)
        partial = _JARS.with_suffix(".part")
        shutil.rmtree(partial, ignore_errors=True)
        options = ["-DincludeScope=runtime", f"-DoutputDirectory={partial}"]
        if subprocess.run([maven, "-B", "-q", "-f", _POM, _COPY_JARS, *options]).returncode == 0:
            partial.rename(_JARS)
    if reason := why_missing():
        print(f"{reason}. Its tests will {'fail' if is_required() else 'skip'}.", file=sys.stderr)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running_neo4j(home, java_options=("-Xmx512m", "-XX:TieredStopAtLevel=1"), cache="64m"):
    """Yield the URI of a new, empty server that lives in the folder `home` and takes AUTH."""
    port = free_port()
    (home / "neo4j.conf").write_text(_SETTINGS.format(port=port, cache=cache), encoding="utf-8")
    command = ["java", *java_options, "-XX:+UseSerialGC", "-cp", str(_JARS / "*")]
    command += [
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={home}",
        f"--config-dir={home}",
    ]
    log = home / "logs" / "neo4j.log"
    log.parent.mkdir()
    with log.open("ab") as output:  # what Java prints before Neo4j's own logging starts
        server = subprocess.Popen(command, stdout=output, stderr=subprocess.STDOUT, cwd=home)
    try:
        deadline = time.monotonic() + _START_SECONDS
        while b"Started." not in log.read_bytes():
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"Neo4j did not start:\n{log.read_text(errors='replace')}")
            time.sleep(0.2)
        uri = f"bolt://127.0.0.1:{port}"
        with (
            connect(uri, ("neo4j", "neo4j")) as driver,
            driver.session(database="system") as system,
        ):
            system.run(
                "ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO $new", new=AUTH[1]
            ).consume()
        yield uri
    finally:
        server.kill()
        server.wait()


def connect(uri, auth=AUTH):
    return neo4j.GraphDatabase.driver(
        uri, auth=auth, telemetry_disabled=True, notifications_min_severity="OFF"
    )


if __name__ == "__main__":
    fetch()
