"""Presents a project as one more kind of program."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count

from playgrade.play.program import Program
from playgrade.process.launch import Launch, Place
from playgrade.process.limits import Limits
from playgrade.process.transport import ProcessExit, Transport
from playgrade.run.runner import Runner
from playgrade.scratch.host import Host, start_host
from playgrade.scratch_project import Listing
from playgrade.verdict import Decided


@contextmanager
def open_project(name: str, hand_in: Runner, find: Callable[[str], Program]) -> Iterator[Program]:
    """Open a Scratch project among the files of `hand_in`, with that runner's limit on output and confinement."""
    with closing(start_host(name, hand_in.files[name], hand_in.confinement)) as host:
        listing = Listing(name, host.project.text, compared=host.project.compared)
        with _ProjectRunner(host, listing, hand_in.limits) as runner:
            yield Program(listing, runner, "scratch", find, host.project)


class _ProjectRunner(Runner):
    """Starts every run of a project in the one engine process, since loading the engine is slow."""

    def __init__(self, host: Host, listing: Listing, limits: Limits) -> None:
        super().__init__({}, {listing.name: listing}, limits)
        self._host = host
        self._numbers = count(1)

    @property
    def affects_later_checks(self) -> bool:
        return self._host.has_given_up or super().affects_later_checks

    def _start(self, interpreter: str, launch: Launch, place: Place) -> Transport:
        return _HostTransport(self._host, next(self._numbers))


class _HostTransport:
    """The `Transport` of one run inside the engine's process."""

    def __init__(self, host: Host, number: int) -> None:
        self._host = host
        self._number = number
        self._unread = b""

    def write(self, data: bytes) -> None:
        self._unread += self._host.exchange(self._number, data)

    def read(self) -> bytes:
        data, self._unread = self._unread, b""
        return data

    def exceeds_limits(self) -> bool:
        return False  # no block writes a file, and its parent watches the process as a whole

    def close(self) -> ProcessExit:
        with suppress(Decided):  # the process has already gone
            self._host.exchange(self._number, b'{"close": true}\n')
        return ProcessExit(0, 0.0)
