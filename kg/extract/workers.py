"""Extraction on all cores or on a Dask cluster: the same function, handed to another executor."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from kg.errors import KGError
from kg.extract.weights import model_id, weights_folder
from kg.records import Extraction
from kg.snapshot import collector_paused

Outcome = tuple[str, Extraction | str]  # a text's key, with its facts or why there are none

_MOST_THREADS = 8  # past this, threads mostly wait for the interpreter's lock
_LOCAL_BATCH, _CLUSTER_BATCH = 2, 8
_CONNECT_SECONDS, _SECONDS_WITHOUT_WORKERS = 10, 60
_this_thread = threading.local()
_importing = threading.Lock()


@dataclass(frozen=True)
class Pool:
    executor: Executor
    batch_size: int
    count_threads: Callable[[], int]


def default_workers() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(len(usable(0)) if usable else os.cpu_count() or 1, _MOST_THREADS)


def extract_all(
    texts: Iterable[tuple[str, str]],
    model: str | None,
    expected_id: str,
    workers: int,
    scheduler: str | None,
) -> Generator[list[Outcome], None, None]:
    """Yield outcomes as they come, in no order, taking texts only as fast as they are needed."""
    waiting = iter(texts)
    running: set[Future[list[Outcome]]] = set()
    with _cluster(scheduler) if scheduler else _threads(workers) as pool:
        while True:
            wanted = 3 * pool.count_threads()
            while len(running) < wanted and (batch := list(islice(waiting, pool.batch_size))):
                running.add(pool.executor.submit(extract_batch, batch, model, expected_id))
            if not running:
                return
            finished, running = wait(running, timeout=1, return_when=FIRST_COMPLETED)
            yield [outcome for future in finished for outcome in future.result()]


def extract_batch(
    batch: list[tuple[str, str]], model: str | None, expected_id: str
) -> list[Outcome]:
    """What a worker runs, here or on a cluster."""
    nlp = _own_pipeline(model, expected_id)
    outcomes: list[Outcome] = []
    for key, text in batch:
        try:
            outcomes.append((key, nlp(text)._.extraction))
        except Exception as error:  # one odd paper must not cost the rest of a day's run
            outcomes.append((key, f"{type(error).__name__}: {error}"))
    return outcomes


def _own_pipeline(model: str | None, expected_id: str) -> Any:
    """A spaCy vocabulary is not safe to share, so each thread has a pipeline of its own."""
    if getattr(_this_thread, "model_id", None) != expected_id:
        if (found := model_id(weights_folder(model))) != expected_id:
            raise KGError(
                f"A worker has another model ({found}, not {expected_id}). Install the same "
                "abstract-kg on every worker, with the same --model folder if you give one."
            )
        with _importing, collector_paused():
            from kg.extract.pipeline import make_pipeline

            _this_thread.pipeline, _this_thread.model_id = make_pipeline(model, lean=True), found
    return _this_thread.pipeline


@contextmanager
def _threads(workers: int) -> Iterator[Pool]:
    """ONNX Runtime lets go of the interpreter's lock, so threads fill the cores with one model."""
    executor = ThreadPoolExecutor(workers)
    try:
        yield Pool(executor, _LOCAL_BATCH, lambda: workers)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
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
        if threads := sum(client.nthreads().values()):
            last_seen = time.monotonic()
        elif time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
            raise KGError(f"{address}: the cluster has no workers. Start some and run this again.")
        return int(threads) or 1

    try:
        yield Pool(client.get_executor(pure=False), _CLUSTER_BATCH, count_threads)
    except (OSError, CancelledError, KilledWorker, ImportError) as error:
        raise KGError(
            f"{address}: the cluster failed ({error!r}). What it finished is saved."
        ) from error
    finally:
        client.close()
