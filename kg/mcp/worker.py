"""The process that answers for the server, so that ending a query or crashing on one harms none."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import anyio
import msgspec
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.server.mcpserver.exceptions import ToolError

from kg.query.cypher.statement import too_slow

_GONE = (anyio.IncompleteRead, anyio.BrokenResourceError)


class Worker:
    """It starts with the first call, keeps the graph loaded, and is replaced when it has ended."""

    def __init__(self, graph: Path, seconds: float) -> None:
        self._command = [sys.executable, "-P", "-m", "kg.mcp", str(graph), str(seconds)]
        self._seconds = seconds
        self._turn = anyio.Lock()
        self._running: tuple[Process, TemporaryDirectory[str]] | None = None

    async def call(self, tool: str, **arguments: Any) -> Any:
        """The method `tool` of `Answers`. A call that the client cancels ends at once."""
        async with self._turn:
            process = await self._process()
            started = anyio.current_time()
            try:
                reply = await _exchange(process, [tool, arguments])
            except _GONE:
                status = await process.wait()
                await self.stop()
                raise self._why_it_ended(status, anyio.current_time() - started) from None
            except BaseException:
                await self.stop()
                raise
        if "error" in reply:
            raise ToolError(reply["error"])
        return reply["answer"]

    async def stop(self) -> None:
        if self._running:
            (process, temporary), self._running = self._running, None
            with temporary, anyio.CancelScope(shield=True):
                with suppress(ProcessLookupError):
                    process.kill()
                await process.aclose()

    async def _process(self) -> Process:
        if self._running and self._running[0].returncode is not None:
            await self.stop()
        if not self._running:
            # The caches of a read-only graph are temporary, and a killed process deletes nothing.
            temporary = TemporaryDirectory(prefix="kg-")
            settings = os.environ | {"TMPDIR": temporary.name}
            process = await anyio.open_process(self._command, stderr=None, env=settings)
            self._running = process, temporary
        return self._running[0]

    def _why_it_ended(self, status: int, seconds: float) -> ToolError:
        if status == 1 and seconds >= self._seconds:
            return ToolError(str(too_slow(self._seconds)))
        return ToolError(
            f"The engine ended with status {status}, and starts again with the next call. "
            "The query may be nested too deeply, or need more memory than there is."
        )


async def _exchange(process: Process, request: object) -> Any:
    assert process.stdin and process.stdout
    await process.stdin.send(msgspec.json.encode(request) + b"\n")
    line = await BufferedByteReceiveStream(process.stdout).receive_until(b"\n", sys.maxsize)
    return msgspec.json.decode(line)
