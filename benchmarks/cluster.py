"""A real Dask cluster that stays on loopback, for the tests and the benchmarks.

By default Dask binds every interface and finds its own address through a public resolver. So
each process here is given loopback addresses, and refuses any socket that is not one.
"""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"


class Cluster:
    def __init__(self) -> None:
        self.processes: list[subprocess.Popen[str]] = []
        self.address = ""

    def start(self, *arguments: str) -> str:
        """Start the scheduler or, given its address, a worker; returns once it listens."""
        command = [sys.executable, __file__, *arguments]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.processes.append(process)
        assert process.stdout
        with process.stdout as output:
            if address := output.readline().strip():
                return address
        raise RuntimeError(f"{command} did not start")


@contextmanager
def local_cluster(workers: int) -> Iterator[Cluster]:
    cluster = Cluster()
    try:
        cluster.address = cluster.start()
        for _ in range(workers):
            cluster.start(cluster.address)
        yield cluster
    finally:
        for process in cluster.processes:
            process.kill()
            process.wait()


def _refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.bind", "socket.connect", "socket.sendto"):
        address = arguments[1]
        if isinstance(address, tuple) and address[0] != LOOPBACK:
            raise PermissionError(f"{event} to {address} would leave loopback")


async def _serve(scheduler: str | None = None, shipped_model: str | None = None) -> None:
    from distributed import Scheduler, Worker

    if shipped_model:  # as on a machine with another version installed
        from kg.extract import weights

        weights.SHIPPED = Path(shipped_model)
    where: dict[str, Any] = {
        "host": LOOPBACK,
        "port": 0,
        "dashboard": False,
        "dashboard_address": f"{LOOPBACK}:0",
    }
    async with (
        Worker(scheduler, nthreads=1, **where) if scheduler else Scheduler(**where) as server
    ):
        print(server.address, flush=True)
        await server.finished()


if __name__ == "__main__":
    import logging

    sys.addaudithook(_refuse_other_hosts)
    logging.disable(logging.WARNING)
    asyncio.run(_serve(*sys.argv[1:]))
