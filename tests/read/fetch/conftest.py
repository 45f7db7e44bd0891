"""A loopback server stands in for every source. Nothing really waits."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from kg.read.fetch import arxiv, openreview, service

PATHS = {
    "ARXIV": "arxiv",
    "OPENREVIEW": "v2",
    "OPENREVIEW_V1": "v1",
    "CONFERENCE": "site",
    "PMLR": "pmlr",
    "ANTHOLOGY": "acl",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = SimpleNamespace(
            path=url.path,
            query=dict(parse_qsl(url.query)),
            body=json.loads(body or "{}"),
            token=self.headers.get("Authorization"),
        )
        site = self.server
        site.requests.append(request)
        status, answer, *headers = site.faults.get(len(site.requests)) or site.answer(request)
        if status is None:  # the connection drops
            return
        content = answer if isinstance(answer, str | bytes) else json.dumps(answer)
        content = content if isinstance(content, bytes) else content.encode()
        self.send_response(status)
        for header in ({"Content-Length": str(len(content))} | dict(headers)).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def site(monkeypatch, tmp_path):
    """`answer` replies to each request, unless `faults` has a reply under its number."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.faults, server.waits = [], {}, []
    address = f"http://127.0.0.1:{server.server_port}"
    for name, path in PATHS.items():
        monkeypatch.setenv(f"KG_{name}_URL", f"{address}/{path}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("OPENREVIEW_USERNAME", raising=False)
    monkeypatch.delenv("OPENREVIEW_PASSWORD", raising=False)
    monkeypatch.setattr(service, "time", SimpleNamespace(sleep=server.waits.append))
    monkeypatch.setattr(arxiv, "_PAGE", 2)
    monkeypatch.setattr(openreview, "_PAGE", 2)
    monkeypatch.chdir(tmp_path)
    thread = threading.Thread(target=server.serve_forever, args=(0.01,))
    thread.start()
    yield server
    server.shutdown()
    thread.join()
    server.server_close()
