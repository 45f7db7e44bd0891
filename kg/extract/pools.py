"""Where extraction runs: on threads of this process, or on a Dask cluster."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from kg.errors import KGError

_MOST_THREADS = 8  # past this, threads mostly wait for the interpreter's lock
_LOCAL_BATCH, _CLUSTER_BATCH = 2, 8
_CONNECT_SECONDS, _SECONDS_WITHOUT_WORKERS = 10, 60


@dataclass(frozen=True)
class Pool:
    executor: Executor
    batch_size: int
    count_threads: Callable[[], int]
    deaths: tuple[type[Exception], ...] = ()  # what a batch raises when its workers keep dying


def default_workers() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, _MOST_THREADS)


@contextmanager
def threads(workers: int) -> Iterator[Pool]:
    """ONNX Runtime lets go of the interpreter's lock, so threads fill the cores with one model."""
    executor = ThreadPoolExecutor(workers)
    try:
        yield Pool(executor, _LOCAL_BATCH, lambda: workers)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise KGError(
            '--scheduler needs Dask: run `pip install ".[cluster]"` in the checkout.'
        ) from None

    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise KGError(f"{address}: no Dask scheduler answers there ({error}).") from error
    last_seen = time.monotonic()

    def count_threads() -> int:
        nonlocal last_seen
        if count := sum(client.nthreads().values()):
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
            raise KGError(f"{address}: the cluster has no workers. Start some and run this again.")
        return int(count) or 1

    try:
        yield Pool(client.get_executor(pure=False), _CLUSTER_BATCH, count_threads, (KilledWorker,))
    except (OSError, CancelledError, KilledWorker, ImportError) as error:
        raise KGError(
            f"{address}: the cluster failed ({error!r}). What it finished is saved."
        ) from error
    finally:
        client.close()
