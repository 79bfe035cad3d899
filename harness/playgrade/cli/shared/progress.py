"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], None]]:
    """Yield the function to call as each item finishes."""
    hidden = not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(length=total, label=label, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
        yield lambda: bar.update(1)
