"""Confines a child, then turns it into another language's interpreter, which brings its own probe."""

import os

from .values import native


class Host(object):
    """Stands in for `Child` in a fork server. Confining comes first, so that it holds for every thread."""

    def __init__(self, guard, channel):
        self.leave = os._exit
        self._guard = guard
        self._channel = channel

    def run(self, incoming, outgoing):
        self._channel.incoming = incoming
        job = native(self._channel.receive())
        try:
            os.chdir(job["folder"])
            self._guard.apply(job)
            os.execve(job["command"][0], job["command"], dict(os.environ, **job["environment"]))
        except Exception as error:
            os.write(outgoing, ("%s could not be started: %r\n" % (job["command"][0], error)).encode("utf-8"))
