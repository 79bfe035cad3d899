"""Presents a project as one more kind of program."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count

from playgrade.play.program import Program
from playgrade.run.confinement import Confinement
from playgrade.run.folders import Folder
from playgrade.run.limits import Limits
from playgrade.run.line import Line, Outcome
from playgrade.run.portability import is_portable, why_portable
from playgrade.run.runner import Runner
from playgrade.scratch.host import Host
from playgrade.scratch.installation import NOT_INSTALLED, find_engine
from playgrade.scratch.project import Listing
from playgrade.verdict import Decided, Verdict


@contextmanager
def open_project(name: str, hand_in: Runner, find: Callable[[str], Program]) -> Iterator[Program]:
    """One of the files that `hand_in` runs, under the same limit on output and the same confinement."""
    with closing(start_host(name, hand_in.files[name], hand_in._confinement)) as host:
        listing = Listing(name, host.project.text, compared=host.project.compared)
        with _ProjectRunner(host, listing, hand_in.limits) as runner:
            yield Program(listing, runner, "scratch", find, host.project)


def start_host(name: str, data: bytes, confinement: Confinement) -> Host:
    """Where the project cannot be read, the check ends with that verdict."""
    if is_portable():
        raise Decided(Verdict("review", f"{name} needs a person: Scratch is not run here, since {why_portable()}."))
    if not (engine := find_engine()):
        raise Decided(Verdict("review", NOT_INSTALLED))
    return Host(engine, name, data, confinement)


class _ProjectRunner(Runner):
    """Loading the engine is slow, so every run takes place in the one process."""

    def __init__(self, host: Host, listing: Listing, limits: Limits) -> None:
        super().__init__({}, {listing.name: listing}, limits)
        self._host = host
        self._numbers = count(1)

    @property
    def sways_later_checks(self) -> bool:
        return self._host.has_given_up or super().sways_later_checks

    def _start(self, interpreter: str, folder: Folder, limits: Limits) -> Line:
        return _Run(self._host, next(self._numbers))


class _Run:
    def __init__(self, host: Host, number: int) -> None:
        self._host = host
        self._number = number
        self._unread = b""

    def write(self, data: bytes) -> None:
        self._unread += self._host.exchange(self._number, data)

    def read(self) -> bytes:
        data, self._unread = self._unread, b""
        return data

    def is_in_excess(self) -> bool:
        return False  # no block writes a file, and the fork server watches the process as a whole

    def close(self) -> Outcome:
        with suppress(Decided):  # the process has already gone
            self._host.exchange(self._number, b'{"close": true}\n')
        return Outcome(0, 0.0)
