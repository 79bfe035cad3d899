"""The grader's connection to a fork server or a warm parent."""

import json
import socket
import struct
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from playgrade.process.transport import HarnessFault


class Control:
    """Sends requests to one process, one at a time. Closing it tells that process to end.

    Open files go by a socket of their own, since Python 2 can only receive one apart from any text.
    """

    def __init__(self, name: str) -> None:
        self.closed = self.interrupted = False
        self._name = name
        self._files, far_files = socket.socketpair()
        self._requests, far_requests = socket.socketpair()
        for end in (self._files, far_files, self._requests, far_requests):
            end.setblocking(True)  # whatever default time-out a player's library has set
        self.far_ends = far_files, far_requests  # to be passed to the other process, and then closed

    def request(self, request: str, descriptors: Iterable[int] = ()) -> Any:
        """Send a request with these open files, and return the reply."""
        reply = b""
        try:
            for descriptor in descriptors:
                self._files.sendmsg([b"."], [(socket.SOL_SOCKET, socket.SCM_RIGHTS, struct.pack("i", descriptor))])
            self._requests.sendall(f"{request}\n".encode())
            while not reply.endswith(b"\n") and (more := self._requests.recv(4096)):
                reply += more
            return json.loads(reply.decode())
        except (OSError, ValueError) as error:
            last_output = (reply + self._rest()).decode(errors="replace").strip()[-500:]
            self.close()
            raise HarnessFault(f"{self._name} stopped: {last_output or error}") from error
        except BaseException:  # such as Ctrl-C. The next request would be given this one's reply.
            self.interrupted = True
            self.close()
            raise

    def close(self) -> None:
        self.closed = True
        with suppress(OSError):
            self._requests.shutdown(socket.SHUT_RDWR)
        self._files.close()
        self._requests.close()

    def _rest(self) -> bytes:
        """Tell the process to end, and return what it says until it has."""
        rest = b""
        with suppress(OSError):
            self._requests.shutdown(socket.SHUT_WR)
            while more := self._requests.recv(4096):
                rest += more
        return rest
