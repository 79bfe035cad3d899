"""Confines a child, then turns it into another language's interpreter, which brings its own probe."""

import os

from .values import native


class Host(object):
    """Confines a fork server's child and executes another interpreter in it, in the place of `Child`.

    Confining comes first, so that it holds for every thread.
    """

    def __init__(self, sandbox, channel):
        self.exit = os._exit
        self._sandbox = sandbox
        self._channel = channel

    def set_home(self, folder):
        """Do nothing: the interpreter gets no home folder."""

    def run(self, incoming, outgoing):
        self._channel.incoming = incoming
        job = native(self._channel.receive())
        try:
            os.chdir(job["folder"])
            self._sandbox.apply(job)
            os.execve(job["command"][0], job["command"], dict(os.environ, **job["environment"]))
        except Exception as error:
            os.write(outgoing, ("%s could not be started: %r\n" % (job["command"][0], error)).encode("utf-8"))
