"""A progress bar on standard error, or an occasional line where that is no terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kg.records import Progress

_SECONDS_A_LINE = 10


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yield a function that takes how much is done, and of how much."""
    if not sys.stderr.isatty():
        yield _progress_lines(label)
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn
    from rich.progress import Progress as Bar

    columns = (*Bar.get_default_columns(), MofNCompleteColumn())
    with Bar(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _progress_lines(label: str) -> Progress:
    last = time.monotonic()

    def report(done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_A_LINE:
            last = time.monotonic()
            print(f"{label}: {done:,} of {total:,}", file=sys.stderr)

    return report
