"""Confines a child, then turns it into another language's interpreter, which brings its own probe."""

import os

from ..values import native


class Host(object):
    """Confines a warm parent's child and executes another interpreter in it, in the place of `Child`.

    Confining comes first, so that it holds for every thread.
    """

    def __init__(self, sandbox, channel):
        self.exit = os._exit
        self._sandbox = sandbox
        self._channel = channel
        self._place = None

    def load(self, launch):
        """Do nothing: the interpreter reads the file itself."""

    def move_to(self, place):
        self._place = place

    def run(self, incoming, outgoing):
        self._channel.incoming = incoming
        job = native(self._channel.receive())
        try:
            os.dup2(incoming, 0)
            os.chdir(self._place["folder"])
            self._sandbox.apply()
            os.execve(job["command"][0], job["command"], dict(os.environ, **job["environment"]))
        except Exception as error:
            os.write(outgoing, ("%s could not be started: %r\n" % (job["command"][0], error)).encode("utf-8"))
