"""A progress bar on standard error, or an occasional line where that is no terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from kg.records import Progress

if TYPE_CHECKING:
    import rich.progress

_SECONDS_A_LINE = 10


@contextmanager
def progress_bar(label: str, *, before: str = "", after: str = "") -> Iterator[Progress]:
    """Yield a function that takes how much is done, and of how much.

    `before` and `after` name the work on either side of that, which cannot be counted.
    """
    if not sys.stderr.isatty():
        yield _progress_lines(label, after)
        return
    with ExitStack() as stack:
        bar = cache(lambda: stack.enter_context(_new_bar()))  # a quick query never draws one
        shown = ""

        def show(stage: str, done: int = 0, total: int | None = None) -> None:
            nonlocal shown
            count = "" if total is None else f"{done:,} of {total:,}"
            if stage != shown:
                for earlier in bar().task_ids:
                    bar().remove_task(earlier)
                bar().add_task(shown := stage, total=total, count=count)
            bar().update(bar().task_ids[0], completed=done, count=count)

        if before:
            show(before)
        yield (
            lambda done, total: show(after) if after and done == total else show(label, done, total)
        )


def busy(label: str) -> AbstractContextManager[object]:
    """For work that cannot be counted, and takes minutes on a large graph."""
    return progress_bar(label, before=label)


def _new_bar() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import Progress as Bar
    from rich.progress import TextColumn

    columns = (*Bar.get_default_columns(), TextColumn("{task.fields[count]}"))
    return Bar(*columns, console=Console(stderr=True), transient=True)


def _progress_lines(label: str, after: str) -> Progress:
    last, is_long = time.monotonic(), False

    def report(done: int, total: int) -> None:
        nonlocal last, is_long
        if after and done == total and is_long:
            print(after, file=sys.stderr)
        elif time.monotonic() - last >= _SECONDS_A_LINE:
            last, is_long = time.monotonic(), True
            print(f"{label}: {done:,} of {total:,}", file=sys.stderr)

    return report
