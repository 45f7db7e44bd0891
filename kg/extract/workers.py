"""Hands texts to a pool's workers, which run the same function on a thread and on a cluster."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from typing import Any

from kg.errors import KGError
from kg.extract import pools
from kg.extract.weights import model_id, weights_folder
from kg.records import Extraction
from kg.store.snapshot import collector_paused

Batch = list[tuple[str, str]]  # texts, each after its key
Outcome = tuple[str, Extraction | str]  # a text's key, with its facts or why there are none

_BATCHES_A_THREAD = 3
_this_thread = threading.local()
_importing = threading.Lock()


def extract_all(
    texts: Iterable[tuple[str, str]],
    model: str | None,
    expected_id: str,
    workers: int,
    scheduler: str | None,
) -> Generator[list[Outcome], None, None]:
    """Yield outcomes as they come, in no order, taking texts only as fast as they are needed."""
    waiting = iter(texts)
    with pools.cluster(scheduler) if scheduler else pools.threads(workers) as pool:
        dispatcher = _Dispatcher(pool, partial(extract_batch, model=model, expected_id=expected_id))
        suspects = yield from dispatcher.dispatch(
            iter(lambda: list(islice(waiting, pool.batch_size)), [])
        )
        # Dask blames all that a dead worker held, so each of these gets a try with no other beside.
        for key, text in suspects:
            if (yield from dispatcher.dispatch(iter([[(key, text)]]))):
                yield [(key, "it killed the workers that read it")]


class _Dispatcher:
    def __init__(self, pool: pools.Pool, work: Callable[[Batch], list[Outcome]]) -> None:
        self._pool, self._work = pool, work
        self._lost_in_a_row = self._most_running = 0

    def dispatch(self, batches: Iterator[Batch]) -> Generator[list[Outcome], None, Batch]:
        """Keep every thread busy; returns the texts that were lost with their workers."""
        running: dict[Future[list[Outcome]], Batch] = {}
        lost: Batch = []
        while True:
            wanted = _BATCHES_A_THREAD * self._pool.count_threads()
            self._most_running = max(self._most_running, wanted)
            while len(running) < wanted and (batch := next(batches, None)):
                running[self._pool.executor.submit(self._work, batch)] = batch
            if not running:
                return lost
            outcomes = []
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                batch = running.pop(future)
                try:
                    outcomes += future.result()
                    self._lost_in_a_row = 0
                except self._pool.deaths:
                    lost += batch
                    self._lost_in_a_row += 1
                    if self._lost_in_a_row > 2 * self._most_running:
                        raise  # the fault is the cluster's, and no paper's
            yield outcomes


def extract_batch(batch: Batch, model: str | None, expected_id: str) -> list[Outcome]:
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
