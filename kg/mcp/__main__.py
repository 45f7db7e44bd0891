"""The worker's process: a call of `Answers` in and its reply out, each a line of JSON."""

import os
import signal
import sys
from contextlib import suppress

import msgspec

from kg.api.graph import Graph
from kg.errors import KGError
from kg.mcp.answers import Answers
from kg.mcp.pages import encode


def _work(answers: Answers) -> None:
    with os.fdopen(os.dup(sys.stdout.fileno()), "wb") as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # so that no library's print is a reply
        for line in sys.stdin.buffer:
            tool, arguments = msgspec.json.decode(line)
            try:
                reply = {"answer": getattr(answers, tool)(**arguments)}
            except KGError as error:
                reply = {"error": str(error)}
            replies.write(encode(reply) + b"\n")
            replies.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with the server, in any query
    with suppress(BrokenPipeError):  # the server is gone
        _work(Answers(Graph(sys.argv[1]), float(sys.argv[2])))
