"""The server as a client meets it: the SDK's own, over the standard streams of `kg mcp`."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import anyio
import psutil
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

import kg
from kg.schema import EDGES, NODES
from tests.full_graph import PAPERS
from tests.support import graph_of

# The engine does not look at its clock within one expression.
ENDLESS = """WITH range(1, 5000) AS ns RETURN reduce(a = 0, x IN ns |
    reduce(b = a, y IN ns | reduce(c = b, z IN ns | c + 1))) AS n"""


class Assistant:
    def __init__(self, portal, client):
        self.run, self.client = portal.call, client

    def answer(self, tool, **arguments):
        result = self.run(self.client.call_tool, tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def error(self, tool, **arguments):
        result = self.run(self.client.call_tool, tool, arguments)
        assert result.is_error
        return result.content[0].text

    def every_row(self, tool, **arguments):
        rows, offset = [], 0
        while offset is not None:
            page = self.answer(tool, offset=offset, **arguments)
            rows, offset = rows + page["rows"], page["next_offset"]
        assert len(rows) == page["total"]
        return rows


@contextmanager
def served(graph, *flags):
    server = StdioServerParameters(
        command=sys.executable,
        args=["-m", "kg", "mcp", "-g", str(graph.path), *flags],
        env=dict(os.environ),
        cwd=graph.path.parent,
    )
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Assistant(portal, client)


@pytest.fixture(scope="module")
def assistant(sample):
    with served(sample) as connected:
        yield connected


def workers_of(graph):
    return [
        child
        for child in psutil.Process().children(recursive=True)
        if child.status() != psutil.STATUS_ZOMBIE
        and {"kg.mcp", str(graph.path)} <= set(child.cmdline())
    ]


def test_the_tools_are_listed_as_read_only(assistant):
    tools = assistant.run(assistant.client.list_tools).tools
    names = ["search", "show", "survey", "list_questions", "question", "cypher", "schema"]
    assert [tool.name for tool in tools] == names
    assert all(tool.description and tool.annotations.read_only_hint for tool in tools)
    listed = assistant.answer("list_questions")
    assert list(listed) == [row["name"] for row in kg.questions()]
    assert listed["who-beats"]["params"] == {"name": "DPO"}


def test_who_beats_llamaguard_and_where_it_says_so(assistant):
    page = assistant.answer("question", name="who-beats", params={"name": "LlamaGuard"})
    [row] = [row for row in page["rows"] if row["name"] == "R²-Guard"]
    assert "LlamaGuard" in row["evidence"] and 0 < row["confidence"] <= 1
    assert row["evidence"] in assistant.answer("show", name=row["paper_id"])["result"]


def test_the_schema_is_a_resource_whose_example_runs(assistant):
    [listed] = assistant.run(assistant.client.list_resources).resources
    text = assistant.run(assistant.client.read_resource, str(listed.uri)).contents[0].text
    assert all(f":{name}" in text for name in (*NODES, *EDGES))
    assert assistant.answer("schema")["result"] == text
    example = text.partition("## Example")[2]
    assert assistant.answer("cypher", query=example, params={"name": "LlamaGuard"})["rows"]


def test_the_pages_add_up_to_the_librarys_answer(assistant, sample):
    found = assistant.every_row("search", words="language model", years=[2025], limit=7)
    assert found == sample.search("language model", limit=50) and len(found) > 7
    surveyed = assistant.every_row("survey", what="language models", years=2025, limit=4)
    assert surveyed == sample.survey("language models") and len(surveyed) > 4
    tasks = assistant.every_row("question", name="top-tasks")
    assert tasks == sample.query("top-tasks", {"limit": 1000})
    assert len(tasks) > len(sample.query("top-tasks"))


def test_a_page_of_long_rows_ends_early_and_loses_none(assistant, sample):
    query = "MATCH (p:Paper) UNWIND [1, 2, 3] AS n RETURN p, n ORDER BY p.id, n"
    first = assistant.answer("cypher", query=query, limit=1000)
    assert first["next_offset"] == len(first["rows"]) < first["total"]
    assert assistant.every_row("cypher", query=query, limit=1000) == sample.query(query)


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("cypher", {"query": "MATCH (n) DETACH DELETE n"}, "cannot change the graph"),
        ("cypher", {"query": "LOAD CSV FROM 'file:///mine.csv' AS r RETURN r"}, "LOAD CSV is not"),
        ("cypher", {"query": "mine.cypher"}, "No file is read"),
        ("cypher", {"query": " ./mine.RQ\n"}, "No file is read"),
        ("cypher", {"query": "MATCH (n:Methd) RETURN n"}, "Did you mean Method"),
        ("cypher", {"query": "RETURN $year"}, "needs a value for $year"),
        ("cypher", {"query": "RETURN range(1, 20000)"}, "a page holds 40,000"),
        ("cypher", {"query": "RETURN 1", "offset": 2}, "past the end"),
        ("question", {"name": "mine.cypher"}, "No question is called"),
        ("question", {"name": "who-beats", "params": {"nam": "x"}}, 'no parameter "nam"'),
        ("question", {"name": "top-tasks", "params": {"year": "last"}}, "takes a whole number"),
        ("question", {"name": "top-tasks", "params": {"limit": 3}}, "beside `params`"),
        ("search", {"words": "guardrail", "year": 2024}, 'no argument "year". It has: words'),
        ("search", {"words": "guardrail", "limit": 0}, "greater than or equal to 1"),
        ("show", {"name": "LlamaGard"}, "LlamaGuard"),
        ("export", {}, "Unknown tool"),
    ],
)
def test_a_bad_call_gets_an_error_and_the_server_goes_on(
    assistant, sample, tool, arguments, message
):
    (sample.path.parent / "mine.cypher").write_text("RETURN 1 AS private", encoding="utf-8")
    before = sample.path.read_bytes()
    assert message in assistant.error(tool, **arguments)
    count = assistant.answer("cypher", query="MATCH (p:Paper) RETURN count(p) AS papers")
    assert (count["rows"], sample.path.read_bytes()) == ([{"papers": 38}], before)


def test_a_runaway_query_really_ends_and_a_build_needs_no_restart(tmp_path):
    graph = graph_of(tmp_path / "graph.kg", PAPERS[:1])
    papers = {"query": "MATCH (p:Paper) RETURN p.id"}
    with served(graph, "--timeout", "0.5") as assistant:
        assert assistant.answer("cypher", **papers)["total"] == 1
        assert workers_of(graph)
        assert "stopped after 0.5 seconds" in assistant.error("cypher", query=ENDLESS)
        assert not workers_of(graph)
        assert assistant.answer("cypher", **papers)["total"] == 1
        graph_of(graph.path, PAPERS)
        assert assistant.answer("cypher", **papers)["total"] == 3
    assert not workers_of(graph)
    assert {path.name for path in tmp_path.iterdir()} == {"graph.kg", ".graph.kg.cache"}


def test_a_cancelled_query_ends_and_a_killed_worker_is_replaced(assistant, sample):
    async def give_up():
        with anyio.move_on_after(0.5):
            await assistant.client.call_tool("cypher", {"query": ENDLESS})

    assert assistant.answer("cypher", query="RETURN 1")["total"] == 1
    before = workers_of(sample)
    assistant.run(give_up)
    assert psutil.wait_procs(before, timeout=20)[1] == [] != before
    assert assistant.answer("cypher", query="RETURN 1")["total"] == 1
    for worker in (killed := workers_of(sample)):
        worker.kill()
    psutil.wait_procs(killed, timeout=20)
    assert assistant.answer("cypher", query="RETURN 1")["total"] == 1


def test_standard_output_carries_only_the_protocol(tmp_path):
    """A graph of an earlier release has no caches, and much to remark on."""
    graph = shutil.copy(Path(__file__).parents[1] / "promises/format-1.kg", tmp_path)
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "test", "version": "1"}
    call = {"name": "survey", "arguments": {"what": "DPO"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]
    script = f"import kg; kg.serve_mcp({str(graph)!r})"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        replies = []
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0"} | message), file=server.stdin, flush=True)
            if "id" in message:
                replies.append(json.loads(server.stdout.readline()))
        assert (server.communicate()[0], server.returncode) == ("", 0)
    assert "An earlier release" in str(replies[1]["result"]["structuredContent"]["notes"])


@pytest.mark.skipif(os.name == "nt", reason="Windows sends no SIGINT to one process")
def test_ctrl_c_ends_it_while_the_input_is_open(small):
    words = [sys.executable, "-m", "kg", "mcp", "-g", small.path]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        server.stdin.flush()
        assert json.loads(server.stdout.readline())["id"] == 1
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=20) == -signal.SIGINT


def test_what_keeps_it_from_starting_is_said(small, command, tmp_path, monkeypatch):
    status, out, errors = command("mcp", "-g", tmp_path / "missing.kg")
    assert (status, out, "missing.kg" in errors) == (1, "", True)
    assert command("mcp", "-g", small.path, "--timeout", "0")[0] == 2
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert '".[mcp]"' in command("mcp", "-g", small.path)[2]
