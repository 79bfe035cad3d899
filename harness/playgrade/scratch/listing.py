"""A project's text for a person to read, with no game played."""

import threading
from contextlib import closing
from functools import lru_cache
from typing import NamedTuple

from playgrade.process.confinement import Confinement
from playgrade.process.transport import HarnessFault
from playgrade.scratch.host import start_host
from playgrade.scratch.installation import Engine, find_engine
from playgrade.verdict import Decided

# Pages are served from several threads, and a fork server takes one request at a time.
_one_at_a_time = threading.Lock()


class ListingText(NamedTuple):
    text: str = ""
    problem: str = ""


def read_listing(data: bytes) -> ListingText:
    """Return a project file's scripts as text, or why they cannot be read."""
    with _one_at_a_time:
        return _read(data, find_engine())


@lru_cache(maxsize=4)
def _read(data: bytes, engine: Engine | None) -> ListingText:
    """Start an engine to read the text.

    `engine` is part of the cache's key, so that installing it takes effect at once.
    """
    try:
        with closing(start_host("The file", data, Confinement.BEST)) as host:
            return ListingText(host.project.text)
    except Decided as decided:
        return ListingText(problem=decided.verdict.message)
    except HarnessFault as fault:
        return ListingText(problem=f"{fault}.")
