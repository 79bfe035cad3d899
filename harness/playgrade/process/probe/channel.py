"""The probe's connection to the grader. It writes to the program's terminal, to stay in order with the output."""

import errno
import os
import sys
import threading
from functools import partial
from json import JSONDecoder, encoder

from .values import PYTHON2

STARTED = b'{"event":"started"}\n'

# The C parts of `json`, which its own functions would set up anew for each message.
_encode = encoder.c_make_encoder(None, None, encoder.encode_basestring_ascii, None, ":", ",", False, False, True)
_decode = JSONDecoder().scan_once


class Channel(object):
    def __init__(self):
        self.descriptor = None
        self.incoming = None
        self.lingers = True
        self.marker = b""
        self.busy = False
        self.listening = False
        self.received = 0
        self._writing = threading.RLock()
        self._unread = b""
        self._stdout = sys.stdout
        self._exit = os._exit

    def announce_start(self):
        _write(self.descriptor, self.marker + STARTED)

    def send(self, event, **fields):
        """Flush the program's output, then write a message."""
        self.busy = True
        try:
            self.flush_output()
            self.write(event, fields)
        finally:
            self.busy = False

    def write(self, event, fields):
        fields["event"] = event
        data = self.marker + "".join(_encode(fields, 0)).encode("ascii") + b"\n"
        with self._writing:
            while data:
                data = data[_write(self.descriptor, data) :]

    def receive(self):
        """Wait for the grader's next message, and exit if the grader has gone."""
        self.listening = True
        while self._unread.find(b"\n") < 0:  # `in` would first try it as a number, at the cost of an exception
            data = _read(self.incoming, 65536)
            if not data:
                self._exit(0)  # the grader has gone
            self._unread += data
        self.received += 1
        self.listening = False
        line, _, self._unread = self._unread.partition(b"\n")
        return _decode(line.decode("ascii"), 0)[0]

    def linger(self):
        """Wait for the grader to end the run. macOS discards what is unread when a terminal's last user closes it."""
        while self.lingers and _read(self.incoming, 65536):
            continue

    def flush_output(self):
        streams = getattr(sys, "stdout", None), getattr(sys, "stderr", None), self._stdout
        for stream in streams[:1] if streams[0] is streams[1] is streams[2] else streams:
            try:
                stream.flush()
            except Exception:  # the program may have closed or replaced it
                continue


def _retry(operation, *arguments):
    """Repeat a call that a signal interrupted, which Python 2 does not do by itself."""
    while True:
        try:
            return operation(*arguments)
        except OSError as error:
            if error.errno != errno.EINTR:
                raise


_read, _write = (partial(_retry, os.read), partial(_retry, os.write)) if PYTHON2 else (os.read, os.write)
