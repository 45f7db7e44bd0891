"""The tools and the resource, as the SDK declares them. Their docstrings are for the assistant."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from inspect import getdoc
from pathlib import Path
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from kg.files.own_output import MAKER
from kg.mcp.guide import INSTRUCTIONS, schema
from kg.mcp.worker import Worker
from kg.query.questions import ready_questions

_ROWS = 20
Offset = Annotated[int, Field(ge=0, description="The `next_offset` of the page before")]
Limit = Annotated[int, Field(ge=1, le=1000, description="The most rows on this page")]
Params = Annotated[dict[str, Any] | None, Field(description='Such as {"name": "DPO"}')]
Venues = Annotated[tuple[str, ...] | str, Field(description='Only papers of these, as ["ICLR"]')]
Years = Annotated[tuple[int, ...] | int, Field(description="Only papers of these, as [2025]")]
Topics = Annotated[tuple[str, ...] | str, Field(description="Only papers in these topics or areas")]


class Page(BaseModel):
    total: int = Field(description="The rows of all pages")
    offset: int
    next_offset: int | None = Field(description="Null on the last page")
    notes: list[str] = Field(description="Such as what else a name could have meant")
    rows: list[dict[str, Any]]


class _Tools:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def _page(self, tool: str, offset: int, limit: int, **arguments: Any) -> Page:
        return Page(**await self._worker.call(tool, offset=offset, limit=limit, **arguments))

    async def search(
        self,
        words: str,
        venues: Venues = (),
        years: Years = (),
        topics: Topics = (),
        offset: Offset = 0,
        limit: Limit = _ROWS,
    ) -> Page:
        """Papers by your own words, a name or an author: the best first, each with a sentence."""
        choice = {"venues": venues, "years": years, "topics": topics}
        return await self._page("search", offset, limit, words=words, **choice)

    async def show(self, name: str) -> str:
        """A summary of a method, model, benchmark, task, metric, topic or paper, by name or id.

        A paper's has its whole abstract. A long list is shortened, and says by how much.
        """
        return str(await self._worker.call("show", name=name))

    async def survey(
        self,
        what: str,
        venues: Venues = (),
        years: Years = (),
        sure: Annotated[bool, Field(description="Leave out the doubtful papers")] = False,
        offset: Offset = 0,
        limit: Limit = _ROWS,
    ) -> Page:
        """Every paper on a topic, an entity or a phrase: its problem, contribution and finding.

        The first page's notes say how `what` was understood, and give an overview.
        """
        choice = {"venues": venues, "years": years, "sure": sure}
        return await self._page("survey", offset, limit, what=what, **choice)

    async def list_questions(self) -> dict[str, Any]:
        """The ready questions by name, each with its parameters and their defaults."""
        return {
            name: {
                "description": one.description,
                "params": {key: value for key, value in one.defaults.items() if key != "limit"},
            }
            for name, one in ready_questions().items()
        }

    async def question(
        self,
        name: Annotated[str, Field(json_schema_extra={"enum": [*ready_questions()]})],
        params: Params = None,
        offset: Offset = 0,
        limit: Limit = _ROWS,
    ) -> Page:
        """Answer a ready question. A fact comes with its evidence, confidence and paper id.

        For what beats LoRA, `name` is "who-beats" and `params` is {"name": "LoRA"}.
        """
        return await self._page("question", offset, limit, name=name, params=params or {})

    async def cypher(
        self, query: str, params: Params = None, offset: Offset = 0, limit: Limit = _ROWS
    ) -> Page:
        """Run one Cypher query that only reads; see `schema` first.

        Return each fact's evidence, confidence and paper id, and use ORDER BY to page.
        """
        return await self._page("cypher", offset, limit, query=query, params=params or {})


class _Server(MCPServer[None]):
    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        """The SDK drops an unknown argument, so a misspelt filter would give a wrong answer."""
        for tool in await self.list_tools():
            known = tool.input_schema["properties"]
            if tool.name == name and (unknown := sorted(arguments.keys() - known)):
                raise ToolError(
                    f'{name} has no argument "{unknown[0]}". It has: {", ".join(known) or "none"}.'
                )
        return await super().call_tool(name, arguments, context)


def make_server(graph: Path, seconds: float) -> MCPServer[None]:
    worker = Worker(graph, seconds)

    @asynccontextmanager
    async def lifespan(_: MCPServer[None]) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await worker.stop()

    server = _Server(
        MAKER, instructions=INSTRUCTIONS, version=version(MAKER), log_level=None, lifespan=lifespan
    )
    server.resource("kg://schema", mime_type="text/markdown")(schema)
    tools, harmless = _Tools(worker), ToolAnnotations(read_only_hint=True, open_world_hint=False)
    offered: list[Callable[..., Awaitable[Any] | str]] = [
        *(tools.search, tools.show, tools.survey),
        *(tools.list_questions, tools.question, tools.cypher),
        schema,  # a tool too, since many clients leave resources to the user
    ]
    for tool in offered:
        server.add_tool(tool, description=getdoc(tool), annotations=harmless)
    return server
