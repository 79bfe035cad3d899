"""This process's two sockets to the grader: one for requests and replies, and one that brings open files.

They stand in for the standard streams, so a fork that sets up its own streams has let go of them.
"""

import json
import os
import struct

from ..values import PYTHON2, native

FILES, REQUESTS = 0, 1
GONE = (b"", b"")


def receive():
    """Wait for a request, and return its word and its argument. Return `GONE` once the grader has."""
    request = more = os.read(REQUESTS, 400)
    while more and more[-1:] != b"\n":
        more = os.read(REQUESTS, 65536)
        request += more
    return (more and request)[:-1].partition(b" ")[::2]


def parse(argument):
    return native(json.loads(argument.decode("ascii")))


def reply(text):
    os.write(REQUESTS, text + b"\n")


def take_over(files, requests):
    """Put these sockets in the place of those that this process inherited. A traceback goes out as a reply does."""
    for descriptor, standard in ((files, FILES), (requests, REQUESTS), (requests, 2)):
        os.dup2(descriptor, standard)


if PYTHON2:
    from _multiprocessing import recvfd

    def receive_file():
        """Return the descriptor of the next open file that came with the request."""
        return recvfd(FILES)

else:
    import _socket  # `socket` is far larger, and each loaded module makes every fork dearer

    _DESCRIPTOR = struct.Struct("i")
    _ROOM = _socket.CMSG_SPACE(_DESCRIPTOR.size)
    _files = _socket.socket(fileno=FILES)

    def receive_file():
        """Return the descriptor of the next open file that came with the request."""
        ((_, _, data),) = _files.recvmsg(1, _ROOM)[1]
        return _DESCRIPTOR.unpack(data)[0]
